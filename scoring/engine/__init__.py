"""The scorer: rules and hands in, an explained score sheet out. No Django and no clock.

Seats are 0 to 3, clockwise. Side 0 is seats 0 and 2, side 1 is seats 1 and 3. A book is a trick.
"""

from scoring.engine.checks import blind_refusal, check_bids
from scoring.engine.hand import BLIND_NIL, BOOKS, NIL, SIDES, Bid, Hand, Pair
from scoring.engine.outlook import needs
from scoring.engine.refusal import Refusal
from scoring.engine.replay import Row, Sheet, refusals, replay
from scoring.engine.rules import OPTIONS, PRESETS, STANDARD, Rules
from scoring.engine.side import Line, SideScore

__all__ = [
    "BLIND_NIL",
    "BOOKS",
    "NIL",
    "OPTIONS",
    "PRESETS",
    "SIDES",
    "STANDARD",
    "Bid",
    "Hand",
    "Line",
    "Pair",
    "Refusal",
    "Row",
    "Rules",
    "Sheet",
    "SideScore",
    "blind_refusal",
    "check_bids",
    "needs",
    "refusals",
    "replay",
]
