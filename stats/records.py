"""A league's records, and the same six as a season's awards."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from django.utils.dateformat import format as format_date

from stats import figures
from stats.boards import (
    Contender,
    Contest,
    Score,
    Scores,
    contenders,
    contest_of,
    ranked,
    scores_of,
)
from stats.figures import Figure, Tally
from stats.games import Outing, Played, Subject
from stats.ledger import Ledger

MIN_STREAK = 2
MOST_HOLDERS = 3


class Holder(NamedTuple):
    name: str
    outing: Outing  # the game that set it, or did most towards it
    basis: str = ""
    who: Subject | None = None  # whose list shows the working


class Award(NamedTuple):
    title: str
    about: str  # what the value counts
    needs: str
    value: str = ""
    holders: tuple[Holder, ...] = ()
    also_level: int = 0
    behind: str = ""
    game_was: str = ""  # what the holder's game has to do with it
    is_rate: bool = False  # so its minimum matters to its holders too


def _streak(one: Contender) -> Score | None:
    wins = one.record.best_streak
    if len(wins) < MIN_STREAK:
        return None
    nights = dict.fromkeys(format_date(win.game.night, "M j") for win in (wins[0], wins[-1]))
    return Score(len(wins), str(len(wins)), " to ".join(nights))


_STREAK = Contest("Longest streak", f"{MIN_STREAK} wins in a row", "best-streak", _streak)
_NILS = replace(contest_of(figures.ALL_NILS, 1), minimum="a made nil")
_HONOURS: list[tuple[str, str, Contest, Figure | None]] = [
    ("Longest streak", "wins in a row", _STREAK, None),
    ("Most nils", "made, blind or not", _NILS, figures.ALL_NILS),
    ("Most accurate bidder", "right on the bid", contest_of(figures.EXACT), figures.EXACT),
    ("Biggest sandbagger", "bags a hand", contest_of(figures.BAGS), figures.BAGS),
]


def awards(ledger: Ledger, season_id: int | None) -> list[Award]:
    """Those that nobody holds come last."""
    games = ledger.games_in(season_id)
    hands = ledger.hands(games)
    teams = (one for one in contenders(ledger, season_id, "team") if one.who.rated_alone)
    contests = [contest for _, _, contest, _ in _HONOURS]
    entered = [
        scores_of(one, contests) for one in chain(contenders(ledger, season_id, "player"), teams)
    ]
    comeback = Award(
        "Biggest comeback", "points down, and won", "a win from behind, scored hand by hand"
    )
    beating = Award("Worst beating", "points between them", "a game won on points")
    found = [
        _best_game(comeback, games, lambda game: hands[game.pk].comeback),
        _best_game(beating, games, lambda game: game.margin or 0),
        *(_best_player(ledger, season_id, entered, *honour) for honour in _HONOURS),
    ]
    return sorted(found, key=lambda award: not award.holders)


def _best_game(award: Award, games: list[Played], size: Callable[[Played], int]) -> Award:
    best = max(map(size, games), default=0)
    if best <= 0:
        return award
    winners = [game.sides[0] for game in games if size(game) == best]
    return _held(award, f"{best:,}", [Holder(outing.us.name, outing) for outing in winners])


def _best_player(
    ledger: Ledger,
    season_id: int | None,
    entered: list[Scores],
    title: str,
    about: str,
    contest: Contest,
    figure: Figure | None,
) -> Award:
    """Partners who earned it side by side hold it as one."""
    game_was = "Most in a game" if figure else "Last win"
    is_rate = figure is not None and figure.style != "total"
    award = Award(
        title, about, contest.minimum, behind=contest.behind, game_was=game_was, is_rate=is_rate
    )
    firsts = [place for place in ranked(contest, entered) if place.rank == 1]
    holders: dict[tuple[int, int, str], Holder] = {}
    for _, who, score in firsts:
        record = ledger.record(who, season_id)
        if figure:
            hands = ledger.hands(one.game for one in record.outings)
            outing = max(record.outings, key=lambda one: Tally([one], hands).read(figure).total)
        else:
            outing = record.best_streak[-1]
        key = outing.game.pk, outing.side, score.basis
        if key in holders and outing.us.pair:
            holders[key] = holders[key]._replace(name=outing.us.pair.name)
        else:
            holders[key] = Holder(who.name, outing, score.basis, who)
    return _held(award, firsts[0].score.value, list(holders.values())) if firsts else award


def _held(award: Award, value: str, holders: list[Holder]) -> Award:
    shown = tuple(holders[:MOST_HOLDERS])
    return award._replace(value=value, holders=shown, also_level=len(holders) - len(shown))
