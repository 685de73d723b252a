# mypy: allow-untyped-decorators
"""Make the table that `explain` judges averages by: run `python -m scripts.tabulate_averages`.

It takes a few minutes. The games are played here, because the simulator keeps neither the ties
that end a game nor how a game's counts vary together. A test holds the table to the simulator.
"""

import json
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

Array = Any  # As numba sees it.

TABLE = Path(__file__).resolve().parent.parent / "cards" / "checker" / "averages.json"
GAMES = 150_000  # For each set of rules.
ENDLESS = 50_000  # Battles. Such a game is left out, as the simulator leaves out endless ones.

# `draw` stops wherever `lose` does, so it has the same counts.
SHORTS = ["last-card", "last-card-stays", "both-shorten", "lose"]
LAST_CARD, LAST_CARD_STAYS, BOTH_SHORTEN, LOSE = range(4)
# Under the other two pickups, many games never end.
PICKUPS = ["shuffled", "won-pile", "winner-first", "loser-first"]
PICKUPS += ["latest-first", "high-first", "low-first"]
SHUFFLED, WON_PILE, WINNER_FIRST, LOSER_FIRST, LATEST_FIRST, HIGH_FIRST, LOW_FIRST = range(7)

DOUBLE_WARS = ("two-or-more", "each-repeat", "exactly-two")
COLUMNS = ["battles", "flips", "wars", "ties", "tied-battles"]
COLUMNS += [f"{way} of {depth}" for depth in ("wars", "ties") for way in DOUBLE_WARS]

RING = 64  # Each stack goes round an array of this length.
COINS = 52  # The bits that one random number holds.
TOP, HELD, BEFORE_PILE, FACE = range(4)  # What is kept of each seat, beside its stack.
RANK, OWNER, WAR, PLACE = range(4)  # What is kept of each card on the table.

# Calls, and counting references to the arrays, would otherwise take most of the time.
compiled = njit(_nrt=False, forceinline=True)


@compiled
def shuffle(cards: Array, start: int, count: int) -> None:
    for last in range(count - 1, 0, -1):
        one, other = (start + last) % RING, (start + int(np.random.random() * (last + 1))) % RING
        cards[one], cards[other] = cards[other], cards[one]


@compiled
def lay(stack: Array, seat: Array, pickup: int) -> int:
    if pickup == WON_PILE and not seat[BEFORE_PILE]:
        shuffle(stack, seat[TOP], seat[HELD])
        seat[BEFORE_PILE] = seat[HELD]
    seat[FACE] = stack[seat[TOP] % RING]
    seat[TOP] += 1
    seat[HELD] -= 1
    seat[BEFORE_PILE] -= 1
    return int(seat[FACE])


@compiled
def place_in_pickup(table: Array, card: int, winner: int, pickup: int) -> int:
    """Cards go under in the order of this number, and where it is equal, in the order laid."""
    rank, is_losers, war = table[RANK, card], table[OWNER, card] != winner, table[WAR, card]
    if pickup == LATEST_FIRST:
        return int((is_losers - 2 * war) * RING - card)
    if pickup in (HIGH_FIRST, LOW_FIRST):
        return int(rank if pickup == LOW_FIRST else -rank)
    return int(is_losers != (pickup == LOSER_FIRST))


@compiled
def pick_up(stack: Array, seat: Array, table: Array, laid: int, winner: int, pickup: int) -> None:
    bottom = seat[TOP] + seat[HELD]
    seat[HELD] += laid
    for card in range(laid):
        table[PLACE, card] = place_in_pickup(table, card, winner, pickup) * RING + card
    for card in range(laid):
        ahead = 0
        for other in range(laid):
            ahead += table[PLACE, other] < table[PLACE, card]
        stack[(bottom + ahead) % RING] = table[RANK, card]
    if pickup == SHUFFLED:
        shuffle(stack, bottom, laid)


@compiled
def cards_for_war(fewest: int, most: int, face_down: int, short: int) -> int:
    """What each lays if they can, or 0 if the tie ends the game."""
    if short == LAST_CARD_STAYS:
        return face_down + 1 if most else 0
    if short == BOTH_SHORTEN:
        return min(face_down + 1, fewest)
    return face_down + 1 if fewest > (face_down if short == LOSE else 0) else 0


@compiled
def count_battle(row: Array, wars: int, ties: int) -> None:
    counts = (1, 1 + wars, wars, ties, int(ties > 0))
    by_wars = (int(wars > 1), max(wars - 1, 0), int(wars == 2))
    by_ties = (int(ties > 1), max(ties - 1, 0), int(ties == 2))
    for column, count in enumerate(counts + by_wars + by_ties):
        row[column] += count


