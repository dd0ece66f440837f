"""Importing a whole league from its file, and deleting one."""

from collections.abc import Iterator
from contextlib import suppress

from django.db import DatabaseError, IntegrityError
from django.utils import timezone

from common.keys import derived_key
from players.models import League, User
from scoring.models import Seat
from transfer.actions.deleting import hide, remove
from transfer.actions.turns import HiddenLeague, TakenOver
from transfer.league_file.format import Damaged
from transfer.league_file.game_checks import rebuild_games
from transfer.league_file.league_checks import check_league
from transfer.league_file.reading import Contents, checksum_of, read_contents
from transfer.league_file.saving import publish, save_games, save_league
from transfer.league_file.staging import StagedFile, staged


def import_league(content: bytes, user: User, *, request_key: str) -> League:
    """A new league that `user` runs, once for each request. Nobody sees it until it is whole."""
    with staged(content) as file:
        contents = read_contents(file.league_rows())
        check_league(contents)
        games = _checked_games(file, contents)
        if checksum_of(file) != file.stated_checksum:
            for _ in games:  # a fault in one row says more than the checksum can
                pass
            raise Damaged("This file was changed after it was exported")
        key = derived_key("league file", user.pk, request_key, file.stated_checksum)
        repeat = League.objects.filter(key=key, hidden_at=None)
        try:
            return repeat.first() or _save(contents, games, key, user)
        except IntegrityError:
            if done := repeat.first():  # the first of two taps finished meanwhile
                return done
            raise Damaged("This file lists something twice that a league has only once") from None


def delete_league(league: League) -> None:
    """Its organizers keep their accounts, and a game that was brought in is a quick game again."""
    with suppress(TakenOver):  # by a second tap, which finishes it
        hide(hidden := HiddenLeague(league))
        remove(hidden)


def _checked_games(file: StagedFile, league: Contents) -> Iterator[tuple[Contents, list[Seat]]]:
    for rows in file.game_rows():
        contents = read_contents(rows, league)
        check_league(contents)
        yield contents, rebuild_games(contents)


def _save(
    contents: Contents, games: Iterator[tuple[Contents, list[Seat]]], key: str, user: User
) -> League:
    league = contents.league
    league.hidden_at = timezone.now()
    league.save()
    hidden = HiddenLeague(league)
    try:
        save_league(hidden, contents)
        for batch, seats in games:
            save_games(hidden, batch, seats)
        publish(hidden, key, user)
    except Exception:
        with suppress(DatabaseError, TakenOver):  # then `remove_abandoned` does it later
            remove(hidden)
        raise
    league.refresh_from_db()
    return league
