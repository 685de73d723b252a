"""Typed words as cards of the chosen deck."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from cards.engine.card import ACE, JOKER, RANKS, Card, Hand, Suit
from cards.engine.errors import Remedy, SetupError, hand_field, quoted
from cards.engine.rules import Rules, deck_values, new_cards

from .grammar import NOTATION, NUMBERS, Face, face, form, parts
from .rows import THE_REST, TypedHand

_LONE_LETTER = re.compile(r"^[HSCD] | [HSCD]$", re.I)
_COURT_CARDS = "jack, queen, king and ace are J, Q, K and A"


def read_faces(hands: list[TypedHand], rules: Rules, notation: str) -> list[list[Face]]:
    """A hand that is "the rest" stays empty, until `with_the_rest` knows the other hands."""
    numbers = dict(NUMBERS[notation])
    if rules.ranking != "ace-high":
        numbers.setdefault("1", ACE)
    ranks = {parts(text)[0] for hand in hands for text, _ in hand.cards}
    # Some write the ten as 0 to keep every card to two characters. They have no use for 10 to 14.
    if notation == NOTATION.classic and ranks.isdisjoint(map(str, range(10, ACE + 1))):
        numbers["0 of a suit"] = 10
    faces: list[list[Face]] = [[] for _ in hands]
    for seat, hand in enumerate(hands):
        if not hand.cards:
            raise SetupError(f"Hand {seat + 1} is empty.", field=hand_field(seat + 1))
        for place, (text, _) in enumerate([] if hand.is_the_rest else hand.cards):
            found = face(text, numbers)
            fault = _not_in_deck(found[0], rules) if found else _not_a_card(text, place, ranks)
            if fault or not found:
                raise _refusal(hands, seat, place, *fault)
            faces[seat].append(found)
    for seat in range(len(hands)):
        _require_one_form(hands, seat, faces[seat])
    return faces


def _require_one_form(hands: list[TypedHand], seat: int, faces: list[Face]) -> None:
    """A word unlike the rest of its hand may be no card at all: a count, a value or a name."""
    texts = [card.text for card in hands[seat].cards]
    forms = {at: form(texts[at]) for at, (value, _) in enumerate(faces) if value != JOKER}
    all_forms = {form(text) for hand in hands for text, _ in hand.cards if _is_ranked(text)}
    for at in forms:
        # Other languages have D, H, S or C for a court card, so the whole deal must agree.
        if len(all_forms) > 1 and (letter := _LONE_LETTER.search(texts[at])):
            doubt = f"could be one card or two, since {quoted(letter[0].strip())} stands alone"
            advice = f"write every card with its suit, as in 8D, or none; {_COURT_CARDS}"
            raise _refusal(hands, seat, at, f"{doubt}: {advice}")
    # Sorted, so that where the forms are as common, the word without a suit is named.
    usual = max(sorted(all_forms), key=list(forms.values()).count, default="")
    for at, found in forms.items():
        if found != usual:
            other = next(texts[place] for place in forms if forms[place] == usual)
            advice = "write all of a hand's cards in one form, such as KS 4H or K 4"
            advice += ", and put a colon after a name" if at == 0 and texts[0][2:].isalpha() else ""
            raise _refusal(hands, seat, at, f"{found}, but {quoted(other)} {usual}: {advice}")
    for one, two in pairwise(forms):
        if faces[one][0] == faces[two][0] and parts(texts[one])[0] != parts(texts[two])[0]:
            advice = "write each card once, and each rank in one way"
            raise _refusal(hands, seat, two, f"is {quoted(texts[one])} in another form: {advice}")


def _is_ranked(word: str) -> bool:
    return parts(word)[0] not in ("", "JOKER")


def _refusal(hands: list[TypedHand], seat: int, place: int, *fault: str | Remedy) -> SetupError:
    text, line = hands[seat].cards[place]
    where = f"hand {seat + 1}, card {place + 1}"
    if line:
        where = f"line {line}, {where}"
    return SetupError(f"{quoted(text)} ({where}) ", *fault, ".", field=hand_field(seat + 1))


def _not_a_card(word: str, place: int, ranks: set[str]) -> list[str | Remedy]:
    if word == THE_REST:
        return ["must be a whole hand, on one line"]
    if not parts(word)[0].isdigit():
        if place == 0 and word.isalpha() and len(word) > 2:
            return ["is not a card: mend it or, if it is a name, put a colon after it"]
        return [f"is not a card: write cards like AS, 10H or 7; {_COURT_CARDS}"]
    advice: list[str | Remedy] = []
    for choice in NOTATION.choices:
        if all(rank in NUMBERS[str(choice.value)] for rank in ranks if rank.isdigit()):
            lead = ", or " if advice else "is not a card: "
            advice += [lead, Remedy("notation", (choice.value,)), f" if {choice.meaning}"]
    return advice or ["is not a card: a deck has only 13 ranks, written like AS, 10H or 7"]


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
