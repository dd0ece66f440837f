"""Keeps an import undoable after its league's time zone has changed."""

from datetime import datetime
from zoneinfo import ZoneInfo

from players.models import League

_LOGGED_TIMES = {"fixtures": "starts_at", "old_fixtures": "starts_at", "old_games": "played_at"}


def keep_logged_clock_times(league: League, was: ZoneInfo, **kwargs: object) -> None:
    """Receives `time_zone_changed`. An undo compares these times with rows that have moved."""
    for record in league.imports.carried_out().filter(undone_at=None):
        for part, name in _LOGGED_TIMES.items():
            for facts in record.log.get(part, ()):
                moment = datetime.fromtimestamp(facts[name], was)
                facts[name] = moment.replace(tzinfo=league.zone).timestamp()
        record.save(update_fields=["log"])
