"""A small league in which a little of everything has happened, and what its pages say."""

import re
from collections import deque
from datetime import date
from html import unescape
from io import BytesIO, StringIO

from django.core.management import call_command
from django.urls import resolve, reverse

from players.actions.links import join_path
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import make_move, raise_dispute
from scoring.actions.games import revise
from scoring.actions.rule_sets import save_rule_set
from scoring.models import Move, RuleSet
from scoring.results import Result
from seasons.actions import forfeits, games, merges, playoffs
from seasons.actions.calendars import calendar_secret
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team
from seasons.models import Season
from seasons.queries.standings import standings
from tests import kit
from tests.kit import words
from tests.scoring.arguing import CLOSE_GAME, ONE_BOOK, TO_150
from tests.seasons.playoff_kit import FIRST_ROUND
from transfer.league_file.writing import write_league

TEAMS = [
    Team(("Ann", "Cal")),
    Team(("Bea", "Dee"), "=Cutters"),
    Team(("Eve", "Fay")),
    Team(("Gus", "Hal"), "Señoritas 🂡"),
]


class Winter:
    """Ann & Cal won `argued` by a point, until Bea's dispute gave it to the Cutters, 161 to 160."""

    def __init__(self):
        self.league = league = kit.make_league(time_zone="America/Chicago")
        self.olga = kit.organiser_of(league)
        self.ann, self.bea, self.eve = map(
            kit.phone_of, kit.players_of(league, "Ann", "Bea", "Eve")
        )
        self.season = open_season(
            league, "Winter", TO_150, date(2026, 1, 2), TEAMS, format=Season.Format.FIXED
        )
        save_rule_set(RuleSet(league=league), name="Short", rules=TO_150)
        join_path(league)
        calendar_secret(league)
        self._argue()
        self._forfeit()
        scores = iter([(-40, 150), (150, 150), (1, 0)])
        for fixture, points in zip(self.season.fixtures.filter(played=None), scores, strict=False):
            games.record_fixture(fixture, Result.final_score(*points), by=self.olga.actor)
        self._friendly()
        league.refresh_from_db()
        playoffs.plan_playoffs(self.season, 2, starts_at=FIRST_ROUND)
        playoffs.confirm_seeds(
            self.season, [row.id for row in standings(self.season).rows[:2]], [3]
        )
        final = self.season.fixtures.get(playoff_round=1)
        games.record_fixture(final, Result.final_score(170, 20), by=self.olga.actor)
        league.refresh_from_db()

    def fixture(self, *firsts):
        fixtures = self.season.fixtures.filter(playoff_round=None)
        return fixtures.get(home__first__name__in=firsts, away__first__name__in=firsts)

    def _argue(self):
        fixture = self.fixture("Ann", "Bea")
        fixture.home, fixture.away = sorted([fixture.home, fixture.away], key=lambda team: team.pk)
        fixture.save()
        self.argued = game = games.start_fixture(fixture, by=self.ann.actor)
        keeper = self.ann.actor.but(keeps=True)
        revise(game, changes.bid({"bids.1": 3}, follows=""), by=keeper)
        kit.play(game, kit.hand([3, 3, 3, 3], 7), by=keeper)
        wrong = game.card.standing[0]
        revise(game, changes.void(wrong.key, replaces=wrong.revision), by=keeper)
        kit.play(game, *CLOSE_GAME, by=keeper)
        first = game.card.standing[0]
        change = changes.correct(first.key, ONE_BOOK, replaces=first.revision)
        dispute = raise_dispute(game, change, by=self.bea.actor, reason="We took six.")
        make_move(dispute, Move.Act.CONTEST, by=self.ann.actor, note="You took five.")
        make_move(dispute, Move.Act.UPHOLD, by=self.olga.actor, note="The next table saw it.")

    def _forfeit(self):
        fixture = self.fixture("Eve", "Gus")
        came = fixture.side_of(self.eve.actor.player_id)
        claim = forfeits.claim_forfeit(fixture, came, by=self.eve.actor, note="We waited an hour.")
        forfeits.confirm_forfeit(claim, by=self.olga.actor)

    def _friendly(self):
        """Annie turns out to be Ann. It is still in play, and Bea says that Gus sat in, not Hal."""
        annie = self.league.players.create(name="Annie")
        seats = [annie, *kit.players_of(self.league, "Bea", "Eve", "Fay")]
        self.friendly = game = games.start_open_game(self.season, seats, by=self.bea.actor)
        kit.play(game, kit.hand(["nil", 3, 2, 3], [0, 4, 3, 6]), by=self.bea.actor)
        hal, gus = kit.players_of(self.league, "Hal", "Gus")
        three = game.card.seats[:3]
        apply_change(game, changes.reseat([*three, hal.pk]), by=self.olga.actor, reason="A sub.")
        raise_dispute(
            game, changes.reseat([*three, gus.pk]), by=self.eve.actor, reason="It was Gus."
        )
        merges.merge_players(annie, self.league.players.get(name="Ann"))


def run(*arguments):
    call_command(*arguments, stdout=(said := StringIO()))
    return said.getvalue()


def pages_of(league, client, each=3):
    """The words of every kind of page that links lead to, a few of each, with addresses blanked."""
    found, seen, waiting = [], set(), deque([league.get_absolute_url()])
    while waiting:
        url = waiting.popleft()
        name = resolve(url.partition("?")[0]).url_name
        if name == "league_tv":  # it turns its panels by the clock
            continue
        if url in seen or sum(name == other for other, _ in found) >= each:
            continue
        seen.add(url)
        response = client.get(url, follow=True)
        assert response.status_code < 500, url
        if response.status_code == 200 and "html" in response["Content-Type"]:
            found.append((name, re.sub(r"\w+://\S+", "", words(response))))
            links = re.findall(r'<a [^>]*href="(/[lg]/[^"#]*)', response.content.decode())
            waiting += map(unescape, links)
    return found


def download(client, name, *arguments, **query):
    return client.get(reverse(name, args=arguments), query).getvalue()


def league_file(league):
    write_league(league, file := BytesIO())
    return file.getvalue()
