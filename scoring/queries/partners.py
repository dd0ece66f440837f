"""Who a phone has played with, and how often any two of them were partners."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from players.roster import name_key
from scoring.models import Game, Keeper, Seat
from scoring.results import Status

GAMES_REMEMBERED = 200
NAMES_OFFERED = 16


class Regulars:
    """The people in the latest games that these phones keep."""

    def __init__(self, phones: Iterable[str]) -> None:
        kept = Keeper.objects.current().filter(phone__in=phones).values("game")
        latest = Game.objects.filter(pk__in=kept).order_by("-pk")[:GAMES_REMEMBERED]
        seats = Seat.objects.filter(game__in=latest).order_by("-game", "number")
        self._spellings: dict[str, str] = {}
        self._active: set[str] = set()
        tables = defaultdict(list)
        rows = seats.values_list("game", "game__status", "player__name", "player__retired")
        for game_id, status, name, retired in rows:
            self._spellings.setdefault(name_key(name), name)
            if not retired:
                self._active.add(name_key(name))
            if status != Status.ABANDONED:
                tables[game_id].append(name_key(name))
        self._together = Counter(
            frozenset(keys[side::2]) for keys in tables.values() for side in (0, 1)
        )

    @property
    def names(self) -> list[str]:
        """The last four first, clockwise, and then by who played last. None who has retired."""
        names = [name for key, name in self._spellings.items() if key in self._active]
        return names[:NAMES_OFFERED]

    @property
    def partnerships(self) -> list[tuple[str, str, int]]:
        """Each two who were partners, with their number of games."""
        spelled = self._spellings
        return [(spelled[a], spelled[b], games) for (a, b), games in self._together.items()]

    def games_as_partners(self, seats: Sequence[str]) -> int:
        keys = [name_key(name) for name in seats]
        return sum(self._together[frozenset(keys[side::2])] for side in (0, 1))


def new_partners(game: Game) -> list[str]:
    """The game's four names, clockwise, in whichever other pairing they have played less."""
    a, b, c, d = game.names
    regulars = Regulars(game.keepers.current().values_list("phone", flat=True))
    return min([a, c, d, b], [a, d, b, c], key=regulars.games_as_partners)
