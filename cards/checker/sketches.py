"""The test deals in outline, and how an outline becomes a whole deck.

In an outline, a digit is a rank counted from the lowest, which is 0. T is a ten, A an ace, H the
highest rank and J a joker. A - is a weak card and a + a stronger one. The winner of a war lays the
weak ones face down, so a program that turns up the wrong card gets the wrong winner.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from cards.engine import Card, Rules
from cards.engine.card import ACE, JOKER, Hand
from cards.engine.rules import cards_dealt, full_war, new_cards, rank

Hands = tuple[Hand, ...]


class Sketch(NamedTuple):
    tests: str
    few: str  # The whole hand of the player with few cards.
    many: str  # The top of the other hand, which goes on with the rest of the deck.
    seat: int = 0  # Of the player with few cards.
    counts_cards: bool = False
    third: str = ""  # A third player's hand. Otherwise further players get one weak card.

    def without_counting(self) -> "Sketch":
        """The rest of the deck goes to the winner, for when too few high cards would be left."""
        if not self.counts_cards:
            return self
        return self._replace(few=self.many, many=self.few, seat=1 - self.seat)


def sketches(rules: Rules) -> Iterator[Sketch]:
    """The simplest come first, so that the first deal to fail is the easiest to follow."""
    down, again = rules.face_down, full_war(rules, wars_so_far=1) - 1
    weak, strong, weak_again, strong_again = "-" * down, "+" * down, "-" * again, "+" * again
    tie, other_tie = f"1{weak}2{weak_again}", f"1{strong}2{strong_again}"

    yield Sketch("The higher card takes the battle.", "1", "2")
    yield from _for_each_player("a plain battle", "1", "0")
    if not rules.goal and not rules.max_battles:
        for seat in (0, 1):
            # The won cards all meet one rank, which lies between the winner's and the loser's.
            tests = f"Player {seat + 1} plays the cards that they won, and only one wins again."
            yield Sketch(tests, "2", "0" + "1" * rules.players, seat)
    yield Sketch("Won cards go under the stack.", "13", "02")
    yield Sketch("An ace meets a low card.", "1", "A")
    yield Sketch("A ten meets a lower card.", "1", "T")
    yield Sketch("The highest rank meets the lowest.", "0", "H")
    ladder = "0123456789abc"[: len(_values(rules))]
    yield Sketch("Each rank beats the one below it.", ladder[:-1], ladder[1:])
    tests = "A war takes the right number of face-down cards."
    yield Sketch(tests, "1333344", "1222200")
    yield from _for_each_player("a war", f"1{weak}32", f"1{strong}20")
    tests = "A player with exactly enough cards for a war is not short."
    yield Sketch(tests, f"1{weak}3", f"1{strong}2")
    yield Sketch("Player 2 has exactly enough cards for a war.", f"1{weak}3", f"1{strong}2", seat=1)
    two_wars = f"1{weak}32{weak}4", f"1{strong}22{strong}3"
    yield from _for_each_player("two wars, one after the other", *two_wars)
    yield from _for_each_player("a double war", f"{tie}4", f"{other_tie}3")
    yield Sketch(
        "One battle has three wars.", f"{other_tie}3{strong_again}4", f"{tie}3{weak_again}5"
    )
    for seat in (0, 1):
        player = f"Player {seat + 1}"
        if down:
            tests = f"{player} is short of cards for a war."
            # Left with one card, and then with two, to tell a house rule from a miscount by one.
            few = "1-2" if seat == 1 and down > 1 else "12"
            yield Sketch(tests, few, f"13{weak[1:]}0", seat)
        tests = f"{player} has no card left when the tie comes."
        yield Sketch(tests, "2", f"2{weak}1", seat)
    yield Sketch("A player has no card left when a war ties again.", f"1{strong}2", f"{tie}3")
    yield from _wars_with_won_cards(rules)
    yield from _counting_three_wars(rules, f"{tie}3", f"{other_tie}3{strong_again}4", weak_again)
    if rules.jokers:
        yield Sketch("Two jokers tie.", f"J{strong}1", f"J{weak}2")
        yield Sketch("A joker beats the highest rank and the lowest.", "H0", "JJ")
    if rules.players > 2:
        yield Sketch("A tie below the best card means nothing.", "1", "2", third="1")
        war = f"1{weak}2"
        yield Sketch("Three who tie all fight the war.", war, f"1{weak}3", third=war)


def _for_each_player(what: str, winner: str, loser: str) -> Iterator[Sketch]:
    for seat in (0, 1):
        tests = f"Player {seat + 1} takes all the cards of {what}."
        yield Sketch(tests, winner, loser, seat, counts_cards=True)


def _wars_with_won_cards(rules: Rules) -> Iterator[Sketch]:
    """The war takes every won card, and whichever comes last wins it."""
    needed = rules.face_down + 1 - (rules.players - 2)  # Further players' cards are won too.
    for seat, wins in enumerate((needed // 2, 1)):
        if 0 < 2 * wins <= needed:
            tests = f"Player {seat + 1} fights a war with cards that they won."
            few = "4" * wins + "2" + "-" * (needed - 2 * wins)
            yield Sketch(tests, few, "3" * wins + "2" + "-" * rules.face_down + "1", seat)


def _counting_three_wars(rules: Rules, ties: str, loser: str, down: str) -> Iterator[Sketch]:
    """Each won card must then meet a higher one, so the table must be under half of the deck."""
    tests = "Player 1 takes all the cards of three wars"
    if 2 * len(loser) < cards_dealt(rules) // 2:
        yield Sketch(f"{tests}.", f"{ties}{down}5", loser, counts_cards=True)
    elif rules.short not in ("lose", "draw"):
        tests += " with their last card."
        yield Sketch(tests, f"{ties}5", loser, counts_cards=True)


def drawn(sketch: Sketch, rules: Rules, opening: int, luck: Random | None) -> Hands | None:
    """Real cards for a sketch, after some opening battles. None if the deck has too few."""
    deck = lowest_first(rules, luck)
    further = [sketch.third or "_", "_"][: rules.players - 2]
    try:
        few, many, *others = _take_cards([sketch.few, sketch.many, *further], deck, rules)
        on_table = few if sketch.many in ("A", "T") else few + many
        best = max(rank(rules, card) for card in on_table)
        for _ in range(0 if others else opening):
            few.insert(0, deck.pop(0))
            many.insert(0, _take_above(rank(rules, few[0]), deck, rules))
    except (StopIteration, KeyError):
        return None
    # The cards that beat all those come first, with aces and tens as late as can be: a mistake
    # about their rank then spoils few other deals.
    deck.sort(key=lambda card: card.value in (10, ACE))
    many += sorted(deck, key=lambda card: rank(rules, card) <= best)
    left_over = len(new_cards(rules)) - cards_dealt(rules)
    hands = [many[: len(many) - left_over], *others]
    hands.insert(sketch.seat, few)
    return tuple(map(tuple, hands))


def _take_cards(outlines: list[str], deck: list[Card], rules: Rules) -> list[list[Card]]:
    values = _values(rules)
    named = {f"{place:x}": value for place, value in enumerate(values)}
    named |= {"T": 10, "A": ACE, "H": values[-1], "J": JOKER}
    places = [
        (seat, at, mark) for seat, hand in enumerate(outlines) for at, mark in enumerate(hand)
    ]
    cards, best_weak = {}, 0
    # The named ranks choose first, then further players, then the weak and the stronger cards.
    for seat, at, mark in sorted(places, key=lambda place: "_-+".find(place[2])):
        if mark == "+":
            card = _take_above(best_weak, deck, rules)
        elif mark in "_-":
            card = _take_above(0, deck, rules)
            best_weak = rank(rules, card)
        else:
            card = next(card for card in deck if card.value == named[mark])
            deck.remove(card)
        cards[seat, at] = card
    return [[cards[seat, at] for at in range(len(hand))] for seat, hand in enumerate(outlines)]


def _take_above(strength: int, deck: list[Card], rules: Rules) -> Card:
    card = next(card for card in deck if rank(rules, card) > strength)
    deck.remove(card)
    return card


def lowest_first(rules: Rules, luck: Random | None = None) -> list[Card]:
    deck = new_cards(rules)
    if luck:
        luck.shuffle(deck)
    return sorted(deck, key=partial(rank, rules))


def _values(rules: Rules) -> list[int]:
    return list(dict.fromkeys(card.value for card in lowest_first(rules) if card.value != JOKER))


def all_tied(rules: Rules) -> Hands:
    deck = lowest_first(rules)
    return tuple(deck[0::2]), tuple(deck[1::2])


def one_sided(rules: Rules) -> Hands:
    """Equal hands, with the best cards to player 1."""
    deck = lowest_first(rules)[::-1]
    each = len(deck) // rules.players
    return tuple(tuple(deck[seat * each : (seat + 1) * each]) for seat in range(rules.players))
