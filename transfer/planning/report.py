"""A plan in words, for the preview and for the command alike."""

from dataclasses import dataclass

from transfer.planning.known_teams import known_as
from transfer.planning.plan import Plan
from transfer.planning.steps import Do, Step
from transfer.sheets.cells import numbered
from transfer.sheets.dates import spelled
from transfer.sheets.headings import Holds
from transfer.sheets.reading import Reading

MOST_NEW = 20  # of the rows that only add; any that change or skip something get more room
MOST_OTHERS = 200


@dataclass(frozen=True)
class Item:
    text: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else self.text


@dataclass(frozen=True)
class Section:
    title: str
    count: int
    items: list[Item]
    more: int = 0
    needs_a_look: bool = False


def report(plan: Plan) -> list[Section]:
    entering = [] if plan.roster.rotating else plan.new_entrants
    matched = list(zip(entering, known_as(plan), strict=False))
    teams = [Item(entrant.name) for entrant, known in matched if not known]
    returning = [
        Item(entrant.name, f"The same team as {known} in {known.season}")
        for entrant, known in matched
        if known
    ]
    players = [Item(player.name) for player in plan.new_players]
    sections = [
        _rows("Games to revise", plan.of(Do.REVISE), MOST_OTHERS),
        _rows("Matches to change", plan.of(Do.MOVE), MOST_OTHERS),
        _rows("Games that stay as they are here", plan.of(Do.KEEP), MOST_OTHERS),
        _rows("Games to add", plan.of(Do.ADD), MOST_NEW),
        _rows("Matches to add", plan.of(Do.SCHEDULE), MOST_NEW),
        Section("Teams from other seasons", len(returning), returning),
        Section("New teams", len(teams), teams[:MOST_OTHERS], len(teams[MOST_OTHERS:])),
        Section("New players", len(players), players),
        _skipped(plan),
    ]
    return [section for section in sections if section.count]


def describe_columns(reading: Reading) -> str:
    return ", ".join(
        f"{column.heading[:40] or number} = {'not used' if what == Holds.NOTHING else what}"
        for number, (column, what) in enumerate(
            zip(reading.columns, reading.holds, strict=False), 1
        )
    )


def _rows(title: str, steps: list[Step], most: int) -> Section:
    items = [_item(step) for step in steps[:most]]
    return Section(title, len(steps), items, len(steps[most:]), most == MOST_OTHERS)


def _item(step: Step) -> Item:
    row = step.line.row
    detail = f"Row {row.number}" + (f", {spelled(row.night)}" if row.night else "")
    if step.do == Do.KEEP:
        return Item(step.was, f"{detail}, says {step.now}. {step.why}")
    return Item(step.now, f"{detail}. Was {step.was}" if step.was else detail)


def _skipped(plan: Plan) -> Section:
    groups = {"Already here": [step.line.row.number for step in plan.of(Do.NOTHING)]}
    groups |= plan.reading.left_out
    items = [Item(why, numbered(rows).capitalize()) for why, rows in groups.items() if rows]
    bad = [Item(cause, f"Row {number}") for number, cause in plan.reading.bad.items()]
    bad = bad if plan.answers.skip_bad_rows else []
    count = sum(map(len, groups.values())) + len(bad)
    return Section("Rows skipped", count, items + bad[:MOST_OTHERS], len(bad[MOST_OTHERS:]))
