"""A league night: its games, and a few sentences on them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from common.words import listed, some
from stats.games import FinishedGame, Record, Subject, outings_by_subject
from stats.ledger import Ledger
from stats.measures import ALL_NILS, BOSTONS, SETS
from stats.recaps import CLOSE_MARGIN
from stats.words import bidi_isolated, score

BIG_COMEBACK = 100  # points
MAX_NAMED = 3
_UNBEATEN = ("and may talk until next time", "and will not let you forget it", "with no apologies")
_COMEBACK = ("and will be telling it", "so never count them out", "which calls for a testimony")


class Night(NamedTuple):
    date: date
    games: list[FinishedGame]
    recap: str


def games_by_night(games: Iterable[FinishedGame]) -> dict[date, list[FinishedGame]]:
    nights: dict[date, list[FinishedGame]] = {}
    for game in games:
        nights.setdefault(game.night, []).append(game)
    return nights


def with_recaps(ledger: Ledger, nights: Sequence[tuple[date, list[FinishedGame]]]) -> list[Night]:
    ledger.hands(game for _, games in nights for game in games)  # loads them together
    return [Night(day, games, " ".join(_sentences(ledger, games))) for day, games in nights]


def _sentences(ledger: Ledger, games: list[FinishedGame]) -> Iterator[str]:
    forfeited = {who for night, who in ledger.forfeits if night == games[0].night}
    if len(games) == 1:
        yield f"One game: {_result(games[0])}."
    else:
        yield f"{len(games)} games were played."
        yield from _unbeaten(games, forfeited)
        decided = [game for game in games if (game.margin or 0) > 0]
        if decided:
            widest = max(decided, key=lambda game: game.margin or 0)
            closest = min(decided, key=lambda game: game.margin or 0)
            if (widest.margin or 0) > CLOSE_MARGIN:
                yield f"The loudest win: {_result(widest)}."
            if (closest.margin or 0) <= CLOSE_MARGIN:
                yield f"The closest call: {_result(closest)}."
    hands = ledger.hands(games)
    best = max(games, key=lambda game: hands[game.pk].comeback)
    if hands[best.pk].comeback >= BIG_COMEBACK:
        winner = bidi_isolated(best.sides[0].us.name)
        yield f"{winner} came back from {hands[best.pk].comeback} down, {_pick(_COMEBACK, best)}."
    tally = ledger.tally([side for game in games for side in game.sides])
    counts = {"set": SETS, "made nil": ALL_NILS, "Boston": BOSTONS}
    seen = [some(n, noun) for noun, stat in counts.items() if (n := tally.read(stat).total)]
    if seen:
        yield f"The night saw {listed(seen)}."


def _unbeaten(games: list[FinishedGame], forfeited: set[Subject | None]) -> Iterator[str]:
    """Names the night's unbeaten teams, or a player who won more games than any of them.

    `games` has no forfeits, so it does not give the record of anyone who was part of one.
    """
    runs = [
        (len(outings), kind == "team", kind == "pair", who.name)
        for kind in ("team", "pair", "player")
        for who, outings in outings_by_subject(kind, games).items()
        if Record(outings).wins == len(outings) > 1 and who not in forfeited
    ]
    if runs:
        best = max(runs)[:3]
        names = sorted(bidi_isolated(run[3]) for run in runs if run[:3] == best)
        if len(names) > MAX_NAMED:
            names[MAX_NAMED - 1 :] = [f"{len(names) - MAX_NAMED + 1} others"]
        yield f"{listed(names)} went {best[0]}–0 {_pick(_UNBEATEN, games[0])}."


def _pick(phrases: Sequence[str], game: FinishedGame) -> str:
    """Picks by date, so that a night's recap never changes and differs from last week's."""
    return phrases[game.night.toordinal() % len(phrases)]


def _result(game: FinishedGame) -> str:
    first, second = game.sides
    verb = "tied" if game.winner is None else "beat"
    at = f", {score(first.points or 0, second.points or 0)}" if game.points else ""
    return f"{bidi_isolated(first.us.name)} {verb} {bidi_isolated(second.us.name)}{at}"
