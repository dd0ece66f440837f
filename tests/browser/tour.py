"""An address in the demo league for every route that answers a GET, and who opens it."""

from dataclasses import dataclass

from django.test import Client
from django.urls import get_resolver, reverse

from players.actions.claims import pick_name
from players.actions.links import join_path, organiser_path, personal_path
from players.actions.organisers import make_reset_link
from players.live import token_for
from scoring import changes
from scoring.actions.games import revise
from scoring.actions.keeping import make_keeper_link
from scoring.changes import Change, Kind
from scoring.results import FINAL_SCORE, Result
from seasons.actions.calendars import calendar_secret
from seasons.actions.closing import reopen_season
from seasons.queries.playoff_questions import questions
from seasons.queries.playoffs import bracket_of
from spadesleague.demo import add_demo
from tests import kit
from tests.browser.family_tour import family_stops
from tests.browser.tournament_tour import tournament_stops
from tests.routes.test_routes import ROUTES
from tests.transfer.sheets import sample
from transfer.actions.imports import keep_draft, new_import

GET_ROUTES = sorted({route.name for route in ROUTES if "get" in route.methods})


@dataclass
class Stop:
    name: str
    path: str
    client: Client


class Tour:
    """The organizer, who also keeps both games' scores, goes everywhere unless another is named."""

    def __init__(self):
        self.demo = demo = add_demo()
        self.league = demo.league
        self.organiser = kit.organiser_of(self.league)
        for game in (demo.tonight, demo.quick_game):
            kit.keeper_of(game, self.organiser)
        self.disputed = demo.open_dispute.game
        self.answering = self.disputed.players[1 - demo.open_dispute.side]
        self.player, self.stranger = kit.phone_of(self.answering), kit.new_phone()
        self.fixture = demo.season.fixtures.filter(played=None).first()

    def stops(self):
        special = [*self._links(), *self._games(), *self._seasons(), *tournament_stops(self)]
        special += family_stops(self)
        named = {stop.name for stop in special}
        usual = [self.stop(name) for name in GET_ROUTES if name not in named]
        return [*usual, *special, *self._other_views(), *self._before_any_game()]

    def stop(self, name, note="", by=None, query="", **given):
        """Each part of the address is filled in by its name. One that is unknown is a KeyError."""
        [(form, parts)], *_ = get_resolver().reverse_dict.getlist(name)[0]
        known = self._usual_parts(form) | given
        path = reverse(name, kwargs={part: known[part] for part in parts})
        return Stop(f"{name} ({note})" if note else name, path + query, by or self.organiser)

    def _usual_parts(self, form):
        demo, team = self.demo, self.fixture.home
        owner = {"g": self.disputed, "t": demo.quick_game.table}.get(form[:1], self.league)
        return {
            "key": owner.key,
            "season_id": demo.season.pk,
            "fixture_id": self.fixture.pk,
            "entrant_id": team.pk,
            **dict.fromkeys(["pk", "player_id", "first"], team.first_id),
            "second": team.second_id,
            "who": f"team-{team.pk}",
            "figure": "made",
            "name": "hands",  # a table to export
            "day": self.league.night_of(self.disputed.played_at),
            "hand": demo.open_dispute.hand,
            "dispute_id": demo.open_dispute.pk,
            "revision": 8,
            "rule_set_id": self.league.rule_sets.get().pk,
            "secret": calendar_secret(self.league),
            "token": token_for("league", self.league.pk),
        }

    def _links(self):
        league, game = self.league, self.demo.tonight
        make_keeper_link(game, by=self.organiser.actor)
        for name, path in {
            "join_link": join_path(league),
            "personal_link": personal_path(league, self.answering),
            "organiser_link": organiser_path(league),
            "reset_link": make_reset_link(league, self.demo.organiser).get_absolute_url(),
            "scorekeeper_link": game.keeper_link.get_absolute_url(),
        }.items():
            yield Stop(name, path, self.stranger)
        waiting = kit.new_phone()
        pick_name(league, self.answering, waiting.phone_id)
        yield Stop("join_link (waiting)", join_path(league), waiting)
        for name in ("sign_up", "sign_in", "recover"):
            yield self.stop(name, by=self.stranger)

    def _games(self):
        tonight, quick = self.demo.tonight, self.demo.quick_game
        for name in ("game", "game_hand_over", "game_abandon", "game_undo", "game_tv"):
            yield self.stop(name, key=tonight.key)
        yield self.stop("hand_void", key=tonight.key, hand=tonight.card.last_key)
        for name in ("game_copy", "game_names"):
            yield self.stop(name, key=quick.key)
        no_line = kit.quick_game()
        yield self.stop("game_line", by=kit.keeper_of(no_line), key=no_line.key)
        on_paper = self.demo.season.games.get(game__ended_by=FINAL_SCORE).game
        for name in ("game_result", "game_declare"):
            yield self.stop(name, key=on_paper.key)
        yield self.stop("game", "a final score", key=on_paper.key)
        abandoned = kit.league_game(self.league, names=tonight.names)
        revise(abandoned, Change(Kind.ABANDON), by=self.organiser.actor)
        yield self.stop("game_resume", key=abandoned.key)

    def _seasons(self):
        league, cup = self.league, self.demo.cup
        yield self.stop("move_ask", by=kit.phone_of(self.fixture.home.first))
        drop_in = kit.make_season(
            league, "Drop in", format="rotating", drop_in=True, created_at=league.created_at
        )
        for name in ("season_draw", "season_draw_even"):
            yield self.stop(name, season_id=drop_in.pk)

        draft = new_import(
            league, "Autumn", "a.csv", sample("league-sheet"), by=self.organiser.actor
        )
        keep_draft(draft)
        yield self.stop("import_preview", import_id=draft.pk)
        yield self.stop("import_undo", import_id=self.demo.imported.imports.get().pk)
        reopen_season(self.demo.imported)

        # A semi-final turns out to have gone the other way.
        reopen_season(cup)
        semi = cup.games.filter(fixture__playoff_round=1).first().game
        other_way = Result.final_score(semi.points_1, semi.points_0)
        revise(semi, changes.declare(other_way, replaces=0), by=self.organiser.actor)
        cup.league.refresh_from_db()
        question = questions(bracket_of(cup))[0]
        yield self.stop("playoff_ruling", season_id=cup.pk, question_key=question.key)

    def _other_views(self):
        demo, decided = self.demo, self.demo.decided_dispute
        yield self.stop("home", "first visit", self.stranger)
        for name in ("league", "dispute", "game", "season_schedule"):
            yield self.stop(name, "as a player", self.player)
        yield self.stop("game", "watching", self.stranger, key=demo.tonight.key)
        yield self.stop("table", "watching", self.stranger)
        yield self.stop("dispute", "decided", key=decided.game.key, dispute_id=decided.pk)
        yield self.stop("fixture", "played", fixture_id=self.disputed.in_season.fixture_id)
        yield self.stop("season_playoffs", "played", season_id=demo.cup.pk)
        for name in ("season", "season_schedule"):
            yield self.stop(name, "rotating", season_id=demo.mixer.pk)
        query = f"?who=team-{self.fixture.home_id}&against=team-{self.fixture.away_id}"
        yield self.stop("rivalry", "chosen", query=query)

    def _before_any_game(self):
        bare, opened = kit.make_league("No season", names=()), kit.make_league("No game")
        by, season = kit.organiser_of(bare), kit.make_season(opened)
        for name in ("league", "league_players", "league_records", "league_tv", "dispute_queue"):
            yield self.stop(name, "no season", by, key=bare.key)
        by = kit.organiser_of(opened)
        for name in ("season", "season_schedule", "season_playoffs", "season_stats"):
            yield self.stop(name, "no game", by, key=opened.key, season_id=season.pk)
