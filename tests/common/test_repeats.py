"""The same key with the same content is a repeat. With other content it is never a silent one."""

from datetime import timedelta

import pytest
from django import forms
from django.http import QueryDict
from django.urls import get_resolver

from common.fields import RequestKeyField
from common.repeats import RequestKeyForm, content_key
from scoring.models import Game
from tests import kit
from tests.seasons.season_kit import fixture_url, meeting, scheduled, season_url, seats
from tests.transfer.sheets import sample
from transfer.actions import imports
from transfer.views import imports as import_views


def test_only_the_csrf_token_and_the_order_of_fields_may_differ_in_a_repeat():
    first = content_key(QueryDict("request_key=k&a=1&a=2&csrfmiddlewaretoken=x"))
    assert content_key(QueryDict("a=1&a=2&request_key=k&csrfmiddlewaretoken=y")) == first
    for other in ("request_key=j&a=1&a=2", "request_key=k&a=2", "request_key=k&a=1&a=2&ask="):
        assert content_key(QueryDict(other)) != first


def test_every_form_with_a_request_key_ties_it_to_its_content():
    def family(form):
        return {form}.union(*map(family, form.__subclasses__()))

    assert get_resolver().url_patterns  # imports every view, and so every form
    unchecked = {
        form.__name__
        for form in family(forms.Form)
        for name, field in form.base_fields.items()
        if isinstance(field, RequestKeyField) and not hasattr(form, f"clean_{name}")
    }
    # The outbox makes a key for each entry, and no page restores one.
    assert unchecked == {"SendingForm"}
    assert not RequestKeyForm(QueryDict("a=1")).is_valid()


@pytest.mark.django_db
def test_another_final_score_under_the_same_key_is_another_game():
    season = scheduled([], format="open")
    olga, url = kit.organiser_of(season.league), season_url("season_score", season)
    sent = seats(season.league, *kit.NAMES, points_0=510, points_1=300)
    for form in (sent, sent, sent | {"points_1": 620}):
        olga.post(url, form)
    assert sorted(Game.objects.values_list("points_1", flat=True)) == [300, 620]


@pytest.mark.django_db
@pytest.mark.parametrize("other", ["night", "player"])
def test_a_matchs_score_again_with_another_night_or_player_is_a_conflict(other):
    season = scheduled()
    match = meeting(season, "Aces", "Books")
    olga, url = kit.organiser_of(season.league), fixture_url("fixture_score", match)
    names = [side.players[n].name for n in (0, 1) for side in (match.home, match.away)]
    sent = seats(season.league, *names, points_0=510, points_1=300, number=1)
    changed = {
        "night": {"night": season.league.tonight() - timedelta(days=1)},
        "player": {"seat_0": "guest", "guest_0": "Ivy"},
    }[other]
    statuses = [olga.post(url, form).status_code for form in (sent, sent, sent | changed)]
    assert statuses == [302, 302, 409]


@pytest.mark.django_db
def test_an_import_confirmed_twice_at_once_says_that_it_is_in(monkeypatch):
    league = kit.make_league()
    olga = kit.organiser_of(league)
    sheet = {"pasted": sample("league-sheet").decode(), "season": "Autumn"}
    url = olga.post(kit.at("league_import", league), sheet).url
    confirm = {"season": "Autumn", "confirm": olga.get(url).context["plan"].fingerprint}

    def overtaken_by_the_other_tap(*args, **options):
        monkeypatch.undo()
        olga.post(url, confirm)
        imports.carry_out(*args, **options)

    monkeypatch.setattr(import_views, "carry_out", overtaken_by_the_other_tap)
    page = kit.words(olga.post(url, confirm, follow=True))
    assert "This sheet is imported" in page
    assert "Nothing was saved" not in page
    assert Game.objects.count() == 6
