"""A page loads a player or a team, a merge commits, and only then does the page's write begin."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from players.access import HOST
from players.actions.claims import free_name, pick_name, tie_account
from players.actions.links import replace_personal_link
from players.actions.roster import rename_player, set_retired
from players.models import Link, Player
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.keeping import make_keeper_link
from scoring.results import Result
from seasons.actions.games import record_fixture, start_fixture
from seasons.actions.merges import merge_players
from seasons.actions.schedule import add_fixture, draw_tables
from seasons.actions.teams import Team, bring_back, change_team, withdraw
from tests import kit
from tests.seasons.season_kit import meeting, scheduled
from transfer.actions.anonymising import anonymise

pytestmark = pytest.mark.django_db
NOW = timezone.now()


@pytest.fixture
def league():
    league = kit.make_league()
    Player.objects.create(league=league, name="Annie")
    return league


def merged_away(league):
    """Annie, as she was loaded just before she was merged into Ann."""
    [annie] = kit.players_of(league, "Annie")
    merge_players(*kit.players_of(league, "Annie", "Ann"))
    return annie


def test_a_phone_that_picks_the_duplicate_holds_the_name_that_is_kept(league):
    annie = merged_away(league)
    claim = pick_name(league, annie, kit.new_phone().phone_id)
    assert claim.player.name == "Ann"
    free_name(league, annie)
    claim.refresh_from_db()
    assert claim.ended_at


def test_an_organizer_is_tied_to_the_name_that_is_kept(league):
    olga = kit.organiser_of(league)
    tie_account(league, merged_away(league), olga.phone_id, by=olga.actor)
    assert league.organisers.get().player.name == "Ann"


def test_links_belong_to_the_name_that_is_kept(league):
    game = kit.league_game(league, names=("Annie", "Bea", "Cal", "Dee"))
    phone = kit.keeper_of(game, kit.phone_of(game.players[0]))
    replace_personal_link(league, merged_away(league))
    make_keeper_link(game, by=phone.actor)
    owners = Link.objects.exclude(player=None).values_list("kind", "player__name")
    assert sorted(owners) == [("personal", "Ann"), ("scorekeeper", "Ann")]


def test_new_seats_cannot_put_the_duplicate_against_their_own_team(league):
    game = start_fixture(meeting(scheduled(league=league), "Aces", "Books"), by=HOST)
    stand_ins = {"Ann": kit.players_of(league, "Eve")[0], "Bea": merged_away(league)}
    seats = [stand_ins.get(player.name, player).pk for player in game.players]
    with pytest.raises(ValidationError, match="Ann cannot play against Aces"):
        apply_change(game, changes.reseat(seats), by=kit.organiser_of(league).actor, reason="Subs.")


def test_renaming_and_retiring_reach_the_name_that_is_kept(league):
    annie = merged_away(league)
    rename_player(league, annie, "Ann B.")
    set_retired(league, annie, True)
    assert league.roster.get(retired=True).name == "Ann B."


def test_anonymizing_takes_both_names(league):
    anonymise(league, merged_away(league))
    assert not league.players.filter(name__startswith="Ann").exists()


def test_a_draw_enters_the_name_that_is_kept(league):
    season = scheduled((), league=league, format="rotating", drop_in=True)
    draw_tables(season, [merged_away(league), *kit.players_of(league, "Bea", "Cal", "Dee")])
    assert sorted(map(str, season.entrants.all())) == list(kit.NAMES)


def test_the_duplicate_cannot_substitute_against_their_own_team(league):
    match = meeting(scheduled(league=league), "Aces", "Books")
    books = match.side_names.index("Books")
    players = kit.players_of(league, "Eve", "Fay", "Gus", "Hal")
    players[books] = merged_away(league)
    with pytest.raises(ValidationError, match="Ann plays for the other side"):
        start_fixture(match, by=HOST, players=players)
    with pytest.raises(ValidationError, match="Ann plays for the other side"):
        record_fixture(match, Result.final_score(500, 300), by=HOST, players=players)


@pytest.mark.parametrize(
    "write",
    [
        lambda gone, other: change_team(gone, Team(("Eve", "Gus"), "Cuts")),
        lambda gone, other: withdraw(gone, by=HOST),
        lambda gone, other: bring_back(gone),
        lambda gone, other: add_fixture(
            gone.season, home=gone, away=other, starts_at=timezone.now()
        ),
    ],
    ids=["change", "withdraw", "bring back", "schedule"],
)
def test_a_team_that_was_folded_into_another_stays_gone(league, write):
    season = kit.make_season(league)
    kit.make_entrant(season, players=("Ann", "Cal"))
    gone = kit.make_entrant(season, players=("Annie", "Cal"))
    other = kit.make_entrant(season, players=("Bea", "Dee"))
    merged_away(league)
    with pytest.raises(ValidationError, match="just merged into another"):
        write(gone, other)
    assert sorted(map(str, season.entrants.all())) == ["Ann & Cal", "Bea & Dee"]
