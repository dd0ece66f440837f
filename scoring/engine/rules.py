"""A house's rules: every option, and the presets."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from scoring.engine.refusal import Refusal


@dataclass(frozen=True)
class Rules:
    preset: str = "standard"
    target: int = 500
    bidding: str = "individual"
    board: int = 0
    over_points: int = 1
    bag_limit: int = 10
    bag_penalty: int = 100
    bag_carry: bool = True
    set_penalty: str = "bid"
    nil: int = 100
    blind_nil: int = 200
    nil_books: str = "help_partner"
    double_nil: str = "separate"
    blind_deficit: int = 100
    blind_bid_min: int = 0
    ten_bid_made: int = 0
    ten_bid_set: int = 0
    first_hand_bids_itself: bool = False
    boston_wins: bool = False
    set_limit: int = 0
    set_streak_limit: int = 0
    floor: int | None = None
    hand_limit: int = 0
    time_limit: int = 0
    renege: str = "lose_books"
    renege_books: int = 3
    deck: str = "standard"

    @property
    def team_bidding(self) -> bool:
        return self.bidding == "team"

    @property
    def name(self) -> str:
        return PRESET_NAMES[self.preset]

    @classmethod
    def from_dict(cls, data: Any) -> "Rules":
        """A preset plus overrides, as a game file gives them."""
        try:
            return replace(PRESETS[data.get("preset", "standard")], **data)
        except (TypeError, KeyError) as error:
            raise Refusal(str(error)) from error

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def but(self, **options: Any) -> Self:
        return replace(self, **options)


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
    "black_350": "People are waiting",
    "tournament": "Tournament",
}
