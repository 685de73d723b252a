"""Numbers that count cards. One is left out only if it fits, and cannot be a card of its hand."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from cards.engine.errors import WarError, quoted

from .grammar import parts
from .rows import Row, TypedHand, Word

Spans = tuple[tuple[int, int], ...]  # Where each hand starts and ends among all the words.
_NO_COUNT = 10**6


def after_sizes(rows: list[Row], seats: int) -> list[TypedHand]:
    """The hands, if the numbers fit the cards in just one way, with each hand ending a line."""
    words = [card for row in rows for card in row.cards]
    ends = list(accumulate(len(row.cards) for row in rows))
    named = [end - len(row.cards) for row, end in zip(rows, ends, strict=True) if row.label]
    ways = {
        tuple(tuple(words[start:end]) for start, end in spans)
        for spans in _ways(list(map(number_in, words)), ends, seats)
        if spans[-1][1] == len(words) and all(end in ends for _, end in spans)
        if not any(start < name < end for name in named for start, end in spans)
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


def without_count(hand: TypedHand) -> TypedHand:
    """A number on a line of its own, above cards that are unlike it, is their count."""
    first, others = hand.cards[:1], hand.cards[1:]
    lines = {card.line for card in others}
    is_unlike = have_suits(others) or len(lines) < len(others)
    if not (is_unlike and first[0].text.isdecimal() and first[0].line not in lines):
        return hand
    if number_in(first[0]) != len(others):
        raise WarError(
            f"{quoted(first[0].text)} (line {first[0].line}) stands alone above {len(others)} "
            "cards: mend it if it is their count, or write it just like them if it is a card."
        )
    return TypedHand(hand.label, others)


def have_suits(cards: list[Word]) -> bool:
    return any(parts(card.text)[1] for card in cards)
