"""The live stream, on the real server."""

import re
from contextlib import ExitStack

import pytest
from django.urls import reverse

from players.live import token_for, touch_league
from players.models import League
from spadesleague.live.watcher import DELETED, read_versions
from tests import kit
from tests.server.clients import Table, fetch, follow, hear, stall_an_upload
from tests.servers import WINDOWS, unreadable, wait_until


def test_a_watcher_hears_where_the_game_is_and_then_each_hand(server):
    game, other = kit.quick_game(), kit.quick_game()
    with follow(server, "game", game) as stream, follow(server, "game", other) as elsewhere:
        assert stream.headers["content-type"] == "text/event-stream"
        assert (hear(stream), hear(elsewhere)) == (1, 1)
        kit.play(game, kit.hand([4, 3, 3, 2], 8))
        wait_until(lambda: hear(stream) == 2)
        assert hear(elsewhere) == 1  # only its heartbeat


def test_a_hand_scored_on_one_server_reaches_a_watcher_on_another(start_server):
    one, another, table = start_server(), start_server(), Table()
    card = reverse("game_card", args=[table.game.key])
    with follow(another, "game", table.game) as stream:
        assert hear(stream) == 1
        assert re.search(rb'total-1"[^>]*>0<', fetch(another, card).body)  # now in its cache
        assert table.score(one).status == 200
        wait_until(lambda: hear(stream) == 2)
    assert re.search(rb'total-1"[^>]*>70<', fetch(another, card).body)


def test_a_league_is_followed_until_it_is_deleted(server):
    league = League.objects.create(name="Porch")
    with follow(server, "league", league) as stream:
        assert hear(stream) == 0
        touch_league(league.pk)
        wait_until(lambda: hear(stream) == 1)
        league.delete()
        wait_until(lambda: hear(stream) == DELETED)


def test_a_stream_needs_its_own_token_and_the_servers_name(start_server):
    server = start_server(SPADES_URL="http://spades.test")
    game = kit.quick_game()
    signature = token_for("game", game.pk + 1).partition(":")[2]
    for path in ("", "stream"):
        assert fetch(server, f"/live/game-{game.pk}:{signature}/{path}").status == 404
    for host, status in [("spades.test", 200), ("other.test", 400)]:
        with follow(server, "game", game, {"Host": host}) as stream:
            assert stream.status == status


def test_a_stream_past_the_limit_is_refused_until_one_closes(start_server):
    server = start_server(SPADES_STREAMS="2")
    game = kit.quick_game()

    def status():
        with follow(server, "game", game) as stream:
            return stream.status

    with follow(server, "game", game), follow(server, "game", game) as second:
        assert status() == 429
        assert fetch(server, reverse("live", args=[token_for("game", game.pk)])).body == b"1"
        second.close()
        wait_until(lambda: status() == 200)


def test_streams_wait_out_a_database_error(server):
    league = League.objects.create(name="Porch")
    with follow(server, "league", league) as stream:
        assert hear(stream) == 0
        with unreadable(League):
            wait_until(lambda: "Live updates wait for the database" in server.log)
        touch_league(league.pk)
        wait_until(lambda: hear(stream) == 1)


@pytest.mark.parametrize("how", ["stop", "terminate"])
def test_stopping_ends_open_streams_and_stalled_uploads(server, how):
    if how == "terminate" and WINDOWS:
        pytest.skip("Windows has no SIGTERM to catch.")
    game = kit.quick_game()
    with ExitStack() as stack:
        stalled = stack.enter_context(stall_an_upload(server))
        streams = [stack.enter_context(follow(server, "game", game)) for _ in range(20)]
        getattr(server, how)()
        assert all(set(stream.read().split()) <= {b"data:", b"1"} for stream in streams)
        assert stalled.recv(100).startswith(b"HTTP/1.1 408")
    assert server.log == ""  # uvicorn complains when it has had to wait


def test_any_number_of_games_cost_one_query(db, django_assert_num_queries):
    games = [kit.quick_game() for _ in range(3)]
    kit.play(games[1], kit.hand([4, 3, 3, 2], 8))
    with django_assert_num_queries(1):
        assert list(read_versions(("game", game.pk) for game in games).values()) == [1, 2, 1]


def test_a_page_cannot_follow_what_has_no_version():
    with pytest.raises(ValueError, match="one of league, game, table"):
        token_for("hand", 1)
