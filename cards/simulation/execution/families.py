"""The kernel is compiled for a family of rules at a time, so that a run waits only for its own."""

from typing import NamedTuple

from cards.engine import Rules


class Family(NamedTuple):
    """What its games may have. The kernel reads each field as a constant, in capitals."""

    name: str
    crowds: bool = False  # More than two players.
    piles: bool = False  # The pickup `won-pile`.
    orders: bool = False  # The fixed pickups, and so loops.


SHUFFLED = Family("shuffled")  # Two players, who both shuffle what they win.
GENERAL = Family("general", crowds=True, piles=True, orders=True)
FAMILIES = (SHUFFLED, GENERAL)  # The most played first.

# The kernel's source imports these stand-ins. compiling.py gives each function its family's own.
CROWDS = PILES = ORDERS = True


def family_of(rules: Rules) -> Family:
    return SHUFFLED if rules.players == 2 and rules.pickup == "shuffled" else GENERAL
