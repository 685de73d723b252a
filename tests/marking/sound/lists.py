"""Plain lists and one loop. Won cards are shuffled."""

import random
import sys

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
one, two = ([RANKS.index(card[:-1]) for card in hand.split()] for hand in sys.argv[1:])
battles = wars = doubles = 0
random.seed(1)
while one and two and battles < 3000:
    battles += 1
    a, b = one.pop(0), two.pop(0)
    pot = [a, b]
    depth = 0
    while a == b and one and two:
        wars += 1
        depth += 1
        if depth == 2:
            doubles += 1
        for hand in (one, two):
            for _ in range(min(3, len(hand) - 1)):
                pot.append(hand.pop(0))
        a, b = one.pop(0), two.pop(0)
        pot += [a, b]
    random.shuffle(pot)
    if a > b:
        one.extend(pot)
    elif b > a:
        two.extend(pot)
print(1 if one else 2 if two else 0, battles, wars, doubles)
