"""Who's got next: opening a line, waiting in it, and seating the next game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db.models import F, Max
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from common.keys import new_key
from players.roster import name_key
from scoring.actions.games import locked
from scoring.actions.quick import start_game_after
from scoring.models import Game, Table, WaitingPair
from scoring.queries.tables import Line, game_after, name_keys
from scoring.refusals import Conflict

MOST_PAIRS = 30
MOST_FROM_A_PHONE = 3  # a watcher's own pair, and friends who have no phone
MOST_GAMES = 100


def open_table(game: Game) -> Table:
    if game.league_id:
        raise ValidationError("A league game has no line: the league says who plays next.")
    with locked(game):
        if game.table is None:
            if game_after(game):
                raise Conflict("This game has a rematch. Start the line from there.")
            game.table = Table.objects.create()
            game.save(update_fields=["table"])
        return game.table


def copy_table(game: Game) -> Table | None:
    """A new table with the same line, for a copy of the game that a table is on."""
    if game.table is None or (line := Line(game.table, game)).next_game:
        return None
    table = Table.objects.create(usual_target=game.table.usual_target)
    WaitingPair.objects.bulk_create(
        WaitingPair(table=table, first=p.first, second=p.second, place=p.place, phone_id=p.phone_id)
        for p in line.pairs
    )
    return table


def join_line(
    table: Table, names: Sequence[str], *, phone_id: str | None = None, request_key: str = ""
) -> None:
    """Adds a pair or one player. A watcher passes `phone_id`, which limits how many they add."""
    with _locked_line(table) as line:
        if request_key and table.pairs.filter(request_key=request_key).exists():
            return
        if refusal := _join_refusal(line, names, phone_id):
            raise ValidationError(refusal)
        first, second = [*names, ""][:2]
        last = table.pairs.aggregate(last=Max(Coalesce("place", "removed_from")))["last"]
        table.pairs.create(
            first=first,
            second=second,
            place=(last or 0) + 1,
            phone_id=phone_id,
            request_key=request_key or new_key(),
        )


def leave_line(pair: WaitingPair) -> None:
    with _locked_line(pair.table):
        in_line = WaitingPair.objects.filter(pk=pair.pk).exclude(place=None)
        in_line.update(removed_from=F("place"), place=None)


def put_back(pair: WaitingPair) -> None:
    """Returns a removed pair to the place that it had. A repeat changes nothing."""
    with _locked_line(pair.table) as line:
        pair.refresh_from_db()
        if pair.place is not None:
            return
        if pair.removed_from is None:
            raise Conflict(f"Another game has started since. Add {pair} to the line again.")
        if refusal := _join_refusal(line, pair.names, pair.phone_id):
            raise ValidationError(refusal)
        pair.place, pair.removed_from = pair.removed_from, None
        pair.save(update_fields=["place", "removed_from"])


def move_pair(pair: WaitingPair, *, past: int, up: bool) -> None:
    """Moves a pair just ahead of or behind the pair with id `past`. A repeat changes nothing."""
    with _locked_line(pair.table) as line:
        order = [waiting.pk for waiting in line.pairs]
        if pair.pk == past or not {pair.pk, past} <= set(order):
            raise Conflict("The line changed meanwhile. This is how it stands now.")
        order.remove(pair.pk)
        order.insert(order.index(past) + (0 if up else 1), pair.pk)
        places = [waiting.place for waiting in line.pairs]  # removed pairs' places stay free
        for waiting in line.pairs:
            waiting.place = places[order.index(waiting.pk)]
        WaitingPair.objects.bulk_update(line.pairs, ["place"])


def start_next_game(
    request: HttpRequest, game: Game, lineup_id: str, *, short: bool = False
) -> Game:
    """Starts the table's next game, or returns it if another phone already has."""
    with locked(game):
        line = Line(Table.objects.get(games=game), game)
        if line.next_game:
            return line.next_game
        lineup = next((way for way in line.lineups if way.id == lineup_id), None)
        if lineup is None:
            raise Conflict("The line or the result changed meanwhile. See who plays next now.")
        if line.table.games.count() >= MOST_GAMES:
            raise ValidationError(f"A table holds at most {MOST_GAMES} games. Start a new game.")
        shorter = line.short_target if short else None
        rules = game.card.rules.but(target=shorter or line.usual_target)
        started = start_game_after(request, game, rules, lineup.seats)
        line.table.usual_target = line.usual_target if shorter else None
        line.table.save(update_fields=["usual_target"])
        line.table.pairs.filter(pk__in=[pair.pk for pair in lineup.called]).update(place=None)
        line.table.pairs.exclude(removed_from=None).update(removed_from=None)
        return started


@contextmanager
def _locked_line(table: Table) -> Iterator[Line]:
    """Locks the table and its latest game, and yields the line as it now stands."""
    with locked(Line.of(table).game):
        yield Line.of(table)


def _join_refusal(line: Line, names: Sequence[str], phone_id: str | None) -> str | None:
    if len(name_keys(names)) < len(names):
        return f"You can’t both be {names[0]}. Add an initial."
    waiting = name_keys([name for pair in line.pairs for name in pair.names])
    for name in names:
        if name_key(name) in waiting:
            return f"{name} is in line already. If this is another {name}, add an initial."
        if name_key(name) in name_keys(line.holding):
            return f"{name} is at the table. If this is another {name}, add an initial."
    if len(line.pairs) >= MOST_PAIRS:
        return f"The line is full, at {MOST_PAIRS} pairs. Try again after this game."
    if phone_id and sum(pair.phone_id == phone_id for pair in line.pairs) >= MOST_FROM_A_PHONE:
        return f"This phone has {MOST_FROM_A_PHONE} pairs in line. The scorekeeper can add more."
    return None
