"""One turn of the loop for each flip, which is what it counts. The pot waits between flips."""

import sys
from collections import deque

ORDER = {rank: at for at, rank in enumerate([*"23456789", "10", *"JQKA"])}
p1, p2 = (deque(card[:-1] for card in hand.split()) for hand in sys.argv[1:])
flips = wars = doubles = streak = 0
pot = []
while p1 and p2 and flips < 3000:
    if streak:
        wars += 1
        doubles += streak == 2
        pot += [p.popleft() for p in (p1, p2) for _ in range(min(3, len(p) - 1))]
    c1, c2 = p1.popleft(), p2.popleft()
    flips += 1
    pot += [c1, c2]
    if c1 == c2:
        streak += 1
    else:
        (p1 if ORDER[c1] > ORDER[c2] else p2).extend(reversed(pot))
        pot = []
        streak = 0
print(1 if p1 else 2 if p2 else 0, flips, wars, doubles)