@compiled
def play_until_tie(stacks: Array, seats: Array, pickup: int) -> int:
    """Plain battles, which are nearly all of a game, with no table. Returns how many."""
    top_1, top_2, held_1, held_2 = seats[0, TOP], seats[1, TOP], seats[0, HELD], seats[1, HELD]
    most = min(seats[0, BEFORE_PILE], seats[1, BEFORE_PILE]) if pickup == WON_PILE else COINS
    coins = int(np.random.random() * 2**COINS) if pickup == SHUFFLED else 0
    coins = -1 if pickup in (LOSER_FIRST, LOW_FIRST) else coins  # A 1 puts the low card first.
    battles = 0
    while battles < most and held_1 and held_2:
        one, two = stacks[0, top_1 % RING], stacks[1, top_2 % RING]
        if one == two:
            break
        winner, coin = int(two > one), coins >> battles & 1
        bottom = top_2 + held_2 if winner else top_1 + held_1
        stacks[winner, (bottom + coin) % RING] = max(one, two)
        stacks[winner, (bottom + 1 - coin) % RING] = min(one, two)
        top_1, top_2, battles = top_1 + 1, top_2 + 1, battles + 1
        held_1, held_2 = held_1 + 1 - 2 * winner, held_2 - 1 + 2 * winner
    seats[0, TOP], seats[1, TOP], seats[0, HELD], seats[1, HELD] = top_1, top_2, held_1, held_2
    seats[0, BEFORE_PILE] -= battles
    seats[1, BEFORE_PILE] -= battles
    return battles


@compiled
def play(row: Array, stacks: Array, seats: Array, table: Array, rules: tuple[int, ...]) -> None:
    face_down, short, pickup = rules
    while row[0] < ENDLESS:
        plain = play_until_tie(stacks, seats, pickup)
        row[0] += plain
        row[1] += plain
        if not (seats[0, HELD] and seats[1, HELD]):
            return
        laid, wars, due = 0, -1, 1
        while due:
            wars += 1
            for player in range(2):
                for _ in range(min(due, seats[player, HELD])):
                    table[RANK, laid] = lay(stacks[player], seats[player], pickup)
                    table[OWNER, laid], table[WAR, laid] = player, wars
                    laid += 1
            if seats[0, FACE] != seats[1, FACE]:
                break
            held = seats[0, HELD], seats[1, HELD]
            due = cards_for_war(min(held), max(held), face_down, short)
        count_battle(row, wars, wars + (not due))
        if not due:
            return
        winner = int(seats[1, FACE] > seats[0, FACE])
        pick_up(stacks[winner], seats[winner], table, laid, winner, pickup)


@njit
def play_many(games: int, rules: tuple[int, ...], rows: Array, seed: int) -> None:
    np.random.seed(seed)
    deck, stacks = np.arange(52) // 4, np.zeros((2, RING), np.int64)
    seats, table = np.zeros((2, 4), np.int64), np.zeros((4, RING), np.int64)
    for game in range(games):
        shuffle(deck, 0, 52)
        stacks[0, :26], stacks[1, :26] = deck[:26], deck[26:]
        seats[:, TOP], seats[:, HELD], seats[:, BEFORE_PILE] = 0, 26, 26
        play(rows[game], stacks, seats, table, rules)


def measure(face_down: int, short: str, pickup: str) -> dict[str, object]:
    rows = np.zeros((GAMES, len(COLUMNS)), np.int64)
    play_many(GAMES, (face_down, SHORTS.index(short), PICKUPS.index(pickup)), rows, 1)
    ended = rows[rows[:, 0] < ENDLESS]
    covariances = np.cov(ended.T)[np.triu_indices(len(COLUMNS))]
    return {
        "rules": [face_down, short, pickup],
        "endless": GAMES - len(ended),
        "means": [float(f"{each:.6g}") for each in ended.mean(axis=0)],
        "covariances": [float(f"{each:.5g}") for each in covariances],
    }


def main() -> None:
    rows = (measure(*rules) for rules in product(range(6), SHORTS, PICKUPS))
    lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    head = f'"games": {GAMES},\n"columns": {json.dumps(COLUMNS)}'
    TABLE.write_text(f'{{{head},\n"rows": [\n{lines}\n]}}\n', encoding="utf-8")


if __name__ == "__main__":
    main()
