"""Whether a typed deal decides its game, or the order of picking up has a say too."""

from itertools import takewhile

from cards.engine import Game, Setup
from cards.engine.rules import MAX_CARDS, RANDOM_PICKUPS, pickup_of


def depends_on_random_pickup(setup: Setup) -> bool:
    """Whether anyone who picks up at random plays a won card. Until then, all seeds play alike."""
    hands = enumerate(setup.deal())
    unplayed = {s: len(hand) for s, hand in hands if pickup_of(setup.rules, s) in RANDOM_PICKUPS}
    if not unplayed:
        return False
    # Everyone lays a card in each battle, so no dealt card is unplayed after MAX_CARDS battles.
    for flip in takewhile(lambda flip: flip.battle <= MAX_CARDS, Game(setup)):
        unplayed = {seat: left - len(flip.table[-1][seat]) for seat, left in unplayed.items()}
        if min(unplayed.values()) < 0:
            return True
    return False


def chance_note(setup: Setup) -> str:
    """For a typed deal, whose result someone may be comparing with their own program's."""
    if not setup.hands or setup.shuffle_hands or not depends_on_random_pickup(setup):
        return ""
    return (
        "This result may change with the seed: won cards are picked up in random order, and some "
        "are played again. To compare it with another program's, choose a fixed pickup order."
    )
