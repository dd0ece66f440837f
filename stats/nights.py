"""A league night: its games, and a few sentences on them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from common.words import listed, some
from stats.figures import ALL_NILS, BOSTONS, SETS
from stats.games import Played, Record, everyones_outings
from stats.ledger import Ledger
from stats.recaps import CLOSE
from stats.words import isolated, score

BIG_COMEBACK = 100  # points
MOST_NAMED = 3
_UNBEATEN = ("and may talk until next time", "and will not let you forget it", "with no apologies")
_COMEBACK = ("and will be telling it", "so never count them out", "which calls for a testimony")


class Night(NamedTuple):
    date: date
    games: list[Played]
    recap: str


def games_by_night(games: Iterable[Played]) -> dict[date, list[Played]]:
    nights: dict[date, list[Played]] = {}
    for game in games:
        nights.setdefault(game.night, []).append(game)
    return nights


def recapped(ledger: Ledger, nights: Sequence[tuple[date, list[Played]]]) -> list[Night]:
    ledger.hands(game for _, games in nights for game in games)  # in one query
    return [Night(day, games, " ".join(_sentences(ledger, games))) for day, games in nights]


def _sentences(ledger: Ledger, games: list[Played]) -> Iterator[str]:
    if len(games) == 1:
        yield f"One game: {_result(games[0])}."
    else:
        yield f"{len(games)} games were settled."
        yield from _unbeaten(games)
        decided = [game for game in games if (game.margin or 0) > 0]
        if decided:
            widest = max(decided, key=lambda game: game.margin or 0)
            closest = min(decided, key=lambda game: game.margin or 0)
            if (widest.margin or 0) > CLOSE:
                yield f"The loudest win: {_result(widest)}."
            if (closest.margin or 0) <= CLOSE:
                yield f"The closest call: {_result(closest)}."
    hands = ledger.hands(games)
    best = max(games, key=lambda game: hands[game.pk].comeback)
    if hands[best.pk].comeback >= BIG_COMEBACK:
        winner = isolated(best.sides[0].us.name)
        yield f"{winner} came back from {hands[best.pk].comeback} down, {_pick(_COMEBACK, best)}."
    tally = ledger.tally([side for game in games for side in game.sides])
    counts = {"set": SETS, "made nil": ALL_NILS, "Boston": BOSTONS}
    seen = [some(n, noun) for noun, figure in counts.items() if (n := tally.read(figure).total)]
    if seen:
        yield f"The night saw {listed(seen)}."


def _unbeaten(games: list[Played]) -> Iterator[str]:
    """Teams, unless a player did better than any of them."""
    runs = [
        (len(outings), kind == "team", kind == "pair", who.name)
        for kind in ("team", "pair", "player")
        for who, outings in everyones_outings(kind, games).items()
        if Record(outings).wins == len(outings) > 1
    ]
    if runs:
        best = max(runs)[:3]
        names = sorted(isolated(run[3]) for run in runs if run[:3] == best)
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
        yield f"{listed(names)} went {best[0]}–0 {_pick(_UNBEATEN, games[0])}."


def _pick(phrases: Sequence[str], game: Played) -> str:
    """By the date, so that a night always reads the same, and not like the week before."""
    return phrases[game.night.toordinal() % len(phrases)]


def _result(game: Played) -> str:
    first, second = game.sides
    deed = "drew with" if game.winner is None else "beat"
    at = f", {score(first.points or 0, second.points or 0)}" if game.points else ""
    return f"{isolated(first.us.name)} {deed} {isolated(second.us.name)}{at}"
