"""One league with a game in play, and one phone for each role."""

from dataclasses import dataclass, field
from typing import Any

from django.test import Client

from tests import kit

WATCHER = "watcher"  # has the address and nothing else
OUTSIDER = "outsider"  # plays in, and organises, another league
MEMBER = "member"  # Eve: in the league, not in the game
SEATED = "seated"  # Bea: in the game, on side 1
KEEPER = "keeper"  # Ann: in the game, on side 0, with the pad
ORGANISER = "organiser"  # Olga, who does not play

MEMBERS = {MEMBER, SEATED, KEEPER, ORGANISER}
EVERYONE = MEMBERS | {WATCHER, OUTSIDER}


class World:
    def __init__(self):
        self.league = kit.make_league()
        self.season = kit.make_season(self.league)
        self.home = kit.make_entrant(self.season, players=["Ann", "Cal"])
        self.away = kit.make_entrant(self.season, players=["Bea", "Dee"])
        ann, bea, eve = kit.players_of(self.league, "Ann", "Bea", "Eve")
        other = kit.make_league("Another league", names=["Zed"])
        self.phones = {
            WATCHER: Client(),
            OUTSIDER: kit.phone_of(other.players.get()),
            MEMBER: kit.phone_of(eve),
            SEATED: kit.phone_of(bea),
            KEEPER: kit.phone_of(ann),
            ORGANISER: kit.organiser_of(self.league),
        }
        self.phones[OUTSIDER].cookies["sessionid"] = kit.organiser_of(other).cookies["sessionid"]
        self.game = kit.season_game(self.home, self.away)
        keeper = kit.keeper_of(self.game, self.phones[KEEPER])
        kit.play(self.game, kit.hand([4, 3, 3, 2], 8), by=keeper.actor)
        self.hand = self.game.card.last_key


@dataclass
class Route:
    """`address` takes the World, makes whatever else the route needs, and gives its arguments."""

    name: str
    address: Any
    allowed: set[str]
    methods: tuple[str, ...] = ("get",)
    data: dict = field(default_factory=dict)
    private: bool = True  # a closed league hides it from outsiders
    quick: bool = False  # about a quick game, whose address makes anyone a watcher


def nothing(world):
    return []


def league(world):
    return [world.league.key]


def season(world):
    return [world.league.key, world.season.pk]


def game(world):
    return [world.game.key]


def hand(world):
    return [world.game.key, world.hand]
