"""Says in a sentence what a team needs to make the playoffs. It claims only what is certain."""

from collections.abc import Callable, Iterator, Mapping

from common.words import agree
from seasons.engine.clinching import Given, is_in, is_out
from seasons.engine.race import BY_WINS, Race

_NUMBERS = ("one", "two", "three", "four", "five", "six")  # of losses asked of a rival


def what_it_needs(race: Race, team: int, names: Mapping[int, str]) -> str:
    left = len(race.games_of[team])
    if is_in(race, team, {}):
        return "You’ve clinched a playoff spot."
    if is_out(race, team, {}):
        return "You’re out of the playoff race."
    if not race.games:
        return "You’re tied for the last spot, so an organizer picks."
    if race.criteria[0] not in BY_WINS:
        return "You’re still in it, and it comes down to points."
    if enough := _fewest(left, lambda wins: is_in(race, team, {team: (wins, left)})):
        return f"{_win(enough, left).capitalize()} and you’re in."

    needed = _fewest(left, lambda wins: not is_out(race, team, {team: (0, wins)}), start=0)
    winning_out = {team: (left, left)}
    if needed == left:
        for rival, losses, _, falls_short in reversed(list(_help(race, team))):
            if is_out(race, team, {**winning_out, **falls_short}):
                ours = f" to {_win(left, left)}, and" if left else ""
                return f"You need{ours} {names[rival]} to lose {losses}."
    for rival, losses, loses, _ in _help(race, team):
        if is_in(race, team, {**winning_out, **loses}):
            ours = f"{_win(left, left).capitalize()}, and you’re" if left else "You’re"
            verb = agree(names[rival], "loses", "lose")
            return f"{ours} in if {names[rival]} {verb} {losses}."
    if not left:
        return "You’ve played all your games, so it’s up to the other tables."
    if needed == left:
        return f"You need to {_win(left, left)}, and even that may not be enough."
    if needed:
        return f"You need to {_win(needed, left)}, and even winning out may not be enough."
    return f"You’re still in it, but even if you {_win(left, left)} you may need help."


def _fewest(left: int, is_enough: Callable[[int], bool], start: int = 1) -> int | None:
    return next(filter(is_enough, range(start, left + 1)), None)


def _win(wins: int, left: int) -> str:
    if left == 1:
        return "win your last game"
    return "win out" if wins == left else f"win {wins} of your last {left}"


def _help(race: Race, team: int) -> Iterator[tuple[int, str, Given, Given]]:
    """Each rival's losses that could help a team that wins out, the fewest first.

    Yields the rival, the losses in words, and the rival's wins if it loses so many, and if not.
    """
    for count, word in enumerate(_NUMBERS, 1):
        for rival in sorted(race.contenders - {team}):
            meetings = race.meetings_left[team, rival]
            others = len(race.games_of[rival]) - meetings
            if count <= others:
                words = f"{word} other game{'s' * (count > 1)}" if meetings else word
                most = others - count
                yield rival, words, {rival: (0, most)}, {rival: (most + 1, others)}
