"""Typed words as cards of the chosen deck."""

from collections import Counter, defaultdict

from cards.engine.card import ACE, JOKER, RANKS, Card, Hand, Suit
from cards.engine.errors import Remedy, SetupError, WarError, hand_field, quoted
from cards.engine.rules import Rules, deck_values, new_cards

from .grammar import NOTATION, NUMBERS, Face, face, parts
from .remarks import is_language
from .rows import THE_REST, TypedHand

MOST_RANKS = 13


def read_faces(hands: list[TypedHand], rules: Rules, notation: str) -> list[list[Face]]:
    numbers = dict(NUMBERS[notation])
    if rules.ranking != "ace-high":
        numbers.setdefault("1", ACE)
    ranks = {parts(text)[0] for hand in hands for text, _ in hand.cards}
    # Some write the ten as 0 to keep every card to two characters. They have no use for 10 to 14.
    if notation == NOTATION.classic and ranks.isdisjoint(map(str, range(10, ACE + 1))):
        numbers["0 of a suit"] = 10
    _require_few_ranks(hands, numbers)
    return [_faces(hand, number, rules, numbers) for number, hand in enumerate(hands, 1)]


def _require_few_ranks(hands: list[TypedHand], numbers: dict[str, int]) -> None:
    """No notation could mend a deal with too many different numbers, so none is advised."""
    words = [text for hand in hands for text, _ in hand.cards if parts(text)[0].isdigit()]
    count = len({parts(word)[0] for word in words})
    unknown = [word for word in words if not face(word, numbers)]
    if unknown and count > MOST_RANKS:
        raise WarError(
            f"The deal has {count} different numbers, such as {quoted(unknown[0])}, but a deck has "
            f"only {MOST_RANKS} ranks. If the cards are numbered through the whole deck, "
            "print each card's rank instead, as in AS, 10H or 7."
        )


def _faces(hand: TypedHand, number: int, rules: Rules, numbers: dict[str, int]) -> list[Face]:
    if not hand.cards:
        raise SetupError(f"Hand {number} is empty.", field=hand_field(number))
    if hand.is_the_rest:
        return []  # Until `with_the_rest` knows the other hands.
    faces = []
    for place, (text, line) in enumerate(hand.cards, 1):
        found = face(text, numbers)
        fault = _not_in_deck(found[0], rules) if found else _not_a_card(text, place)
        if fault or not found:
            where = f"hand {number}, card {place}"
            if line:
                where = f"line {line}, {where}"
            raise SetupError(f"{quoted(text)} ({where}) ", *fault, ".", field=hand_field(number))
        faces.append(found)
    return faces


def _not_a_card(word: str, place: int) -> list[str | Remedy]:
    if word == THE_REST:
        return ["must be a whole hand, on one line"]
    advice: list[str | Remedy] = []
    for choice in NOTATION.choices:
        if parts(word)[0] in NUMBERS[str(choice.value)]:
            lead = ", or " if advice else "is not a card: "
            advice += [lead, Remedy("notation", (choice.value,)), f" if {choice.meaning}"]
    if advice:
        return advice
    if word.isdecimal():
        return [f"is not a card: a deck has only {MOST_RANKS} ranks, written like AS, 10H or 7"]
    if place == 1 and word.isalpha() and is_language(word):
        return ["is not a card: mend it or, if it is a name, put a colon after it"]
    return ["is not a card: write cards like AS, 10H or 7"]


def _not_in_deck(value: int, rules: Rules) -> list[str | Remedy]:
    """Empty for a card that the deck has."""
    if value == JOKER:
        with_jokers = Remedy("jokers", (True,))
        return [] if rules.jokers else ["is not in the deck, which has no jokers: ", with_jokers]
    if value < (lowest := deck_values(rules)[0]):
        return [f"is not in the {rules.deck}-card deck, which starts from {RANKS[lowest]}"]
    if value not in deck_values(rules):
        return ["is not in the numbers-only deck, which has no jacks, queens or kings"]
    return []


def with_suits(hands: list[list[Face]]) -> tuple[Hand, ...]:
    """A card with no suit gets the first that its rank has used least, so as not to repeat."""
    used = Counter(card for hand in hands for card in hand)

    def complete(value: int, suit: Suit | None) -> Card:
        if suit is None and value != JOKER:
            suit = min(Suit, key=lambda suit: used[value, suit])
            used[value, suit] += 1
        return Card(value, suit)

    return tuple(tuple(complete(*card) for card in hand) for hand in hands)


def with_the_rest(hands: tuple[Hand, ...], rules: Rules) -> tuple[Hand, ...]:
    """A hand that is still empty is "the rest". It gets its cards in the order of a new deck."""
    numbers = [number for number, hand in enumerate(hands, 1) if not hand]
    if len(numbers) > 1:
        raise SetupError('Only one hand can be "the rest".', field=hand_field(numbers[1]))
    left = Counter(new_cards(rules)) - Counter(card for hand in hands for card in hand)
    if numbers and not left:
        raise SetupError(
            f'Hand {numbers[0]} is "the rest", but the other hands hold the whole deck.',
            field=hand_field(numbers[0]),
        )
    return tuple(hand or tuple(left.elements()) for hand in hands)


def repeats(hands: tuple[Hand, ...], rules: Rules) -> list[str]:
    places: defaultdict[Card, list[str]] = defaultdict(list)
    for number, hand in enumerate(hands, 1):
        for place, card in enumerate(hand, 1):
            places[card].append(f"hand {number}, card {place}")
    in_deck = Counter(new_cards(rules))
    return [_repeat(card, found) for card, found in places.items() if len(found) > in_deck[card]]


def _repeat(card: Card, places: list[str]) -> str:
    times = "twice" if len(places) == 2 else f"{len(places)} times"
    return f"{card} stands {times} in the deal ({'; '.join(places)}), and is played all the same."
