"""Plays until someone has 52 cards, and keeps each top card last. The winner's cards go first."""

import sys

VALUES = {"J": 11, "Q": 12, "K": 13, "A": 14}


def value(card):
    return VALUES.get(card[:-1]) or int(card[:-1])


def play(first, second):
    battles = wars = doubles = 0
    while len(first) != 52 and len(second) != 52 and battles < 3000:
        mine, yours = [first.pop()], [second.pop()]
        battles += 1
        ties = 0
        while value(mine[-1]) == value(yours[-1]):
            if not first or not second:
                return (1 if first else 2 if second else 0), battles, wars, doubles
            ties += 1
            wars += 1
            doubles += ties == 2
            mine += [first.pop() for _ in range(min(4, len(first)))]
            yours += [second.pop() for _ in range(min(4, len(second)))]
        if value(mine[-1]) > value(yours[-1]):
            first[:0] = reversed(mine + yours)
        else:
            second[:0] = reversed(yours + mine)
    return (1 if len(first) == 52 else 2), battles, wars, doubles


print(*play(sys.argv[1].split()[::-1], sys.argv[2].split()[::-1]), sep=",")
