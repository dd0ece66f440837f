"""A league game's pad lapses with the post, name or link that gave it, or is taken away."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from players.actions.accounts import set_password
from players.actions.claims import free_name, pick_name, tie_account
from players.actions.links import personal_path
from players.actions.organisers import remove_organiser
from players.models import Link, Organiser
from scoring.models import Game, Keeper
from scoring.scorecard.stamps import Stamp
from tests import kit
from tests.kit import at, words
from tests.scoring.test_passing_the_pad import let_in, link_from
from tests.seasons.season_kit import scheduled, season_url, seats

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    league = kit.make_league(closed=True)
    kit.organiser_of(league, "Olga")
    return kit.league_game(league)


def keeps(phone, game):
    return phone.get(at("game_hand_over", game)).status_code == 200


def take_up(phone, game):
    phone.post(at("game_keep", game))
    assert keeps(phone, game)
    return phone


def player(game, name):
    return game.league.players.get(name=name)


def remove(organizer):
    post = Organiser.objects.get(pk=organizer.actor.organiser_id)
    remove_organiser(post.league, post)


def test_a_removed_organizer_loses_the_game_and_so_does_whoever_has_their_link(game):
    otis = take_up(kit.organiser_of(game.league, "Otis"), game)
    guest = let_in(link_from(otis, game))
    link = link_from(guest, game)
    remove(otis)
    for phone in (otis, guest):
        assert phone.get(game.get_absolute_url()).status_code == 404
    assert otis.post(link).status_code == 404


def test_a_removed_organizer_loses_the_pad_of_a_game_that_they_started():
    season = scheduled([], format="open")
    kit.organiser_of(season.league)
    otis = kit.organiser_of(season.league, "Otis")
    otis.post(season_url("season_play", season), seats(season.league, *kit.NAMES))
    assert keeps(otis, Game.objects.get())
    remove(otis)
    assert not keeps(otis, Game.objects.get())


@pytest.mark.parametrize(("name", "still_keeps"), [("Ann", True), ("Eve", False)])
def test_a_removed_organizer_keeps_only_a_pad_that_their_seat_gave(game, name, still_keeps):
    otis = kit.organiser_of(game.league, "Otis")
    tie_account(game.league, player(game, name), otis.phone_id, by=otis.actor)
    take_up(otis, game)
    remove(otis)
    assert keeps(otis, game) == still_keeps


def test_a_pad_taken_under_the_wrong_name_does_not_come_back_with_the_right_one(game):
    phone = take_up(kit.phone_of(player(game, "Ann")), game)
    free_name(game.league, player(game, "Ann"))
    pick_name(game.league, player(game, "Bea"), phone.phone_id)
    assert not keeps(phone, game)
    assert "No phone has the pad" in words(kit.organiser_of(game.league).get(at("game_pads", game)))
    take_up(phone, game)


def test_an_organizer_sees_who_has_the_pad_and_takes_it_away(game):
    ann, bea = (take_up(kit.phone_of(player(game, name)), game) for name in ("Ann", "Bea"))
    link = link_from(ann, game)
    guest, otis = let_in(link), kit.organiser_of(game.league, "Otis")
    assert at("game_pads", game) in otis.get(game.get_absolute_url()).text
    assert "A phone with no name By Ann’s link" in words(otis.get(at("game_pads", game)))

    _, of_bea, of_guest = game.keepers.order_by("pk")
    for _ in range(2):
        otis.post(at("pad_take_away", game, of_bea.pk))
    assert [keeps(phone, game) for phone in (ann, bea, guest)] == [True, False, True]
    assert words(ann.get(at("game_history", game))).count("Otis (organizer) took the pad") == 1
    otis.post(at("pad_take_away", game, of_guest.pk))
    assert guest.post(link).status_code == 404
    assert [keeps(phone, game) for phone in (ann, guest)] == [True, False]


def test_an_upgrade_finds_the_post_behind_older_pads_and_links(game):
    otis, opal = (take_up(kit.organiser_of(game.league, name), game) for name in ("Otis", "Opal"))
    ann, guest = take_up(kit.phone_of(player(game, "Ann")), game), let_in(link_from(otis, game))
    Keeper.objects.update(organiser=None)
    Link.objects.update(user=None)
    Organiser.objects.filter(name="Otis").update(removed_at=timezone.now())
    assert keeps(otis, game)

    name = "0009_posts_behind_pads"
    apps = MigrationLoader(connection).project_state(("scoring", name)).apps
    module = import_module(f"scoring.migrations.{name}")
    module.find_posts(apps, SimpleNamespace(connection=connection))
    assert [keeps(phone, game) for phone in (otis, guest, opal, ann)] == [False, False, True, True]
    remove(opal)
    assert not keeps(opal, game)


def open_card_after(event, phone, game):
    """What the phone's open scorecard is sent after the event. Empty if it hears of nothing."""
    before = Game.objects.get(pk=game.pk)
    shown = str(Stamp.of(before))
    event()
    if Game.objects.get(pk=game.pk).version == before.version:
        return ""
    return phone.get(at("game_card", game), headers={"Card-Shown": shown}).text


def test_an_open_card_hears_that_its_name_moved_to_another_phone():
    game = kit.league_game(kit.make_league())
    ann = take_up(kit.phone_of(player(game, "Ann")), game)
    link = personal_path(game.league, player(game, "Ann"))
    assert "Watching" in open_card_after(lambda: kit.new_phone().post(link), ann, game)


def test_an_open_card_hears_that_its_link_was_retired():
    game = kit.league_game(kit.make_league())
    otis = take_up(kit.organiser_of(game.league, "Otis"), game)
    guest = let_in(link_from(otis, game))
    assert "Watching" in open_card_after(lambda: set_password(otis.user, "new"), guest, game)
