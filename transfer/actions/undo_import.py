"""Undoing an import. Whatever people have done since stays, with all that it rests on."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.batch import Batch, delete_rows, large_transaction
from players.access import Actor
from players.models import Player
from scoring.models import Dispute, Game, Revision
from scoring.queries.cards import with_cards
from scoring.results import Result
from seasons.actions.consequences import advance_all
from seasons.actions.lasting_teams import tie_entrants
from seasons.models import Entrant, Fixture, Season
from transfer.actions.bulk_games import MARK, BulkGames
from transfer.actions.import_log import (
    FIXTURE,
    GAME,
    LINK,
    SIDES,
    Facts,
    Log,
    facts_of,
    lock,
    restore,
    unused,
)
from transfer.models import Import
from transfer.planning.plan import counted
from transfer.queries.imports import active_imports


def undo_import(record: Import, *, by: Actor) -> str:
    """Undoes an import and returns a summary. Undoing it again does nothing."""
    league = record.league
    league.refresh_from_db()
    record.refresh_from_db(fields=["season", "undone_at", "log"])
    if record.undone_at:
        return "That import has been undone."
    season = record.season
    if not season or active_imports(season).first() != record:
        raise ValidationError("Only a season's latest import can be undone. Undo that one first.")
    if season.closed_at:
        raise ValidationError(f"{season} is closed. Reopen it first.")
    undoing = _Undoing(record, season, by)
    with large_transaction():
        lock(league)
        undoing.write()
        # Not by signal, because the games that would name the season may all be gone.
        advance_all(league.seasons.filter(pk=season.pk))
        record.spellings.all().delete()
        Import.objects.filter(pk=record.pk).update(undone_at=timezone.now())
    kept = counted(len(undoing.kept), "game", "disputed or corrected since")
    return f"The import of {record.file_name} is undone." + (f" Kept: {kept}." if kept else "")


class _Undoing:
    def __init__(self, record: Import, season: Season, by: Actor) -> None:
        self.season, self.log = season, Log(**record.log)
        self.entrants = set(season.entrants.values_list("pk", flat=True))
        self.entrants |= {facts["pk"] for facts in self.log.old_entrants}
        since = {"game__league": record.league_id, "created_at__gt": record.imported_at}
        by_people = Revision.objects.filter(**since).exclude(request_key__startswith=MARK)
        touched = {
            *by_people.values_list("game", flat=True),
            *Dispute.objects.filter(**since).values_list("game", flat=True),
            *(facts["pk"] for facts in self.log.old_links if not self._can_restore(facts)),
        }
        self.kept = touched & {*self.log.games, *(facts["pk"] for facts in self.log.old_games)}
        self.games = BulkGames(by)
        self._restore_games(f"The import of {record.file_name} was undone")
        old_links = {facts["pk"]: facts for facts in self.log.old_links}
        links = list(season.games.filter(pk__in=old_links.keys() - touched))
        for link in links:
            restore(link, old_links[link.pk], LINK)
        self.batches = [Batch(links, update=_fields(LINK)), self._restore_matches(touched)]

    def write(self) -> None:
        log, season = self.log, self.season
        players = set(season.league.roster.values_list("pk", flat=True))
        for facts in log.old_entrants:
            gone = [name for name in ("first_id", "second_id") if facts[name] not in players]
            Entrant.objects.create(**facts | dict.fromkeys(gone))
        self.games.write(season.league_id)
        for batch in self.batches:
            batch.write()
        delete_rows(Game, set(log.games) - self.kept)
        delete_rows(Fixture, unused(Fixture, self.made_fixtures))
        Entrant.objects.filter(pk__in=unused(Entrant, log.entrants)).delete()
        tie_entrants(season.league_id)  # those put back; it also drops teams left with no season
        # Revisions name players by id, so any that a remaining history might name are kept.
        if not (self.kept or any("seats" in facts for facts in log.old_games)):
            Player.objects.filter(pk__in=unused(Player, set(log.players) & players)).delete()
        if log.first_night and not self.kept:
            before, after = log.first_night
            Season.objects.filter(pk=season.pk, first_night=after).update(first_night=before)
        if log.made_season:
            Season.objects.filter(pk__in=unused(Season, [season.pk])).delete()

    def _can_restore(self, facts: Facts) -> bool:
        return all(facts[side] in self.entrants for side in SIDES if facts[side])

    def _restore_games(self, reason: str) -> None:
        old = {facts["pk"]: facts for facts in self.log.old_games if facts["pk"] not in self.kept}
        players = self.season.league.players.in_bulk()
        for game in with_cards(Game.objects.filter(pk__in=old)):
            facts, seats = old[game.pk], None
            if "seats" in facts:
                seats = [players[players[n].merged_into_id or n] for n in facts["seats"]]
            restore(game, facts, GAME)
            result = facts["result"] and Result.from_dict(facts["result"])
            self.games.revise(game, result, seats, reason)
        self.games.prepare()

    def _restore_matches(self, touched: set[int]) -> Batch:
        """Restores the unplayed matches that are still as the import left them."""
        left = {facts["pk"]: facts for facts in self.log.fixtures}
        old = {facts["pk"]: facts for facts in self.log.old_fixtures}
        played = self.season.games.filter(pk__in=touched).values_list("fixture", flat=True)
        fixtures = self.season.fixtures.filter(pk__in=left.keys() - set(played))
        as_left = [one for one in fixtures if facts_of(one, FIXTURE) == left[one.pk]]
        self.made_fixtures = [one.pk for one in as_left if one.pk not in old]
        changed = [one for one in as_left if one.pk in old and self._can_restore(old[one.pk])]
        for fixture in changed:
            restore(fixture, old[fixture.pk], FIXTURE)
            fixture.moves += 1
        return Batch(changed, update=[*_fields(FIXTURE), "moves"])


def _fields(names: tuple[str, ...]) -> list[str]:
    return [name.removesuffix("_id") for name in names]
