"""A game that was started with the wrong partners, and put right afterward."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from players.access import HOST
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import make_move, raise_dispute
from scoring.changes import reseat
from scoring.models import Dispute, Move
from scoring.queries.disputes import DisputeLine
from seasons.actions.games import rematch, start_fixture
from seasons.actions.teams import Team
from tests import kit
from tests.kit import words
from tests.scoring.arguing import CLOSE_GAME, Table, confirm
from tests.seasons.season_kit import TEAMS, records, scheduled, win

pytestmark = pytest.mark.django_db


def seating(league, *names):
    return reseat([player.pk for player in kit.players_of(league, *names)])


def form(league, *names):
    return {f"seat{n}": player.pk for n, player in enumerate(kit.players_of(league, *names))}


def rule(game, *names):
    by = kit.organiser_of(game.league).actor
    apply_change(game, seating(game.league, *names), by=by, reason="Wrong partners.")


def records_shown(client, season):
    client.get(season.get_absolute_url())
    return records(season)


def test_the_win_goes_to_the_real_partners_when_the_one_who_loses_it_agrees():
    table = Table(*CLOSE_GAME)  # Ann & Cal win
    confirm(
        table.bea,
        table.url("game_seats"),
        **form(table.league, "Ann", "Cal", "Bea", "Dee"),
        reason="I was Ann’s partner.",
    )
    dispute = Dispute.objects.get()
    assert DisputeLine(dispute).changes_winner
    page = words(table.cal.get(dispute.get_absolute_url()))
    assert "The winner changes: Ann & Bea win, not Ann & Cal." in page
    assert "Ann & Bea would get a row in the standings, 1st." in page

    make_move(dispute, Move.Act.AGREE, by=table.cal.actor)
    assert records_shown(table.ann, table.season) == {
        "Ann & Bea": (1, 0, 0),
        "Cal & Dee": (0, 1, 0),
    }


def test_a_loser_and_one_winner_cannot_take_the_win_from_the_other():
    table = Table(*CLOSE_GAME)
    dispute = table.dispute(seating(table.league, "Ann", "Cal", "Bea", "Dee"))
    assert "It moves Cal off the side" in words(table.ann.get(dispute.get_absolute_url()))
    make_move(dispute, Move.Act.AGREE, by=table.ann.actor)
    assert (dispute.state, table.fresh().names) == ("held", list(kit.NAMES))


def test_nobody_agrees_to_the_dispute_of_a_partner_who_was_an_opponent():
    table = Table(*CLOSE_GAME)
    dispute = table.dispute()  # Bea's
    rule(table.game, "Ann", "Cal", "Bea", "Dee")
    make_move(dispute, Move.Act.AGREE, by=table.ann.actor)
    assert dispute.state == "held"


def test_figures_follow_a_reseating_before_anyone_opens_the_standings():
    table = Table(*CLOSE_GAME)
    rule(table.game, "Ann", "Cal", "Bea", "Dee")
    page = words(table.ann.get(reverse("season_stats", args=[table.league.key, table.season.pk])))
    assert "Ann & Bea" in page
    assert "Ann & Cal" not in page
    assert set(records(table.season)) == {"Ann & Bea", "Cal & Dee"}


def test_a_pair_that_the_organiser_put_in_a_division_keeps_its_row():
    table = Table(*CLOSE_GAME)
    table.season.entrants.filter(pk=table.home.pk).update(division="East")
    rule(table.game, "Ann", "Cal", "Bea", "Dee")
    assert set(records_shown(table.ann, table.season)) == {"Ann & Bea", "Ann & Cal", "Cal & Dee"}


def rotation(**settings):
    season = scheduled([Team((name,)) for name in kit.NAMES], format="rotating", **settings)
    return season, season.fixtures.first()


def test_where_partners_rotate_each_player_and_the_fixture_follow_the_seats():
    season, fixture = rotation()
    game = win(start_fixture(fixture, by=HOST))
    first, second, third, fourth = game.names
    rule(game, first, third, second, fourth)
    assert records_shown(kit.new_phone(), season) == {
        first: (1, 0, 0),
        second: (1, 0, 0),
        third: (0, 1, 0),
        fourth: (0, 1, 0),
    }
    sides = season.fixtures.get(pk=fixture.pk).sides
    assert [{one.name for one in side} for side in sides] == [{first, second}, {third, fourth}]


def test_a_substitute_who_changes_sides_takes_the_absent_players_game_along():
    season, fixture = rotation()
    game = win(start_fixture(fixture, by=HOST))
    first, second, absent, fourth = game.names
    rule(game, first, "Eve", second, fourth)
    shown = records_shown(kit.new_phone(), season)
    assert (shown[second], shown[absent]) == ((1, 0, 0), (0, 1, 0))


def test_partners_do_not_change_in_one_game_of_a_fixtures_two():
    _, fixture = rotation(fixture_games=2)
    game = rematch(win(start_fixture(fixture, by=HOST)), by=HOST)
    first, second, third, fourth = game.names
    with pytest.raises(ValidationError, match="another game between the same partners"):
        rule(game, first, third, second, fourth)


def aces_v_books(*names):
    season = scheduled(TEAMS[:2])
    players = kit.players_of(season.league, *names)
    return season, win(start_fixture(season.fixtures.get(), by=HOST, players=players))


def test_two_substitutes_change_sides_and_the_teams_keep_their_result():
    season, game = aces_v_books("Ann", "Bea", "Eve", "Fay")
    rule(game, "Ann", "Bea", "Fay", "Eve")
    assert game.side_names == ["Aces", "Books"]
    assert records_shown(kit.new_phone(), season) == {"Aces": (1, 0, 0), "Books": (0, 1, 0)}


def test_nobody_is_seated_against_their_own_team_by_any_way():
    season, game = aces_v_books("Ann", "Bea", "Eve", "Dee")  # Cal of the Aces stayed at home
    league, why = season.league, "Cal cannot play against Aces"
    crossed, bea = seating(league, "Ann", "Bea", "Eve", "Cal"), kit.phone_of(game.players[1])
    with pytest.raises(ValidationError, match=why):
        rule(game, "Ann", "Bea", "Eve", "Cal")
    with pytest.raises(ValidationError, match=why):
        raise_dispute(game, crossed, by=bea.actor, reason="Cal was with me.")
    fair = seating(league, "Ann", "Bea", "Eve", "Fay")
    dispute = raise_dispute(game, fair, by=bea.actor, reason="Fay sat in.")
    olga = kit.organiser_of(league)
    with pytest.raises(ValidationError, match=why):
        make_move(dispute, Move.Act.AMEND, by=olga.actor, note="It was Cal.", instead=crossed)
    amending = reverse("dispute_amend", args=[game.key, dispute.pk])
    assert why in words(olga.post(amending, form(league, "Ann", "Bea", "Eve", "Cal")))


def test_a_friendly_with_new_partners_loses_its_team_names():
    _, game = aces_v_books(*kit.NAMES)
    friendly = rematch(game, by=HOST)
    rule(friendly, "Ann", "Cal", "Bea", "Dee")
    friendly.refresh_from_db()
    assert friendly.side_names == ["Ann & Bea", "Cal & Dee"]
