import csv
from io import StringIO

from django.core.management import call_command
from django.urls import reverse
from openskill.models import PlackettLuce

from scoring.results import Result
from seasons.models import Fixture
from tests import kit
from tests.stats.small_league import evening, ledger_now

WIN, LOSS = Result.final_score(500, 300), Result.final_score(300, 500)


def rating(league, name):
    ledger = ledger_now(league)
    everyone = [*ledger.roster.players.values(), *ledger.roster.teams.values()]
    return ledger.ratings.of(next(who for who in everyone if who.name == name).rated_as)


def won(league, names, times=1, **fields):
    """The first and third beat the second and fourth."""
    for _ in range(times):
        kit.league_game(league, names=names.split(), result=WIN, **fields)


def test_ratings_are_openskills_over_the_games_played(small):
    model = PlackettLuce()
    skills = {name: model.rating() for name in ("Ann", "Bea", "Cal", "Dee", "Eve")}
    for game in ("Ann Cal Bea Dee", "Bea Dee Ann Eve", "Ann Cal Bea Dee", "Ann Cal Bea Dee"):
        before = [skills[name] for name in game.split()]
        winners, losers = model.rate([before[:2], before[2:]])
        skills |= zip(game.split(), winners + losers, strict=True)
    for name, skill in skills.items():
        assert rating(small.league, name).points == round(1000 + 20 * skill.mu)
    team = round(1000 + 10 * (skills["Ann"].mu + skills["Cal"].mu))
    assert rating(small.league, "Book Club") == (team, 3)


def test_beating_strong_opponents_with_a_weak_partner_counts_for_more(db):
    league = kit.make_league()
    won(league, "Ann Bea Cal Dee", times=4)
    won(league, "Eve Ann Bea Cal")
    won(league, "Fay Dee Gus Hal")
    assert rating(league, "Eve").points > rating(league, "Fay").points > 1500


def test_a_player_is_provisional_until_five_games(db):
    league = kit.make_league()
    won(league, "Ann Bea Cal Dee", times=4)
    kit.league_game(league, result=Result.forfeit(0))
    assert rating(league, "Ann").provisional
    won(league, "Ann Bea Cal Dee")
    assert not rating(league, "Ann").provisional


def test_a_game_entered_late_is_rated_where_it_was_played(db):
    prompt, late = kit.make_league(), kit.make_league()
    games = [(WIN, evening(1, 2)), (LOSS, evening(1, 9))]
    for league, order in ((prompt, games), (late, games[::-1])):
        for result, played_at in order:
            kit.league_game(league, result=result, played_at=played_at)
            rating(league, "Ann")
    assert rating(late, "Ann") == rating(prompt, "Ann")
    assert rating(late, "Ann").points < 1500  # the later game was the bigger surprise


def test_a_team_with_no_players_is_rated_as_one_on_the_same_scale(db):
    league, other = kit.make_league(), kit.make_league()
    season = kit.make_season(league)
    pair = kit.make_entrant(season, players=["Ann", "Cal"])
    kit.season_game(kit.make_entrant(season, "Imported"), pair, (500, 300))
    won(other, "Ann Bea Cal Dee")
    assert rating(league, "Imported") == rating(other, "Ann")
    assert rating(league, "Ann") == rating(other, "Bea")


def test_the_standings_command_prints_each_teams_rating(small):
    out = StringIO()
    call_command("standings", league=small.league.name, season="Winter", csv=True, stdout=out)
    printed = {row["name"]: int(row["rating"]) for row in csv.DictReader(StringIO(out.getvalue()))}
    assert printed == {name: rating(small.league, name).points for name in ("Book Club", "Jokers")}
    assert printed["Book Club"] > 1500 > printed["Jokers"]


def test_a_drop_in_night_puts_the_best_with_the_worst(db):
    league = kit.make_league()
    season = kit.make_season(league, format="rotating")
    for names in ("Ann Bea Cal Dee", "Ann Cal Bea Dee"):  # Ann wins both, and Dee loses both
        won(league, names)
    address = reverse("season_draw_even", args=[league.key, season.pk])
    came = [player.pk for player in kit.players_of(league)]
    assert kit.organiser_of(league).post(address, {"players": came}).status_code == 302
    sides = [{entrant.name for entrant in side} for side in Fixture.objects.get().sides]
    assert {"Ann", "Dee"} in sides
