"""A league's links and calendar secret exist before any page is opened."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from players.actions.leagues import create_league
from players.actions.links import replace_join_link
from players.actions.organisers import remove_organiser, replace_organiser_link
from players.models import League, Link
from seasons.actions.calendars import replace_calendar_secret
from seasons.models import Calendar
from tests import kit
from tests.kit import at
from tests.transfer.sheets import import_sheet, sample

pytestmark = pytest.mark.django_db


def secrets(league):
    links = league.links.filter(replaced_at=None)
    found = [
        *links.values_list("kind", "secret"),
        ("calendar", Calendar.objects.get(league=league).secret),
    ]
    assert sorted(kind for kind, _ in found) == ["calendar", "join", "organiser"]
    return set(found)


def replaced_by(league, action):
    before = secrets(league)
    action()
    return [kind for kind, _ in secrets(league) - before]


def test_replacing_a_secret_makes_the_new_one():
    league = create_league("Fridays", "UTC")
    olga, otis = kit.organiser_of(league), kit.organiser_of(league, "Otis")
    post = league.organisers.get(user=otis.user)
    assert replaced_by(league, lambda: replace_join_link(league)) == ["join"]
    assert replaced_by(league, lambda: replace_calendar_secret(league)) == ["calendar"]
    assert replaced_by(league, lambda: remove_organiser(league, post)) == ["organiser"]
    assert replaced_by(league, lambda: replace_organiser_link(league, by=olga.actor)) == [
        "organiser"
    ]


def test_a_league_made_by_an_import_has_them():
    import_sheet(League(name="Fridays"), sample("league-sheet"))
    assert len(secrets(League.objects.get())) == 3


def test_the_migrations_make_only_what_is_missing():
    whole, bare = create_league("Whole", "UTC"), League.objects.create(name="Bare")
    bare.links.create(kind="join", replaced_at=bare.created_at)
    before, editor = secrets(whole), SimpleNamespace(connection=connection)
    import_module("players.migrations.0002_make_league_links").make_links(apps, editor)
    import_module("seasons.migrations.0003_make_calendar_secrets").make_secrets(apps, editor)
    assert secrets(whole) == before
    assert not secrets(bare) & before


def test_a_personal_link_is_made_by_its_button():
    league = kit.make_league()
    olga, ann = kit.organiser_of(league), league.players.get(name="Ann")
    assert "Make a personal link" in olga.get(at("player_manage", league, ann.pk)).text
    page = olga.post(at("personal_link_replace", league, ann.pk), follow=True)
    path = Link.objects.get(player=ann).get_absolute_url()
    assert path in page.text
    assert Client().post(path).status_code == 302


@pytest.mark.parametrize(
    ("page", "label"), [("league_players", "join"), ("league_settings", "organi")]
)
def test_a_league_without_a_link_offers_to_make_it(page, label):
    league = kit.make_league()
    league.links.all().delete()
    assert f"Make the {label}" in kit.organiser_of(league).get(at(page, league)).text
