"""Numbers that count cards. One is left out if it clearly is a count, and doubted if it may be."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from .grammar import parts
from .notes import Doubt
from .rows import Row, TypedHand, Word

Spans = tuple[tuple[int, int], ...]  # Where each hand starts and ends among all the words.
_NO_COUNT = 10**6


def after_sizes(rows: list[Row], seats: int) -> list[TypedHand]:
    """The hands, if the numbers fit the cards in just one way, with each hand ending a line."""
    words = [card for row in rows for card in row.cards]
    ends = list(accumulate(len(row.cards) for row in rows))
    ways = {
        tuple(tuple(words[start:end]) for start, end in spans)
        for spans in _ways(list(map(number_in, words)), ends, seats)
        if spans[-1][1] == len(words) and all(end in ends for _, end in spans)
    }
    if len(ways) != 1:
        return []
    hands = ways.pop()
    labels = [row.label for row in rows if row.label]
    if len(labels) != seats:
        label_on = {row.line: row.label for row in rows}
        labels = [label_on.get(hand[0].line, "") if hand else "" for hand in hands]
    return [TypedHand(label, list(hand)) for label, hand in zip(labels, hands, strict=True)]


def number_in(word: Word) -> int:
    """The word as a count. What is no number is too large to count any text's cards."""
    return int(word.text) if word.text.isdecimal() and len(word.text) < 4 else _NO_COUNT


def _ways(numbers: list[int], ends: list[int], seats: int) -> Iterator[Spans]:
    if len(numbers) < 2 * seats - numbers.count(0):  # Only a size of 0 has no cards after it.
        return
    for start in (0, 1) if numbers[0] == len(numbers) - 1 - seats else (0,):  # A total may lead.
        # All the sizes, then all the hands.
        yield tuple(pairwise(accumulate(numbers[start : start + seats], initial=start + seats)))
        # Each size, then its hand.
        bounds = [start]
        for _ in range(seats):
            bounds.append(bounds[-1] + 1 + sum(numbers[bounds[-1] :][:1]))
        yield tuple((size_at + 1, end) for size_at, end in pairwise(bounds))
    # One line with the total, or with the size of every hand, then a hand a line.
    sizes = [end - start for start, end in pairwise(ends)]
    if len(sizes) == seats and ends[0] == 1 and numbers[0] in (sum(sizes), sum(sizes) / seats):
        yield tuple(pairwise(ends))


def without_counts(hands: list[TypedHand], doubts: set[Doubt]) -> list[TypedHand]:
    """Take off a count above or below each hand, and doubt any other number that may be one."""
    kept = [hand._replace(cards=_without_count(hand.cards)) for hand in hands]
    if kept != hands:  # Beside hands with counts, a lone 0 is the count of an empty hand.
        kept = [h._replace(cards=[]) if list(map(number_in, h.cards)) == [0] else h for h in kept]
    if _may_hold_counts([hand.cards for hand in kept if hand.cards]):
        doubts.add(Doubt.COUNTS)
    return kept


def _ends(cards: list[Word]) -> list[tuple[Word, list[Word]]]:
    """The first card and the last, each with all the others."""
    return [(cards[0], cards[1:]), (cards[-1], cards[:-1])] if len(cards) > 1 else []


def _without_count(cards: list[Word]) -> list[Word]:
    for end, others in _ends(cards):
        # Bare numbers that run over several lines may end with a line of one card by chance.
        is_unlike = _have_suits(others) or (end is cards[0] and _share_lines(others))
        if number_in(end) == len(others) and _is_alone(end, others) and is_unlike:
            return others
    return cards


def _may_hold_counts(hands: list[list[Word]]) -> bool:
    total = sum(map(len, hands))
    for cards in hands:
        if sum(map(number_in, cards)) == total - len(cards) and len(cards) <= len(hands):
            return True  # The whole hand counts the other hands.
        for end, others in _ends(cards):
            fits = number_in(end) in (len(others), total - 1)
            is_alone, have_suits = _is_alone(end, others), _have_suits(others)
            # Even a wrong count stands out, on a line of its own above cards unlike it.
            is_unlike = have_suits or (end is cards[0] and _share_lines(others))
            if fits and (is_alone or have_suits):
                return True
            if end.text.isdecimal() and is_alone and is_unlike:
                return True
    return any(all(number_in(cards[at]) == len(cards) - 1 for cards in hands) for at in (0, -1))


def _is_alone(word: Word, others: list[Word]) -> bool:
    return all(other.line != word.line for other in others)


def _have_suits(cards: list[Word]) -> bool:
    return all(parts(card.text)[1] or parts(card.text)[0] == "JOKER" for card in cards)


def _share_lines(cards: list[Word]) -> bool:
    return len({card.line for card in cards}) < len(cards)
