"""A student's program with the two print lines, and changes to make to it."""

import io
from contextlib import redirect_stdout

PROGRAM = """
import random
luck, total = random.Random(1), 0
RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
for game in range(games):
    deck = [rank + suit for rank in RANKS for suit in "HSCD"]
    luck.shuffle(deck)
    a, b, battles, wars, double_wars = deck[:26], deck[26:], 0, 0, 0
    while a and b:
        print("@war", a, "|", b)
        table, lead, depth = [], 0, -1
        while a and b and not lead:
            depth += 1
            one, two = a[: 4 if depth else 1], b[: 4 if depth else 1]
            del a[: len(one)], b[: len(two)]
            table += one + two
            lead = RANKS.index(one[-1].strip("HSCD")) - RANKS.index(two[-1].strip("HSCD"))
        luck.shuffle(table)
        if lead:
            (a if lead > 0 else b).extend(table)
        battles, wars, double_wars = battles + 1, wars + depth, double_wars + (depth > 1)
    winner = 1 if a else 2 if b else 0
    print("@war end", winner, battles, wars, double_wars)
    total += battles
print("Games:", games)
print("Average battles:", total / games)
"""
LOSES_FACE_DOWN = ("table += one + two", "table += [one[-1], two[-1]]")
NO_SUITS = ("rank + suit for", "rank for")
MISCOUNTS = ("winner, battles, wars,", "winner, battles, wars + 9,")
NO_CLUBS = ('in "HSCD"]', 'in "HSD"]')
ONE_FACE_DOWN = ("4 if depth", "2 if depth")


def printed(games, *changes):
    source = PROGRAM
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    with redirect_stdout(io.StringIO()) as output:
        exec(source, {"games": games})
    return output.getvalue()
