"""Importing a whole league from its file, and deleting one."""

from django.db import IntegrityError, transaction

from common.keys import derived_key
from players.live import touch_league
from players.models import League, User
from scoring.actions.moving import make_quick_again
from transfer.league_file.format import Damaged
from transfer.league_file.game_checks import rebuild_games
from transfer.league_file.league_checks import check_league
from transfer.league_file.reading import read_contents
from transfer.league_file.saving import save_contents


def import_league(content: bytes, user: User, *, request_key: str) -> League:
    """A new league that `user` runs, once for each request. All is checked before any write."""
    contents = read_contents(content)
    check_league(contents)
    seats = rebuild_games(contents)
    if str(contents.checksum) != contents.stated_checksum:
        raise Damaged("This file was changed after it was exported")
    league = contents.league
    league.key = derived_key("league file", user.pk, request_key, contents.stated_checksum)
    try:
        save_contents(contents, seats, user)
    except IntegrityError:
        if done := League.objects.filter(key=league.key).first():
            return done
        raise Damaged("This file lists something twice that a league has only once") from None
    return league


@transaction.atomic
def delete_league(league: League) -> None:
    """Its organizers keep their accounts, and a game that was brought in is a quick game again."""
    touch_league(league.pk)  # waits for writers, and wakes open pages
    for game in league.games.exclude(brought_at=None):
        make_quick_again(game)
    League.objects.filter(pk=league.pk).delete()
