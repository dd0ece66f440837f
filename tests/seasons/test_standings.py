import csv
import io
from datetime import UTC, date, datetime

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from common.csv_escaping import cell_text, csv_cell
from players.access import HOST
from scoring import changes
from scoring.actions.games import revise
from scoring.card import Card
from scoring.results import Result
from seasons.queries.league_home import current_season, seasons_of
from seasons.queries.standings import ranks_by_week, standings
from seasons.queries.tv import SECONDS_A_TURN, board_of
from tests import kit
from tests.kit import correct_score
from tests.seasons.playoff_kit import NAMES, Ladder

pytestmark = pytest.mark.django_db


def teams(*names, season=None, **fields):
    season = season or kit.make_season(kit.make_league(time_zone="America/New_York"))
    return season, *(kit.make_entrant(season, name, **fields) for name in names)


def order(rows):
    return [(row.rank, row.name, row.record.won_lost) for row in rows]


def printed(*flags, league="friday night SPADES", season="winter"):
    out = io.StringIO()
    call_command("standings", "--league", league, "--season", season, *flags, stdout=out)
    return out.getvalue()


def test_only_finished_games_count():
    season, aces, bags = teams("Aces", "Bags")
    kit.season_game(aces, bags, (300, 500))
    kit.season_game(aces, bags)
    kit.season_game(aces, bags, Result.forfeit(None))
    kit.league_game(season.league, result=Result.final_score(500, 0))
    rows = standings(season).rows
    assert order(rows) == [(1, "Bags", "1–1"), (2, "Aces", "0–2")]
    assert [row.games_behind for row in rows] == [0, 1]


def test_a_week_ends_at_four_in_the_morning_in_the_leagues_zone():
    season, aces, bags = teams("Aces", "Bags")  # the first night is January 2
    kit.season_game(aces, bags, (500, 0), played_at=datetime(2026, 1, 9, 8, 59, tzinfo=UTC))
    for _ in range(2):
        kit.season_game(aces, bags, (0, 500), played_at=datetime(2026, 1, 9, 9, tzinfo=UTC))
    assert order(standings(season, 1).rows) == [(1, "Aces", "1–0"), (2, "Bags", "0–1")]
    assert ranks_by_week(season) == {1: {aces.pk: 1, bags.pk: 2}, 2: {bags.pk: 1, aces.pk: 2}}


def test_a_game_entered_late_takes_its_place_in_the_last_five():
    season, aces, bags = teams("Aces", "Bags")
    kit.season_game(aces, bags, (500, 0))
    kit.season_game(aces, bags, (0, 600), played_at=datetime(2020, 1, 3, tzinfo=UTC))
    assert [row.record.last_five for row in standings(season).rows] == ["WL", "LW"]


def test_each_division_is_ranked_on_all_of_its_teams_games():
    season, aces, bags = teams("Aces", "Bags", division="East")
    _, cutters, deuces = teams("Cutters", "Deuces", season=season, division="West")
    for winner, loser in [(aces, bags), (aces, cutters), (bags, cutters), (deuces, bags)]:
        kit.season_game(winner, loser, (500, 300))
    divisions = standings(season).divisions
    assert order(divisions["East"]) == [(1, "Aces", "2–0"), (2, "Bags", "1–2")]
    assert order(divisions["West"]) == [(1, "Deuces", "1–0"), (2, "Cutters", "0–2")]
    assert divisions["West"][1].games_behind == 1.5


def test_rows_say_when_a_game_is_disputed_or_reopened(client):
    ladder = Ladder(3)
    ladder.league.games.filter(pk=ladder.games["Aces", "Bags"].pk).update(disputed=True)
    game = ladder.games["Bags", "Cutters"]
    revise(game, changes.declare(None, replaces=game.card.declared_in), by=HOST)
    assert {row.name: row.marks for row in standings(ladder.season).rows} == {
        "Aces": ["1 game disputed"],
        "Bags": ["1 game disputed", "1 game reopened"],
        "Cutters": ["1 game reopened"],
    }
    assert client.get(ladder.league.get_absolute_url()).text.count("1 game reopened") == 2


def test_the_preview_names_the_places_that_a_correction_then_gives():
    ladder = Ladder(3)
    game = ladder.games["Aces", "Bags"]

    def effect(*points):
        proposed = Card(declared=Result.final_score(*points))
        return render_to_string(
            "seasons/standings_effect.html", {"game": game, "proposed": proposed}
        )

    assert "stay the same" in effect(510, 300)
    assert "Bags would go from 2nd to 1st" in effect(300, 500)
    assert "Aces would go from 1st to 2nd" in effect(300, 500)
    correct_score(game, 300, 500)
    assert [row.name for row in standings(ladder.season).rows] == ["Bags", "Aces", "Cutters"]


@pytest.mark.django_db(transaction=True)
def test_a_cached_table_gives_way_to_a_new_result(client):
    ladder = Ladder(2)

    def leader():
        return client.get(ladder.league.get_absolute_url()).context["standings"].rows[0].name

    assert leader() == "Aces"
    correct_score(ladder.games["Aces", "Bags"], 0, 500)
    assert leader() == "Bags"


