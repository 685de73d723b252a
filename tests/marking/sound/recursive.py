"""A war is a recursive call. Won cards go under from the highest to the lowest."""

import sys

hands = [["234567891JQKA".index(card[0]) for card in text.split()] for text in sys.argv[1:]]
depths = []


def battle(pot, depth):
    up = [hand.pop(0) for hand in hands]
    if up[0] != up[1]:
        hands[up.index(max(up))] += sorted(pot + up, reverse=True)
        return depth
    if not all(hands):
        return depth
    down = []
    for hand in hands:
        count = min(3, len(hand) - 1)
        down += hand[:count]
        del hand[:count]
    return battle(pot + up + down, depth + 1)


while all(hands) and len(depths) < 3000:
    depths.append(battle([], 0))
print("Winner:", 1 if hands[0] else 2 if hands[1] else 0)
print("Battles:", len(depths))
print("Wars:", sum(depths))
print("Double wars:", sum(depth >= 2 for depth in depths))
