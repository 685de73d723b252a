"""The computer's players. Each is a function from a view to a card."""

from bisect import bisect_right
from math import tanh

from cards.engine.card import ACE, KING, Card

from .lookahead import (
    Situation,
    dice_for,
    final_margin,
    guesses,
    situation_of,
    sure_points,
    without,
)
from .records import FACE_DOWN, HAND_SIZE, Opponent, View

SHORT_STACK = 12  # With more cards to come, playouts are too noisy to improve on judgement.
GUESSES = 100
CLEAR_MARGIN = 4  # Winning by more than about this many cards is hardly better.
PLAYOUT_WEIGHT = 30  # The cards of judgement that a sure win is worth, against a draw.

# The weights of a Judgement, in cards. They were tuned by trial, over millions of games.
STRENGTH = 3.7  # Holding a card that beats every unseen card, against one that beats none.
TOP_STRENGTH = 3.6  # More for the very highest cards, since they decide wars.
READY_FOR_WAR = 2.7  # Holding a card that would be sure to win a war.
CHANCE_TO_TIE = 1.8  # Holding the rank that is led, and so the choice of a war.
THROWN_CARD = 2.5  # What the other player is taken to give up with a losing answer.
WAR_DECLARED = 0.44  # The share of a war's cards that a lead loses by letting the other tie it.
CAUTION = 1.1  # How much being ahead counts against a war, and being behind for one.


def recruit(view: View) -> Card:
    """Plays any card."""
    return view.hand[int(dice_for(view).random() * len(view.hand))]


def thrifty(view: View) -> Card:
    """Leads low, or high in a war. Answers with the cheapest winner, or else the lowest card."""
    if view.led is None:
        return view.hand[-1] if view.in_war else view.hand[0]
    winners = [card for card in view.hand if card.value > view.led.value]
    return winners[0] if winners else view.hand[0]


def captain(view: View) -> Card:
    """Is thrifty, but ties on purpose when that leaves a king or an ace to fight the war with."""
    for place, card in enumerate(view.hand):
        if view.led and card.value == view.led.value:
            rest = view.hand[:place] + view.hand[place + 1 :]
            if rest and rest[-1].value >= KING:
                return card
    return thrifty(view)


def general(view: View) -> Card:
    """Counts cards, and looks further ahead as the stacks run down."""
    situation = situation_of(view)
    ranks = sound_ranks(situation)
    best = ranks[0] if len(ranks) == 1 else _best_of(ranks, situation, view)
    return next(card for card in view.hand if card.value == best)


def sound_ranks(situation: Situation) -> list[int]:
    """Where the end can be worked out, only the ranks that make sure of the most."""
    if not situation.knows_other_hand:
        return situation.choices
    sure = {rank: sure_points(situation, rank) for rank in situation.choices}
    return [rank for rank in sure if sure[rank] == max(sure.values())]


def _best_of(ranks: list[int], situation: Situation, view: View) -> int:
    judgement = Judgement(situation)
    scores = {rank: judgement.gain(rank) for rank in ranks}
    if situation.stack <= SHORT_STACK:
        # With the other hand known, only its player's two styles are left to guess at.
        count = 2 if situation.knows_other_hand else GUESSES
        # Every rank meets the same guesses, so that luck cancels out between them.
        for guess in guesses(situation, count, dice_for(view)):
            for rank in ranks:
                outcome = tanh(final_margin(situation, rank, guess) / CLEAR_MARGIN)
                scores[rank] += PLAYOUT_WEIGHT * outcome / count
    return max(ranks, key=scores.__getitem__)


class Judgement:
    """What a card is likely to win or lose in this battle, less what it is worth to keep."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        unseen = situation.unseen
        # The share of the unseen cards that are of each rank or lower.
        self._up_to = [bisect_right(unseen, rank) / len(unseen) for rank in range(ACE + 1)]
        self._pot = situation.stake + 2
        laid = min(FACE_DOWN, max(0, situation.stack - 1))
        self._war_pot = self._pot + 2 * laid + 2

    def gain(self, rank: int) -> float:
        """Only the differences between the cards of one hand mean anything."""
        rest = without(self._situation.hand, rank)
        war_chance = self._war_chance(rest[-1])
        kept = READY_FOR_WAR * war_chance - self._worth(rank)
        if rank not in rest:
            kept -= self._worth_for_a_tie(rank)
        led = self._situation.led
        if led is None:
            return kept + self._lead(rank)
        if rank == led:
            return kept + self._war(war_chance)
        return kept + (self._pot if rank > led else -self._pot)

    def _lead(self, rank: int) -> float:
        """The other player is expected to answer with their cheapest winner, if they have one."""
        gain, unbeaten = 0.0, 1.0
        for answer in range(rank + 1, ACE + 1):
            still_unbeaten = self._holds_none(rank + 1, answer)
            gain += (unbeaten - still_unbeaten) * (self._worth(answer) - self._pot)
            unbeaten = still_unbeaten
        can_tie = 1 - self._holds_none(rank, rank)
        return gain + unbeaten * (self._pot + THROWN_CARD) - can_tie * self._war_pot * WAR_DECLARED

    def _war(self, chance: float) -> float:
        situation = self._situation
        cards_left = 2 * (situation.stack + len(situation.hand))
        return self._war_pot * (2 * chance - 1 - CAUTION * situation.margin / cards_left)

    def _war_chance(self, best: int) -> float:
        """The chance that the other's next hand has no card as good, an equal one counting half."""
        cards = HAND_SIZE if self._situation.stack else len(self._situation.hand) - 1
        return (self._up_to[best - 1] ** cards + self._up_to[best] ** cards) / 2

    def _worth(self, rank: int) -> float:
        beats = (self._up_to[rank - 1] + self._up_to[rank]) / 2
        return STRENGTH * beats + TOP_STRENGTH * beats**4

    def _worth_for_a_tie(self, rank: int) -> float:
        """Low ranks count for more, since they are the ones that get led."""
        in_a_hand = HAND_SIZE * (self._up_to[rank] - self._up_to[rank - 1])
        return CHANCE_TO_TIE * in_a_hand * (1 - self._up_to[rank])

    def _holds_none(self, lowest: int, highest: int) -> float:
        """About the chance that the other hand has no card of these ranks or between them."""
        share = self._up_to[highest] - self._up_to[lowest - 1]
        return (1 - share) ** self._situation.other_hand


OPPONENTS: dict[str, Opponent] = {"recruit": recruit, "captain": captain, "general": general}
