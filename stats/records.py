"""Six awards, shown as a league's all-time records and for each season."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from django.utils.dateformat import format as format_date

from stats import measures
from stats.boards import (
    Category,
    Contender,
    Score,
    Scores,
    category_for,
    contenders,
    ranked,
    scores_of,
)
from stats.games import FinishedGame, Outing, Subject
from stats.ledger import Ledger
from stats.measures import Stat, Tally

MIN_STREAK = 2
MAX_HOLDERS = 3


class Holder(NamedTuple):
    name: str
    outing: Outing  # the game that set it, or did most toward it
    basis: str = ""
    who: Subject | None = None  # whose breakdown it links to


class Award(NamedTuple):
    title: str
    about: str  # what the value counts
    needs: str
    value: str = ""
    holders: tuple[Holder, ...] = ()
    also_tied: tuple[str, ...] = ()  # the names of the holders who are not shown
    stat_slug: str = ""
    game_label: str = ""  # says why the holder's game is shown
    is_rate: bool = False  # if so, its minimum is shown even when someone holds it


def _streak(one: Contender) -> Score | None:
    wins = one.record.best_streak
    if len(wins) < MIN_STREAK:
        return None
    nights = dict.fromkeys(format_date(win.game.night, "M j") for win in (wins[0], wins[-1]))
    return Score(len(wins), str(len(wins)), " to ".join(nights))


_STREAK = Category("Longest streak", f"{MIN_STREAK} wins in a row", "best-streak", _streak)
_NILS = replace(category_for(measures.ALL_NILS, 1), minimum="a made nil")
_PLAYER_AWARDS: list[tuple[str, str, Category, Stat | None]] = [
    ("Longest streak", "wins in a row", _STREAK, None),
    ("Most nils", "made, blind or not", _NILS, measures.ALL_NILS),
    ("Most accurate bidder", "right on the bid", category_for(measures.EXACT), measures.EXACT),
    ("Biggest sandbagger", "bags per hand", category_for(measures.BAGS), measures.BAGS),
]


def awards(ledger: Ledger, season_id: int | None) -> list[Award]:
    """All the awards. Those that nobody holds come last."""
    games = ledger.games_in(season_id)
    hands = ledger.hands(games)
    teams = (one for one in contenders(ledger, season_id, "team") if one.who.rated_alone)
    categories = [category for _, _, category, _ in _PLAYER_AWARDS]
    entered = [
        scores_of(one, categories) for one in chain(contenders(ledger, season_id, "player"), teams)
    ]
    comeback = Award(
        "Biggest comeback", "points down, and won", "a win from behind, scored hand by hand"
    )
    beating = Award("Worst beating", "points between them", "a game won on points")
    found = [
        _best_game(comeback, games, lambda game: hands[game.pk].comeback),
        _best_game(beating, games, lambda game: game.margin or 0),
        *(_best_player(ledger, season_id, entered, *award) for award in _PLAYER_AWARDS),
    ]
    return sorted(found, key=lambda award: not award.holders)


def _best_game(
    award: Award, games: list[FinishedGame], size: Callable[[FinishedGame], int]
) -> Award:
    best = max(map(size, games), default=0)
    if best <= 0:
        return award
    winners = [game.sides[0] for game in games if size(game) == best]
    return _with_holders(award, f"{best:,}", [Holder(outing.us.name, outing) for outing in winners])


def _best_player(
    ledger: Ledger,
    season_id: int | None,
    entered: list[Scores],
    title: str,
    about: str,
    category: Category,
    stat: Stat | None,
) -> Award:
    """Awards the category's leaders. Partners who earned it together count as one holder."""
    game_label = "Most in a game" if stat else "Last win"
    is_rate = stat is not None and stat.style != "total"
    award = Award(
        title,
        about,
        category.minimum,
        stat_slug=category.stat_slug,
        game_label=game_label,
        is_rate=is_rate,
    )
    firsts = [place for place in ranked(category, entered) if place.rank == 1]
    holders: dict[tuple[int, int, str], Holder] = {}
    for _, who, score in firsts:
        record = ledger.record(who, season_id)
        if stat:
            hands = ledger.hands(one.game for one in record.outings)
            outing = max(record.outings, key=lambda one: Tally([one], hands).read(stat).total)
        else:
            outing = record.best_streak[-1]
        key = outing.game.pk, outing.side, score.basis
        if key in holders and outing.us.pair:
            holders[key] = holders[key]._replace(name=outing.us.pair.name)
        else:
            holders[key] = Holder(who.name, outing, score.basis, who)
    return _with_holders(award, firsts[0].score.value, list(holders.values())) if firsts else award


def _with_holders(award: Award, value: str, holders: list[Holder]) -> Award:
    shown = tuple(holders[:MAX_HOLDERS])
    others = tuple(dict.fromkeys(holder.name for holder in holders[MAX_HOLDERS:]))
    return award._replace(value=value, holders=shown, also_tied=others)
