"""Hands that follow their sizes, as programming contests write them."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from .rows import Row, TypedHand

Spans = tuple[tuple[int, int], ...]  # Where each hand starts and ends among all the words.


def after_sizes(rows: list[Row], seats: int) -> list[TypedHand]:
    """The hands, if the numbers fit the cards in just one way, with each hand ending a line."""
    words = [card for row in rows for card in row.cards]
    numbers = [int(text) if text.isdecimal() and len(text) < 4 else 0 for text, _ in words]
    ends = list(accumulate(len(row.cards) for row in rows))
    ways = [
        [TypedHand(row.label, words[a:b]) for row, (a, b) in zip(rows[-seats:], spans, strict=True)]
        for spans in set(_ways(numbers, ends, seats))
        if spans[-1][1] == len(words) and all(start < end and end in ends for start, end in spans)
    ]
    return ways[0] if len(ways) == 1 else []


def _ways(numbers: list[int], ends: list[int], seats: int) -> Iterator[Spans]:
    if len(numbers) < 2 * seats:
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
