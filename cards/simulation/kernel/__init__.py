"""The engine's games, compiled by numba. chunks.py is the way in.

The rules, the deal and the seed become a plan of plain numbers. A stack is a row of bytes, top card
first. Players who are out leave their rows, so the last two of four play as any other two. Battles
are played in one of four ways.

1. Plain battles between two, up to 16 at a step (shortcuts.py). The top 16 cards of both stacks are
   compared at once, which gives a mask of ties and a mask of wins. The battles before the first tie
   are played together: a table, indexed by the mask of wins, gathers each player's pairs.
2. A single war between two, laid in full. Its cards fit one vector, and tables put them in pickup
   order (orders.py). The stream's picks are the digits of one number, so one look-up makes several.
3. Plain battles among three or four, one at a time (obstacles.py).
4. Anything else, card by card, as in the readable engine (battle.py and pickup.py).

Unless a game can loop, 32 games are in play at once, each in a lane (lanes.py). One sweep takes a
step of plain battles in every lane, and lists the lanes that have met a tie or an obstacle; later
sweeps deal with those. So the processor need not guess where a war comes. Each random draw has its
own address, so the order of play changes nothing.

Games that can loop are played one at a time (loops.py). Brent's method notices a position that
comes back after a whole number of laps, and the first divisor of that number to bring it back is
the loop's length. Two replays, a lap apart, then meet at its start.

The one source is compiled for each family of rules in execution/families.py. CROWDS, PILES and
ORDERS are constants meanwhile, so numba drops the code that they rule out. compiling.py leans on
numba's compiler classes, so look there first if a new numba will not load the kernel.

To change it:

- Change the readable engine first. tests/simulation/test_kernel.py holds the kernel to it.
- Write a new rule in way 4, then teach it to the shortcuts or make them stand aside.
- Nothing checks bounds. Cards are moved in blocks of 64, so every row has room to spare, and what
  lies past a player's last card is rubbish.
- Every line that the `shuffled` family can reach adds to a newcomer's wait for the compiler. Put
  other code behind a constant, and check with `python -m benchmarks.speed first`.
"""
