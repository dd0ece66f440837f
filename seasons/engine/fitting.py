"""Fits a season into so many rounds on so many tables."""

from collections import Counter
from collections.abc import Sequence

from seasons.engine.mixing import pair
from seasons.engine.rotation import draw, full_length, rotation
from seasons.engine.round_robin import Round, by_division, round_robin

Match = tuple[int, ...]


def fit_teams(
    divisions: Sequence[Sequence[int]],
    meetings: int = 1,
    rounds: int | None = None,
    tables: int | None = None,
) -> list[Round]:
    """Schedules fixed pairs. With `rounds`, round robins repeat or stop short to fill them."""
    room = sum(len(teams) // 2 for teams in divisions)
    if not rounds and (tables or room) >= room:
        return by_division(divisions, meetings)
    queues = [_Queue(teams, None if rounds else meetings) for teams in divisions]
    schedule: list[list[Match]] = []
    while len(schedule) < rounds if rounds else any(queue.matches for queue in queues):
        schedule.append(_next_round(queues, tables or room))
    if rounds:
        for teams in divisions:
            _even_out(schedule, teams)
    everyone = {team for teams in divisions for team in teams}
    return [Round(tuple(one), tuple(sorted(everyone.difference(*one)))) for one in schedule]


def fit_players(
    players: Sequence[int], rounds: int | None = None, tables: int | None = None
) -> list[Round]:
    """Schedules rotating partners. With too few tables, players take turns to sit out."""
    if not tables or tables >= len(players) // 4:
        return rotation(players, rounds)
    schedule: list[Round] = []
    for _ in range(rounds or full_length(len(players))):
        schedule.append(draw(players, schedule, tables=tables))
    return schedule


class _Queue:
    """A division's matches in round-robin order. Without `meetings` it never runs out."""

    def __init__(self, teams: Sequence[int], meetings: int | None) -> None:
        self.teams, self.taken = teams, 0
        legs = [table for one in round_robin(teams, meetings or 2) for table in one.tables]
        self.matches, self.refill = legs.copy(), [] if meetings else legs

    def take(self, busy: set[int]) -> Match | None:
        if len(self.matches) < len(self.refill):
            self.matches += self.refill
        match = next((match for match in self.matches if busy.isdisjoint(match)), None)
        if match:
            self.matches.remove(match)
            self.taken += 1
        return match


def _next_round(queues: Sequence[_Queue], tables: int) -> list[Match]:
    """Gives each table to the division whose teams have played least."""
    waiting, busy, matches = list(queues), set[int](), list[Match]()
    while waiting and len(matches) < tables:
        queue = min(waiting, key=lambda one: (one.taken + 0.5) / len(one.teams))
        if match := queue.take(busy):
            matches.append(match)
            busy.update(match)
        else:
            waiting.remove(queue)
    return matches


def _even_out(schedule: list[list[Match]], teams: Sequence[int]) -> None:
    """Hands games from the busiest teams to the idlest, until they differ by one at most."""
    while True:
        games = Counter(team for one in schedule for match in one for team in match)
        idlest = min(teams, key=games.__getitem__)
        busier = {team for team in teams if games[team] > games[idlest] + 1}
        if not busier:
            return
        met = Counter(pair(*match) for one in schedule for match in one)
        # The handover that repeats the fewest meetings, and of those the latest.
        *_, number, table, giver = max(
            (met[pair(*match)] - met[pair(idlest, other)], number, table, giver)
            for number, one in enumerate(schedule)
            if not any(idlest in match for match in one)
            for table, match in enumerate(one)
            for giver, other in (match, match[::-1])
            if giver in busier
        )
        match = schedule[number][table]
        schedule[number][table] = tuple(idlest if team == giver else team for team in match)