@pytest.mark.parametrize("page", ["league", "league_tv"])
def test_forty_teams_take_as_many_queries_as_four(page):
    def queries(size):
        league = kit.make_league(names=[f"Player {n}" for n in range(2 * size)])
        season = kit.make_season(league, format="fixed")
        pairs = [
            kit.make_entrant(season, players=[f"Player {n}", f"Player {n + size}"])
            for n in range(size)
        ]
        for home, away in zip(pairs[::2], pairs[1::2], strict=True):
            kit.season_game(home, away, (500, 300))
            kit.season_game(home, away)
        phone = kit.phone_of(pairs[0].first)
        with CaptureQueriesContext(connection) as made:
            assert phone.get(reverse(page, args=[league.key])).status_code == 200
        return len(made)

    assert queries(4) == queries(40)


def test_a_row_opens_the_games_behind_it(client):
    ladder = Ladder(3)
    address = reverse("entrant", args=[ladder.league.key, ladder.teams["Aces"].pk])
    assert f'href="{address}"' in client.get(ladder.season.get_absolute_url()).text
    page = client.get(address).text
    linked = {pair for pair, game in ladder.games.items() if game.get_absolute_url() in page}
    assert linked == {("Aces", "Bags"), ("Aces", "Cutters")}


@pytest.mark.parametrize("week", ["0", "-1", "x", "²", "9" * 30])
def test_a_week_that_never_was_shows_the_standings_now(client, week):
    page = client.get(Ladder(2).season.get_absolute_url(), {"week": week})
    assert (page.status_code, page.context["week"]) == (200, None)


def test_names_with_markup_stay_text(client):
    season, *sides = teams("<b>Aces</b>", "<i>Bags</i>")
    kit.season_game(*sides, (505, 505))
    for page in ("league", "league_tv"):
        text = client.get(reverse(page, args=[season.league.key])).text
        assert "&lt;b&gt;Aces" in text
        assert "<b>Aces" not in text


def test_the_league_opens_on_the_season_under_way():
    league = kit.make_league()
    for name, year in [("Imported", 2019), ("This one", 2024), ("Next", 2190)]:
        kit.make_season(league, name, first_night=date(year, 1, 4))
    assert current_season(league, seasons_of(league)).name == "This one"


def test_the_tv_shows_every_team_table_and_match_in_turn():
    season, *entrants = teams(*(f"Team {n}" for n in range(30)))
    games = [kit.season_game(*pair) for pair in zip(entrants[::2], entrants[1::2], strict=True)]
    for pair in zip(entrants[::2], entrants[1::2], strict=True):
        kit.season_game(*pair, (500, 300))
    ladder = Ladder(0)
    ladder.season, ladder.teams = season, {entrant.name: entrant for entrant in entrants}
    ladder.seed(*list(ladder.teams)[:12])
    boards = [board_of(season.league, season, turn * SECONDS_A_TURN) for turn in range(5)]
    assert {row.name for board in boards for row in board.slide.rows} == set(ladder.teams)
    assert {line.key for board in boards for line in board.tables} == {game.key for game in games}
    rounds = [one.name for board in boards for tree in board.slide.trees for one in tree.rounds]
    assert list(dict.fromkeys(rounds)) == ["Round 1", "Quarterfinals", "Semifinals", "Final"]


def test_the_tv_follows_a_hand_that_leaves_the_leagues_version_alone(client):
    game = kit.league_game(kit.make_league())
    kit.play(game, kit.hand([4, 3, 3, 2], 8))
    board = client.get(reverse("league_tv", args=[game.league.key])).text
    assert "Ann &amp; Cal</bdi> <b>71</b>" in board


def test_the_command_prints_rank_order_and_keeps_names_as_text():
    _, formula, bags = teams("=1+1", "Bags")
    kit.season_game(formula, bags, (500, -60))
    kit.season_game(formula, bags, Result.forfeit(0))
    first, second = csv.DictReader(io.StringIO(printed("--csv")))
    columns = "rank,name,wins,losses,draws,points_for,points_against,forfeit_wins,forfeit_losses"
    assert ",".join(first[name] for name in columns.split(",")) == "1,'=1+1,2,0,0,500,-60,1,0"
    assert ",".join(second[name] for name in columns.split(",")) == "2,Bags,0,2,0,-60,500,0,1"


def test_the_command_says_how_a_tie_was_broken():
    ladder = Ladder()
    correct_score(ladder.games["Aces", "Deuces"], 300, 500)
    text = printed()
    assert sorted(NAMES[:4], key=text.index) == list(NAMES[:4])
    assert "Ahead of Bags on head-to-head, 1–0." in text


def test_the_command_names_what_it_cannot_find():
    with pytest.raises(CommandError, match=r'No league is named "Tuesday"\. There is none yet'):
        printed(league="Tuesday")
    ladder = Ladder(2)
    with pytest.raises(CommandError, match="Choose from: Winter"):
        printed(season="Spring")
    kit.make_league()
    with pytest.raises(CommandError, match=ladder.league.key):
        printed()
    assert "Aces" in printed(league=ladder.league.key)


@pytest.mark.parametrize("text", ["Aces", "=A1", "+1", "-x", "@home", "'Tis", "'=already"])
def test_a_cell_reads_back_as_it_was_typed(text):
    assert csv_cell(text)[0] not in "=+-@"
    assert cell_text(csv_cell(text)) == text
