"""Writes an import plan's rows in one short transaction."""

from typing import Any, TypeVar

from django.db.models import Model

from common.batch import Batch, large_transaction
from players.access import Actor
from players.actions.leagues import make_secrets
from players.models import Player
from scoring.models import Game
from scoring.queries.cards import load_cards
from scoring.signals import results_changed
from seasons.actions.lasting_teams import drop_empty_teams, enter_season
from seasons.models import Entrant, Fixture, Season, SeasonGame, Team
from transfer.actions.bulk_games import BulkGames
from transfer.actions.import_log import ENTRANT, FIXTURE, GAME, LINK, Log, facts_of, lock, unused
from transfer.models import Import, Spelling
from transfer.planning.held import Held
from transfer.planning.known_teams import kept_apart
from transfer.planning.plan import Plan
from transfer.planning.roster import Lineup
from transfer.planning.steps import Do, Step, moved, other_seats, other_teams

OTHER_TEAMS = ", which names other teams"
Stored = TypeVar("Stored", bound=Model)

_MEETING = ("home", "away", "home_partner", "away_partner", "source")


class Writer:
    """Works out every row when it is made, so that `write` has little left to do."""

    def __init__(self, record: Import, plan: Plan, by: Actor) -> None:
        self.record, self.plan, self.season = record, plan, plan.season
        self.rules, self.games, self.log = plan.season.rules, BulkGames(by), Log()
        self.new_links: list[SeasonGame] = []
        self.new_fixtures: list[Fixture] = []
        self.links: list[SeasonGame] = []
        self.fixtures: list[Fixture] = []
        self.left_behind: set[int] = set()  # entrants that a row no longer names
        self.kept_apart = kept_apart(plan)
        revised = [
            s.line.held.link.pk for s in plan.of(Do.REVISE) if s.line.held and s.line.held.link
        ]
        self.whole_games = Game.objects.in_bulk(revised)
        load_cards(self.whole_games.values())
        for step in plan.steps:
            self._take(step)
        self.games.prepare()
        self.batches = [
            Batch(self.new_fixtures),
            Batch(self.fixtures, update=[*_MEETING, "starts_at", "moves"]),
            Batch(self.new_links),
            Batch(self.links, update=_MEETING),
        ]

    @large_transaction()
    def write(self) -> None:
        plan, league, log = self.plan, self.season.league, self.log
        if not league.pk:
            league.save()
            make_secrets(league)
        lock(league)
        self._save_season()
        log.players = [one.pk for one in Player.objects.bulk_create(plan.new_players)]
        for entrant in self.kept_apart:
            entrant.team = Team.objects.create(league=league)
        enter_season(self.season, plan.new_entrants)
        log.entrants = [one.pk for one in plan.new_entrants]
        self.games.write(league.pk)
        for batch in self.batches:
            batch.write()
        log.games = [game.pk for game in self.games.started]
        keys = {fixture.key for fixture in self.new_fixtures + self.fixtures}
        fixtures = self.season.fixtures.exclude(source="") if keys else []
        log.fixtures = [facts_of(one, FIXTURE) for one in fixtures if one.key in keys]
        self._drop_misnamed_teams()
        record = self.record
        record.league, record.season, record.season_name = league, self.season, self.season.name
        record.summary, record.imported_at = plan.summary, self.games.now
        record.log, record.sheet = vars(log), b""
        record.save()
        self._remember_spellings()
        results_changed.send(Game, games=Game.objects.filter(in_season__season=self.season))

    def _take(self, step: Step) -> None:
        held, meeting = step.line.held, _meeting(step)
        if step.do == Do.SCHEDULE:
            self.new_fixtures.append(Fixture(season=self.season, starts_at=step.at, **meeting))
        elif step.do == Do.ADD:
            self._add(step, held.fixture if held else None, held.number if held else 1)
        if not held or step.do == Do.KEEP:
            return
        relabeled = step.source != held.source and bool(step.line.row.score or held.source)
        if step.do == Do.REVISE and held.link:
            self._revise(step, held, self.whole_games[held.link.pk])
        if held.link and (step.do == Do.REVISE or relabeled):
            self.log.old_links.append(facts_of(held.link, LINK))
            self.links.append(_with(held.link, meeting if step.do == Do.REVISE else _label(step)))
        if held.fixture and held.fixture.source and held.number == 1:
            changed = step.do != Do.NOTHING and (
                step.do == Do.MOVE or moved(step.line, held) or other_teams(step.line, held)
            )
            if changed or (relabeled and not held.link):
                self.log.old_fixtures.append(facts_of(held.fixture, FIXTURE))
                move = {"starts_at": step.at, "moves": held.fixture.moves + 1}
                facts = meeting | move if changed else _label(step)
                self.fixtures.append(_with(held.fixture, facts))
        if other_teams(step.line, held):
            self.left_behind |= {entrant.pk for side in held.sides for entrant in side}

    def _add(self, step: Step, fixture: Fixture | None, number: int) -> None:
        assert step.line.result
        game = self.games.start(
            fixture.rules if fixture and fixture.options else self.rules,
            step.line.lineup.seats,
            step.line.result,
            self._reason(step),
            league=self.season.league,
            played_at=step.at,
            dispute_days=self.season.dispute_days,
            **_team_names(step.line.lineup),
        )
        where = {"season": self.season, "fixture": fixture, "number": number}
        self.new_links.append(SeasonGame(game=game, **where, **_meeting(step)))

    def _revise(self, step: Step, held: Held, game: Game) -> None:
        line, reseated = step.line, other_seats(step.line, held)
        was = {"result": game.card.declared and game.card.declared.to_dict()}
        self.log.old_games.append(
            facts_of(game, GAME) | was | ({"seats": held.seats} if reseated else {})
        )
        reason = self._reason(step)
        if moved(line, held):
            reason += f", which moves it from {self.season.league.night_of(game.played_at)}"
            game.played_at = step.at
        if other_teams(line, held):
            reason += OTHER_TEAMS + f". It was {step.was}"
        if other_teams(line, held) or reseated:
            _with(game, _team_names(line.lineup))
        self.games.revise(game, line.result, line.lineup.seats if reseated else None, reason)

    def _reason(self, step: Step) -> str:
        return f"Imported from row {step.line.row.number} of {self.record.file_name}"

    def _save_season(self) -> None:
        season, first_night = self.season, self.plan.first_night
        if not season.pk:
            self.log.made_season, season.first_night = True, first_night
            season.save()
        elif first_night != season.first_night:
            self.log.first_night = [str(season.first_night), str(first_night)]
            Season.objects.filter(pk=season.pk).update(first_night=first_night)

    def _drop_misnamed_teams(self) -> None:
        """Deletes teams made by an earlier sheet's typos, which would stay at 0–0."""
        if self.left_behind:
            logged = self.season.imports.carried_out()
            imported = {
                pk for made in logged.values_list("log__entrants", flat=True) for pk in made
            }
            dropped = Entrant.objects.filter(pk__in=unused(Entrant, self.left_behind & imported))
            self.log.old_entrants = [facts_of(entrant, ENTRANT) for entrant in dropped]
            dropped.delete()
            drop_empty_teams(self.season.league_id)

    def _remember_spellings(self) -> None:
        roster, dropped = self.plan.roster, {facts["pk"] for facts in self.log.old_entrants}
        Spelling.objects.bulk_create(
            Spelling(made_by=self.record, key=key, **{field: names.known[key]})
            for field, names in (("entrant", roster.teams), ("player", roster.players))
            for key in names.learned
            if names.known[key].pk and not (field == "entrant" and names.known[key].pk in dropped)
        )


def _label(step: Step) -> dict[str, Any]:
    return {"source": str(step.source)}


def _meeting(step: Step) -> dict[str, Any]:
    home, away = ([*side, None] for side in step.line.lineup.sides)
    sides = {"home": home[0], "away": away[0], "home_partner": home[1], "away_partner": away[1]}
    return sides | _label(step)


def _team_names(lineup: Lineup) -> dict[str, Any]:
    """A seated side without a team name goes by whoever sat there."""
    return {
        f"team_{n}": side[0].team_name if lineup.seats else " & ".join(one.name for one in side)
        for n, side in enumerate(lineup.sides)
    }


def _with(row: Stored, fields: dict[str, Any]) -> Stored:
    for name, value in fields.items():
        setattr(row, name, value)
    return row
