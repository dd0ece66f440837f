"""Rows that may be about a game or a match that the season has on another date."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date

from transfer.planning.held import Held
from transfer.planning.matching import Line, outcome_of, pair_by_key, teams_of, unmatched
from transfer.planning.steps import described
from transfer.sheets.cells import numbered
from transfer.sheets.dates import spelled
from transfer.sheets.questions import Questions

NEAR_DAYS = 3  # a result this close to a match of the same teams is that match's
SAME_WEEK_DAYS = 6
EARLY_DAYS = 14  # a match may have been played this far ahead of its date
RARE_SCORE = 100  # two teams hardly ever repeat a result with a score this high
MOST_ASKED_APART = 10
MOST_COMPARED = 10  # games on each side of a row's date, so that a long rivalry stays quick
_OPTIONS = {"same": "The same one, on another date", "new": "Another one"}


@dataclass(frozen=True)
class Candidate:
    line: Line
    held: Held
    night: date  # the row's

    @property
    def days(self) -> int:
        """How long after its game the row is dated. Negative if it is before."""
        return min(((self.night - night).days for night in self.held.nights), key=abs)

    @property
    def rare(self) -> bool:
        result = self.line.result
        return bool(result and result.points and max(result.points) >= RARE_SCORE)


class OtherDates:
    """Call `match_corrected`, then `match_scheduled`, and last `ask`."""

    def __init__(self, lines: Sequence[Line], held: Sequence[Held]) -> None:
        self.lines, self.held = lines, held
        _match_but_for_the_year(lines, held)
        self.overlaps = any(line.held for line in lines)  # so it is an earlier sheet, continued
        self.nights = sorted(line.row.night for line in lines if line.row.night)
        self.unsure: list[Candidate] = []

    def match_corrected(self) -> None:
        """Matches a row to a game that is missing from the sheet and differs only in its date."""
        imported = [one for one in self.held if one.source]
        twins = self._candidates(
            self.held,
            lambda line: (line.teams, outcome_of(line.lineup.sides, line.result)),
            lambda one: (teams_of(one.sides), outcome_of(one.sides, one.result)),
            lambda one: bool(one.held.source) or (one.rare and abs(one.days) <= SAME_WEEK_DAYS),
        )
        whole = set(unmatched(self.lines, imported)) <= {twin.held for twin in twins}
        latest = max((max(one.nights) for one in imported), default=date.min)
        for twin in twins:
            early = twin.days <= SAME_WEEK_DAYS
            revisits = twin.night <= latest or (whole and len(twins) > 1)
            to_play = not twin.line.result
            sure = self.overlaps and (whole or (to_play and self._spans(twin)))
            if twin.held.source and (sure or (twin.rare and (self.overlaps or twins[1:] or early))):
                twin.line.held = twin.held
            elif early or twin.rare or self._spans(twin) or (revisits and not to_play):
                self.unsure.append(twin)

    def match_scheduled(self) -> None:
        """Gives a result to a match of the same teams that is still to play around then."""
        to_play = [one for one in self.held if not (one.link or one.protected)]
        found = self._same_teams(to_play, lambda one: one.days >= -EARLY_DAYS or self._spans(one))
        for one in found:
            if abs(one.days) <= NEAR_DAYS:
                one.line.held = one.held
        # A second game on a night that has its match does not reach for another match.
        met = {
            (line.teams, line.row.night) for line in self.lines if line.held and line.held.fixture
        }
        for one in found:
            if (one.line.teams, one.night) in met:
                continue
            if one.held.source and self._spans(one):
                one.line.held = one.held
            else:
                self.unsure.append(one)

    def ask(self, questions: Questions) -> None:
        # A game that left the sheet, as another of the same teams came, may be a double correction.
        played = [one for one in self.held if one.source and one.link and not one.id]
        self.unsure += self._same_teams(played if self.overlaps else [], self._spans)
        unsure = [one for one in self.unsure if not one.line.held]
        rows = numbered([one.line.row.number for one in unsure]) if unsure else ""
        for one in unsure:
            key, text = f"date-{one.line.row.number}", _question(one)
            if unsure[MOST_ASKED_APART:]:
                key, text = "dates", f"{text} Your answer goes for {rows}."
            if questions.ask(key, text, _OPTIONS) == "same":
                one.line.held = one.held

    def _spans(self, one: Candidate) -> bool:
        """Whether the sheet covers the game's date, and so ought to list it."""
        return self.overlaps and self.nights[0] <= min(one.held.nights) <= self.nights[-1]

    def _same_teams(
        self, among: Sequence[Held], fits: Callable[[Candidate], bool]
    ) -> list[Candidate]:
        return self._candidates(
            among,
            lambda line: line.teams if line.result else None,
            lambda one: teams_of(one.sides),
            fits,
        )

    def _candidates(
        self,
        among: Sequence[Held],
        key_of_line: Callable[[Line], Hashable],
        key_of_held: Callable[[Held], Hashable],
        fits: Callable[[Candidate], bool],
    ) -> list[Candidate]:
        """Pairs the rows and games that are left and have the same key, the closest dates first."""
        asked = {one.line for one in self.unsure} | {one.held for one in self.unsure}
        waiting = defaultdict(list)
        for held in sorted(unmatched(self.lines, among), key=_first_night):
            if held not in asked:
                waiting[key_of_held(held)].append(held)
        possible = [
            Candidate(line, held, line.row.night)
            for line in (self.lines if waiting else ())
            if line.row.night and not (line.held or line in asked)
            for held in _around(line.row.night, waiting.get(key_of_line(line), []))
            if not (held.link and line.row.id and held.id) or line.row.id == held.id
        ]
        found = []
        for one in sorted(filter(fits, possible), key=lambda one: abs(one.days)):
            if asked.isdisjoint((one.line, one.held)):
                asked |= {one.line, one.held}
                found.append(one)
        return found


def _match_but_for_the_year(lines: Sequence[Line], held: Sequence[Held]) -> None:
    """Matches rows to the same results from a sheet that had the wrong year, or no dates at all."""

    def of_line(line: Line) -> Hashable:
        return line.row.id, line.teams, outcome_of(line.lineup.sides, line.result)

    def of_held(one: Held) -> Hashable:
        return one.id, teams_of(one.sides), outcome_of(one.sides, one.result)

    dated = [line for line in lines if line.row.night]
    pair_by_key(
        dated,
        [one for one in unmatched(lines, held) if one.source],
        lambda line: (of_line(line), f"{line.row.night:%m-%d}"),
        lambda one: [(of_held(one), f"{night:%m-%d}") for night in one.nights],
    )
    undated = [one for one in unmatched(lines, held) if one.source and not one.source.night]
    pair_by_key(dated, undated, of_line, lambda one: [of_held(one)])


def _first_night(one: Held) -> date:
    return min(one.nights)


def _around(night: date, games: list[Held]) -> list[Held]:
    middle = bisect(games, night, key=_first_night)
    return games[max(middle - MOST_COMPARED, 0) : middle + MOST_COMPARED]


def _question(one: Candidate) -> str:
    line, held = one.line, one.held
    return (
        f"Row {line.row.number} has {described(line.lineup.sides, line.result)} on"
        f" {spelled(one.night)}. The season has {described(held.sides, held.result)} on"
        f" {spelled(max(held.nights))}. Is the row that {'game' if held.link else 'match'}?"
    )
