import io
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from players.access import actor_in
from players.models import League, Role
from scoring.actions.disputes import make_move
from scoring.engine import BLIND_NIL, NIL, PRESETS
from scoring.fold import after
from scoring.models import Dispute, Game, Move, Revision
from scoring.results import FINAL_SCORE, Status
from seasons.models import MoveRequest
from seasons.queries.standings import standings
from spadesleague.demo import add_demo
from spadesleague.demo.clock import Clock
from stats.playoff_chances import outlooks
from tournaments.queries.day import Day
from transfer.queries.verifying import differing_games

pytestmark = pytest.mark.django_db


def run_demo(*arguments):
    call_command("demo", *arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue()


def test_the_demo_has_something_of_everything():
    demo = add_demo()
    league, games = demo.league, list(demo.league.games.filter(in_season__season=demo.season))
    rows = [row for game in games for row in game.card.sheet.rows]
    hands, sides = [row.hand for row in rows], [side for row in rows for side in row.sides]

    assert {NIL, BLIND_NIL} <= {bid for hand in hands for bid in hand.bids}
    assert any(hand.misdeal for hand in hands)
    assert any(any(hand.reneges) for hand in hands)
    assert any(13 in hand.team_books for hand in hands)
    assert 0.05 < sum(side.was_set for side in sides) / len(sides) < 0.25
    assert any("bag" in line.label and line.points == -100 for s in sides for line in s.lines)

    table = standings(demo.season).rows
    assert [row.record.wins + row.record.losses for row in table] == [8] * 8
    assert any("head-to-head" in row.note for row in table)
    race = outlooks(demo.season).values()
    assert {one.mark for one in race} == {"in", "out", ""}, race
    assert any(0.05 < one.chance < 0.95 for one in race), race
    assert sum(row.record.forfeit_wins for row in table) == 1
    assert [game.ended_by for game in games].count(FINAL_SCORE) == 1
    assert ["Jo" in game.names for game in games].count(True) == 1
    assert Revision.objects.filter(kind="correct", role=Role.SCOREKEEPER).count() == 1

    asked, card = demo.open_dispute, demo.open_dispute.game.card
    assert asked.is_open
    assert after(card, asked.change_on(card)).result.winner == 1 - card.result.winner
    moves = [move.act for move in demo.decided_dispute.moves.all()]
    assert moves == ["contest", "comment", "comment", "uphold"]

    assert MoveRequest.objects.waiting().get().fixture.season == demo.season
    assert league.announcement

    assert demo.cup.rules == PRESETS["black"]
    assert demo.cup.champion_id
    assert demo.cup.games.filter(fixture__playoff_round=2).count() >= 3  # third place, and a series
    assert demo.mixer.rotates
    assert demo.mixer.rules == league.rule_sets.get().rules
    assert demo.imported.games.count() == 6
    assert league.seasons.without_events().get(closed_at=None) == demo.season
    assert len(Day(demo.tournament).at_tables) == 2
    assert demo.quick_game.table.pairs.count() == 2
    family = standings(demo.family).rows
    assert sorted(row.name for row in family) == ["Dad", "Grandpa", "Jay", "Keisha", "Mom"]
    assert sum(row.record.games for row in family) == 4 * 8
    assert demo.family.league.games.exclude(brought_at=None).count() == 2
    assert not list(differing_games())


@pytest.mark.parametrize("hour", [3, 4])  # a night turns at 4 a.m.
def test_it_has_a_game_tonight_and_nothing_from_the_future(hour):
    clock = Clock()
    clock.moment = now = datetime(2027, 3, 16, hour, 10, tzinfo=UTC)
    with clock.running():
        demo = add_demo()
    night = demo.league.night_of
    tonight = [one for one in demo.season.fixtures.all() if night(one.starts_at) == night(now)]
    assert len([one for one in tonight if not one.played.exists()]) == 3
    assert demo.tonight.status == Status.IN_PLAY
    assert now - demo.tonight.played_at < timedelta(hours=1)
    for model in (Revision, Move):
        assert not model.objects.filter(created_at__gt=now).exists()
    for game in Game.objects.prefetch_related("revisions"):
        times = [revision.created_at for revision in game.revisions.all()]
        assert times == sorted(set(times))


def test_what_it_prints_gets_you_in_and_a_second_run_adds_the_same_again(client, settings):
    first = run_demo()
    settings.QUICK_GAMES_OPEN = False
    second = run_demo("--time-zone", "America/Chicago")
    assert abs(timezone.now() - datetime.now(UTC)) < timedelta(minutes=1)  # the clock is put back

    one, _, other, _ = League.objects.order_by("pk")  # each with its family
    assert "made up" in one.name
    assert other.name == f"{one.name} 2"
    scores = [
        list(x.games.order_by("pk").values_list("points_0", "points_1")) for x in (one, other)
    ]
    assert scores[0] == scores[1]
    assert "quick game" in first
    assert "quick game" not in second

    for path in re.findall(r"http://localhost:8000(\S+)", first):
        assert client.get(path, follow=True).status_code == 200, path
    username, password = re.search(r"Username: (\S+)\s+Password: (\S+)", second).groups()
    assert password not in first
    client.post("/sign-in/", {"username": username, "password": password})
    assert client.get(f"/l/{other.key}/settings/").status_code == 200


def test_a_visitor_who_takes_the_printed_name_can_start_a_game_and_settle_the_dispute(client):
    personal_link = re.search(r"/me/\S+", run_demo())[0]
    page = client.post(personal_link, follow=True).text
    assert "Start game" in page
    assert "Agree or contest" in page

    dispute = Dispute.objects.get(closed_at=None)
    by = actor_in(client.get("/").wsgi_request, dispute.league)
    make_move(dispute, Move.Act.AGREE, by=by)
    assert dispute.state == Dispute.State.AGREED  # at once, and not held for an organiser


def test_a_time_zone_that_is_none_is_refused():
    with pytest.raises(CommandError, match="not a time zone"):
        run_demo("--time-zone", "Chicago")
    assert not League.objects.exists()
