"""A house's rules: every option, and the presets.

The checks, the form, the rules page and the reference in docs/rules.md all read these fields.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from scoring.engine.hand import BOOKS, MOST_COUNT, MOST_POINTS
from scoring.engine.options import Option, Topic, Unless, option, some
from scoring.engine.refusal import Refusal, quoted, suggestion


def _unless(applies: Callable[["Rules"], object], because: str) -> Unless:
    """Makes an `Unless` whose condition is type-checked against the fields of `Rules`."""
    return Unless(applies, because)


_POINTS, _BOOKS, _COUNT = (0, MOST_POINTS), (0, BOOKS), (0, MOST_COUNT)
_NO_BAGS = _unless(lambda rules: not rules.bag_limit, "bags draw no penalty")
_NO_NIL = _unless(lambda rules: not (rules.nil or rules.blind_nil), "nobody may bid nil")
_NO_BLIND = _unless(
    lambda rules: not (rules.blind_nil or rules.blind_bid_min), "nothing may be bid blind"
)
_NO_TEN_BID = _unless(lambda rules: not rules.ten_bid_made, "a bid of ten wins no flat sum")
_NO_RENEGE_BOOKS = _unless(
    lambda rules: rules.renege in ("set", "game"), "a renege is not paid in books"
)
_RENEGE_LOSES = _unless(lambda rules: rules.renege == "game", "one renege loses the game")


@dataclass(frozen=True)
class Rules:
    # fmt: off
    preset: str = "standard"
    target: int = option(
        500, "Points to win", Topic.END, (1, MOST_POINTS),
        says="The first side to reach {target:point} wins.",
        hint="500, 350, 300 and 250 are common.",
    )
    bidding: str = option("individual", "Who bids", Topic.BIDDING, choices={
        "individual": ("Each player", "Each player bids, and partners’ bids add up to their "
                       "side’s contract."),
        "team": ("Each side", "Partners settle on one bid, which is their side’s contract."),
    })
    board: int = option(
        0, "Board", Topic.BIDDING, _BOOKS,
        says="Board is {board}: no side may bid fewer than {board:book}.",
        off="There is no board: a side may bid as low as it likes.",
        hint="The lowest contract that a side may bid.",
    )
    over_points: int = option(
        1, "Points for an over", Topic.SCORING, (-10, 10),
        says="Each book over the contract is worth {over_points:point}.",
        off="Books over the contract score nothing.",
        hint="For each book over the contract. Some houses play 0, -1 or -10.",
    )
    bag_limit: int = option(
        10, "Bag limit", Topic.BAGS, _COUNT,
        says="Each over is also a bag, and a side is penalized on reaching {bag_limit:bag}.",
        off="Each over is tallied as a bag, but bags never draw a penalty.",
        hint="Bags that draw a penalty.",
    )
    bag_penalty: int = option(
        100, "Bag penalty", Topic.BAGS, _POINTS, unless=_NO_BAGS,
        says="The penalty is {bag_penalty:point} each time.",
        hint="Points lost each time.",
    )
    bag_carry: bool = option(True, "Bags past the limit", Topic.BAGS, unless=_NO_BAGS, choices={
        True: ("Carry over", "Bags past the limit carry over toward the next penalty."),
        False: ("Go back to 0", "After a penalty the bags go back to 0."),
    })
    set_penalty: str = option("bid", "A set loses", Topic.SCORING, choices={
        "bid": ("10 for each book bid", "A side that falls short is set, and loses 10 points "
                "for each book that it bid."),
        "short": ("10 for each book short", "A side that falls short is set, and loses 10 "
                  "points for each book that it is short."),
        "none": ("Nothing", "A side that falls short is set, and its contract scores 0."),
    })
    nil: int = option(
        100, "Nil", Topic.NIL, _POINTS,
        says="A player may bid nil, a promise to take no book. It wins {nil:point} if they take "
        "none, and loses {nil} if they take any.",
        off="There is no ordinary nil bid.",
        hint="Points won or lost.",
    )
    blind_nil: int = option(
        200, "Blind nil", Topic.BLIND, _POINTS,
        says="A blind nil, bid before looking at the cards, wins or loses {blind_nil:point}.",
        off="There is no blind nil.",
        hint="Points won or lost.",
    )
    nil_books: str = option(
        "help_partner", "A failed nil’s books", Topic.NIL, unless=_NO_NIL, choices={
            "help_partner": ("Help the contract", "Books that a nil bidder takes count as the "
                             "side’s, so they help the contract."),
            "bags_only": ("Count only as bags", "Books that a nil bidder takes do not help the "
                          "contract. Each is an over and a bag, even if the side is set."),
            "ignored": ("Count for nothing", "Books that a nil bidder takes count for nothing."),
        },
    )
    double_nil: str = option(
        "separate", "When both partners bid nil", Topic.NIL, unless=_NO_NIL, choices={
            "separate": ("Each stands alone", "Partners may both bid nil, with no contract. Each "
                         "nil stands alone, and its books count as any failed nil’s do."),
            "separate_no_bags": ("Each stands alone, with no bags", "Partners may both bid nil, "
                                 "with no contract. Each nil stands alone, and their books count "
                                 "for nothing."),
            "joint": ("Both win or both lose", "Partners may both bid nil, with no contract. "
                      "Both win or both lose, and their books count for nothing."),
            "barred": ("Not allowed", "Partners may not both bid nil."),
        },
    )
    blind_deficit: int = option(
        100, "Points behind to bid blind", Topic.BLIND, _POINTS, unless=_NO_BLIND,
        says="A side must be at least {blind_deficit:point} behind to bid blind.",
        off="A side may bid blind at any score.",
        hint="Usually 100.",
    )
    blind_bid_min: int = option(
        0, "Lowest blind contract", Topic.BLIND, _BOOKS,
        says="A side may bid a contract of {blind_bid_min} or more before looking at the cards. "
        "Made, it pays 20 a book, plus overs. Set, it costs what any set costs.",
        off="A contract may not be bid blind.",
        hint="Usually 6 or 7, and it pays double.",
    )
    ten_bid_made: int = option(
        0, "A bid of ten wins", Topic.SCORING, _POINTS,
        says="A contract of 10 or more, blind or not, wins a flat {ten_bid_made:point} when "
        "made, with no overs and no bags.",
        off="A contract of 10 or more scores like any other.",
        hint="A flat sum for a contract of 10 or more, usually 200.",
    )
    ten_bid_set: int = option(
        0, "A bid of ten loses", Topic.SCORING, _POINTS, unless=_NO_TEN_BID,
        says="A contract of 10 or more loses {ten_bid_set:point} when set.",
        hint="The flat sum that it loses when set, usually 100.",
    )
    first_hand_bids_itself: bool = option(False, "The first hand", Topic.BIDDING, choices={
        False: ("Is bid like any other", "The first hand is bid like any other."),
        True: ("Bids itself", "The first hand bids itself: nobody bids, and each side scores 10 "
               "a book, with no bags and no set."),
    })
    boston_wins: bool = option(False, "A Boston (all 13 books)", Topic.END, choices={
        False: ("Scores as usual", "Taking all 13 books does not by itself win the game."),
        True: ("Wins the game", "A side that takes all 13 books, a Boston, wins on the spot."),
    })
    set_limit: int = option(
        0, "Sets that lose the game", Topic.END, _COUNT,
        says="A side loses on reaching {set_limit:set}. A failed nil is no set.",
        off="There is no limit on sets in all.",
        hint="In all, usually 2.",
    )
    set_streak_limit: int = option(
        0, "Sets in a row that lose the game", Topic.END, _COUNT,
        says="A side loses on reaching {set_streak_limit:set} in a row.",
        off="There is no limit on sets in a row.",
        hint="Usually 2.",
    )
    floor: int | None = option(
        None, "Losing score", Topic.END, (-MOST_POINTS, MOST_POINTS), optional=True,
        says="A side at or below {floor:point} loses.",
        off="No score is so low that it loses the game.",
        hint="A side at or below it loses, usually -200.",
    )
    hand_limit: int = option(
        0, "Hand limit", Topic.END, _COUNT,
        says="After {hand_limit:hand} the leader wins. Misdeals do not count.",
        off="There is no limit on hands.",
        hint="The leader wins after so many hands.",
    )
    time_limit: int = option(
        0, "Time limit", Topic.END, _COUNT,
        says="After {time_limit:minute} the scorekeeper calls the last hand, and then the "
        "leader wins.",
        off="There is no time limit.",
        hint="Minutes. The scorecard shows the clock.",
    )
    renege: str = option("lose_books", "A side that reneges", Topic.RENEGES, choices={
        "lose_books": ("Loses books", "A side that reneges loses books that it took."),
        "give_books": ("Gives books to the other side", "A side that reneges gives books that it "
                       "took to the other side."),
        "set": ("Is set", "A side that reneges is set, and a side that did not makes its "
                "contract exactly. A hand that bids itself is unchanged."),
        "game": ("Loses the game", "A side that reneges loses the game."),
    })
    renege_books: int = option(
        3, "Books for a renege", Topic.RENEGES, _BOOKS, unless=_NO_RENEGE_BOOKS,
        says="Each renege costs {renege_books:book}, or all that the side has if that is fewer.",
        hint="Lost or given for each renege.",
    )
    deck: str = option("standard", "Deck", Topic.DECK, choices={
        "standard": ("52 cards, ace high", "Play with the usual 52 cards and no jokers."),
        "joker_joker_deuce_deuce": ("Joker-Joker-Deuce-Deuce", "Play Joker-Joker-Deuce-Deuce: "
                                    "add both jokers, and take out the 2♥ and the 2♣. The jokers "
                                    "and the 2♦ are spades for every purpose, the lead included."),
        "joker_joker_deuce": ("Joker-Joker-Deuce", "Play Joker-Joker-Deuce: add both jokers, and "
                              "take out the 2♥ and the 2♦. The jokers are spades for every "
                              "purpose, the lead included."),
        "joker_joker_ace": ("Joker-Joker-Ace", "Play Joker-Joker-Ace: add both jokers, and take "
                            "out the 2♣ and the 2♦. The jokers are spades for every purpose, the "
                            "lead included."),
    })
    renege_limit: int = option(
        0, "Reneges that lose the game", Topic.RENEGES, _COUNT, unless=_RENEGE_LOSES,
        says="A side loses the game on reaching {renege_limit:renege}. That hand is scored first.",
        off="There is no limit on reneges.",
        hint="In all, usually 2.",
    )
    # fmt: on

    @property
    def team_bidding(self) -> bool:
        return self.bidding == "team"

    @property
    def name(self) -> str:
        return PRESET_NAMES[self.preset]

    @property
    def title(self) -> str:
        """The preset's name, with the number of options that the house changed."""
        changed = len(self.differences)
        return f"{self.name} with {some(changed, 'change')}" if changed else self.name

    @property
    def summary(self) -> str:
        parts = [
            "Team bids" if self.team_bidding else "Individual bids",
            self.board and f"board {self.board}",
            "nil" if self.nil else self.blind_nil and "blind nil only",
            not self.bag_limit and "no bag penalty",
            self.set_limit and f"out on {some(self.set_limit, 'set')}",
            self.renege_limit and f"out on {some(self.renege_limit, 'renege')}",
            f"to {self.target}",
            self.hand_limit and f"at most {some(self.hand_limit, 'hand')}",
            self.time_limit and some(self.time_limit, "minute"),
        ]
        return ", ".join(str(part) for part in parts if part)

    @property
    def differences(self) -> list[Option]:
        """The options that this house has changed from its preset."""
        return self.differences_from(PRESETS[self.preset])

    def differences_from(self, other: "Rules") -> list[Option]:
        return [one for one in OPTIONS.values() if one.value(self) != one.value(other)]

    def changes_from(self, before: "Rules") -> list[str]:
        """A line for each option that differs, such as "Points to win: 500 → 350"."""
        return [
            f"{one.label}: {one.shown(before)} → {one.shown(self)}"
            for one in self.differences_from(before)
        ]

    @classmethod
    def from_dict(cls, data: Any) -> "Rules":
        """Reads a preset and its overrides, as a game file gives them. Raises Refusal."""
        if not isinstance(data, dict):
            example = '{"preset": "standard"}'
            raise Refusal(f'"rules" must be an object, such as {example}, not {quoted(data)}.')
        for name, value in data.items():
            if name not in _FILE_KEYS:
                raise Refusal(f"{quoted(name)} is not an option.{suggestion(name, _FILE_KEYS)}")
            _FILE_KEYS[name].check(value)
        return PRESETS[data.get("preset", cls.preset)].but(**data)

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def but(self, **options: Any) -> Self:
        """A copy with these options changed."""
        return replace(self, **options)


OPTIONS: dict[str, Option] = {
    one.name: replace(one.metadata["option"], name=one.name)
    for one in fields(Rules)
    if one.metadata
}

STANDARD = Rules()
BLACK = Rules(
    preset="black", bidding="team", board=4, nil=0, blind_nil=0, deck="joker_joker_deuce_deuce"
)
BLACK_350 = BLACK.but(preset="black_350", target=350)
TOURNAMENT = BLACK_350.but(
    preset="tournament", over_points=0, bag_limit=0, ten_bid_made=200, ten_bid_set=100, set_limit=2
)
PRESETS = {rules.preset: rules for rules in (STANDARD, BLACK, BLACK_350, TOURNAMENT)}
PRESET_NAMES = {
    "standard": "Standard",
    "black": "Black Spades",
    "black_350": "Black Spades to 350",
    "tournament": "Tournament",
}
_PRESET = Option("Preset", Topic.DECK, choices=dict.fromkeys(PRESETS, ("", "")), name="preset")
_FILE_KEYS = {"preset": _PRESET} | OPTIONS
