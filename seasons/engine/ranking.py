"""Puts records in order, and says how each tie was broken.

The first criterion ranks and the rest break ties. Whenever one splits a group, those still tied
start again from the top, as a table of their own.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from seasons.engine.records import Record

CRITERIA = {
    "win_percentage": "Win percentage",
    "wins": "Wins",
    "total_points": "Total points",
    "head_to_head": "Head-to-head",
    "average_margin": "Average margin",
    "points_for": "Points for",
}
DEFAULT_ORDER = ("win_percentage", "head_to_head", "average_margin", "points_for")
# The Record attribute that a criterion reads, where the two names differ.
_RECORD_ATTRIBUTES = {"total_points": "points_for", "head_to_head": "win_percentage"}


@dataclass(frozen=True)
class Place:
    entrant: int
    rank: int | None  # None until they have played the season's minimum
    note: str  # how their tie was broken, or why they have no rank


@dataclass(frozen=True)
class _Split:
    """A criterion that separated a group, with the records that it compared."""

    criterion: str
    records: Mapping[int, Record]
    breaks_a_tie: bool
    skipped_because: str  # why head-to-head, if it came earlier, did not settle it

    def figure(self, entrant: int) -> float:
        figure: float = getattr(
            self.records[entrant], _RECORD_ATTRIBUTES.get(self.criterion, self.criterion)
        )
        return figure


def rank(
    records: Mapping[int, Record],
    names: Mapping[int, str],
    criteria: Sequence[str] = DEFAULT_ORDER,
    min_games: int = 0,
) -> list[Place]:
    """Ranks best first. Those tied on everything share a rank, listed by games behind and name."""
    behind = {one: record.losses - record.wins for one, record in records.items()}
    listed = sorted(
        records, key=lambda one: (behind[one], records[one].losses, names[one].casefold(), one)
    )
    qualified = [entrant for entrant in listed if records[entrant].games >= min_games]
    short = [entrant for entrant in listed if records[entrant].games < min_games]

    places: list[Place] = []
    groups = list(_tied_groups(qualified, records, criteria))
    for index, (above, level) in enumerate(groups):
        below = groups[index + 1][0] if index + 1 < len(groups) else None
        ties = [
            (word, split, groups[index + step][1][0])
            for word, split, step in (("behind", above, -1), ("ahead of", below, 1))
            if split and split.breaks_a_tie
        ]
        shared = len(places) + 1
        for entrant in level:
            played = records[entrant].games  # teams that have not played get no tie-break note
            sentences = _tie_break_notes(entrant, ties, names) if played else []
            if len(level) > 1 and played:
                others = [names[other] for other in level if other != entrant]
                alike = len({records[one].won_lost for one in level}) == 1
                sentences.append(_shared_rank_note(others, alike))
            places.append(Place(entrant, shared, " ".join(sentences)))

    for _, level in _tied_groups(short, records, criteria):
        for entrant in level:
            needed = min_games - records[entrant].games
            note = f"Needs {needed} more game{'s' * (needed > 1)} for a rank."
            places.append(Place(entrant, None, note))
    return places


def _tied_groups(
    group: list[int],
    records: Mapping[int, Record],
    criteria: Sequence[str],
    above: _Split | None = None,
    tied: bool = False,
) -> Iterator[tuple[_Split | None, list[int]]]:
    """Yields each group that is tied on everything, with the split that put it below the last."""
    skipped_because = ""
    for criterion in criteria if len(group) > 1 else ():
        table = records
        if criterion == "head_to_head":
            table = {entrant: records[entrant].against(set(group)) for entrant in group}
            if any(len(set(record.opponents)) < len(group) - 1 for record in table.values()):
                skipped_because = "they have not met" if len(group) == 2 else "not all have met"
                continue
        split = _Split(criterion, table, tied, skipped_because)
        ordered = sorted(group, key=split.figure, reverse=True)
        parts = [list(part) for _, part in groupby(ordered, split.figure)]
        if len(parts) > 1:
            for index, part in enumerate(parts):
                yield from _tied_groups(
                    part, records, criteria, split if index else above, tied=True
                )
            return
        tied = True
        if criterion == "head_to_head":
            skipped_because = "head-to-head is tied"
    if group:
        yield above, group


def _tie_break_notes(
    entrant: int, ties: list[tuple[str, _Split, int]], names: Mapping[int, str]
) -> list[str]:
    """Words the tie-break against each neighbor, in one sentence if one split separated both."""
    sentences = []
    for _, same in groupby(ties, lambda tie: id(tie[1])):
        words, splits, rivals = zip(*same, strict=True)
        split = splits[0]
        where = " and ".join(f"{w} {names[rival]}" for w, rival in zip(words, rivals, strict=True))
        why = CRITERIA[split.criterion].lower()
        if len(rivals) == 1:
            why += f", {_compared_values(split, entrant, rivals[0])}"
        skipped_because = f" ({split.skipped_because})" if split.skipped_because else ""
        sentences.append(f"{where[0].upper()}{where[1:]} on {why}{skipped_because}.")
    return sentences


def _compared_values(split: _Split, entrant: int, rival: int) -> str:
    if split.criterion == "head_to_head":
        among = f" among the {len(split.records)} tied" if len(split.records) > 2 else ""
        return split.records[entrant].won_lost + among
    sign = "+" if split.criterion == "average_margin" else ""
    percent = split.criterion == "win_percentage"
    # As few decimals as show the difference.
    for decimals in range(5):
        spec = f"{sign}z.{decimals}{'%' if percent else 'f'}"
        ours, theirs = (format(split.figure(one), spec) for one in (entrant, rival))
        if ours != theirs:
            break
    ours, theirs = (text if text.strip("+0.") else text.lstrip("+") for text in (ours, theirs))
    return f"{ours} to {theirs}".replace("-", "−")


def _shared_rank_note(others: list[str], same_record: bool) -> str:
    who = " and ".join(others) if len(others) <= 2 else f"{len(others)} others"
    if not same_record:
        return f"Shares the rank with {who}: their records differ, but no tie-break splits them."
    return f"Tied with {who} on everything, so they share the rank."
