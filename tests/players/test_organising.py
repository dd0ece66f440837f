from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from players.actions.leagues import create_league
from players.actions.links import join_path, organiser_path
from players.actions.roster import add_players
from players.models import Link, User
from tests import kit
from tests.kit import at

NEW = {"password": "deuce of diamonds"}


@pytest.fixture
def league(db):
    return kit.make_league()


@pytest.fixture
def olga(league):
    return kit.organiser_of(league)


def organises(client, league):
    return client.get(at("league_settings", league)).status_code == 200


def invite(league, username):
    client = Client()
    client.post(organiser_path(league), {"username": username, "password": kit.PASSWORD})
    client.post_id = league.organisers.get(name=username).pk
    return client


def reset_path(league, by, whom):
    by.post(at("organiser_reset", league, whom.post_id))
    link = league.links.filter(kind=Link.Kind.RESET).last()
    return link and link.get_absolute_url()


def test_an_organiser_link_makes_an_account_where_sign_up_is_closed(league, settings):
    settings.SIGN_UP_OPEN = False
    assert organises(invite(league, "Otis"), league)


def test_an_account_joins_by_the_button_and_only_once(league):
    otis, path = kit.organiser_of(kit.make_league("Sundays"), "Otis"), organiser_path(league)
    otis.get(path)
    assert not organises(otis, league)
    otis.post(path), otis.post(path)
    assert (organises(otis, league), league.organisers.count()) == (True, 1)


def test_replacing_the_link_cuts_off_its_users_but_not_whoever_replaces_it(league, olga):
    otis, stranger, old = invite(league, "Otis"), invite(league, "Zed"), organiser_path(league)
    otis.post(at("organiser_link_replace", league))
    assert [organises(client, league) for client in (olga, otis, stranger)] == [True, True, False]
    assert stranger.post(old).status_code == 404


def test_a_removed_organiser_cannot_come_back_by_the_link_they_saw(league, olga):
    otis, opal, seen = invite(league, "Otis"), invite(league, "Opal"), organiser_path(league)
    olga.post(at("organiser_remove", league, otis.post_id))
    otis.post(seen)
    assert (organises(otis, league), organises(opal, league)) == (False, True)


def test_the_last_organiser_stays(league, olga):
    league.organisers.create(name="From an import, with no account")
    response = olga.post(at("organiser_remove", league, olga.actor.organiser_id), follow=True)
    assert "A league needs an organizer" in response.text
    assert organises(olga, league)


def test_a_co_organisers_link_resets_a_password_once(league, olga):
    otis, new_phone = invite(league, "Otis"), Client()
    path = reset_path(league, olga, otis)
    assert path in olga.get(at("league_settings", league)).text
    new_phone.get(path)
    assert organises(otis, league)
    new_phone.post(path, NEW)
    assert (organises(new_phone, league), organises(otis, league)) == (True, False)
    assert Client().post(path, NEW).status_code == 404


def test_an_organiser_of_one_league_cannot_take_over_another(league, olga):
    otis = invite(league, "Otis")
    made_before = reset_path(league, olga, otis)
    create_league("Sundays", "UTC", User.objects.get(username="Otis"))
    assert Client().post(made_before, NEW).status_code == 404
    response = olga.post(at("organiser_reset", league, otis.post_id), follow=True)
    assert "also runs another league" in response.text
    assert User.objects.get(username="Otis").check_password(kit.PASSWORD)


def test_a_reset_link_lasts_a_day_or_until_cancelled(league, olga):
    otis = invite(league, "Otis")
    stale = reset_path(league, olga, otis)
    league.links.update(created_at=timezone.now() - timedelta(hours=25))
    cancelled = reset_path(league, olga, otis)
    olga.post(at("reset_link_cancel", league, league.links.last().pk))
    assert stale != cancelled
    assert [Client().post(path, NEW).status_code for path in (stale, cancelled)] == [404, 404]


def test_closing_a_league_hides_it_from_watchers(league, olga, client):
    form = {"name": "Saturdays", "time_zone": "Mars/Olympus", "closed": "on"}
    assert olga.post(at("league_settings", league), form).status_code == 422
    assert client.get(at("league_players", league)).status_code == 200
    olga.post(at("league_settings", league), form | {"time_zone": "America/Detroit"})
    league.refresh_from_db()
    assert (league.name, league.time_zone) == ("Saturdays", "America/Detroit")
    assert client.get(at("league_players", league)).status_code == 404


def test_only_organisers_see_the_join_link(league, olga):
    ann = kit.phone_of(league.players.get(name="Ann"))
    pages = [client.get(at("league_players", league)).text for client in (olga, ann, Client())]
    assert [join_path(league) in page for page in pages] == [True, False, False]


def test_pasting_a_name_that_is_there_says_so(league, olga):
    page = olga.post(at("players_add", league), {"names": "ann & <i>Ivy</i>"}, follow=True).text
    assert "Added &lt;i&gt;Ivy&lt;/i&gt;." in page
    assert "Already on the roster: ann." in page
    assert league.players.count() == 9


def test_a_rename_never_makes_two_players_look_like_one(league, olga):
    ann = league.players.get(name="Ann")
    refused = olga.post(at("player_manage", league, ann.pk), {"name": "bea"})
    assert (refused.status_code, "add a last initial" in refused.text) == (422, True)
    olga.post(at("player_manage", league, ann.pk), {"name": "ANN"})
    assert league.players.get(pk=ann.pk).name == "ANN"


def test_the_roster_makes_as_many_queries_for_60_players_as_for_8(league, olga):
    def queries():
        with CaptureQueriesContext(connection) as made:
            olga.get(at("league_players", league))
        return len(made)

    join_path(league)
    few = queries()
    for player in add_players(league, [f"Player {n}" for n in range(52)]):
        kit.phone_of(player)
    assert queries() == few
