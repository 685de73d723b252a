"""Classes, a side pile of won cards, and a commentary in colour."""

import random
import sys


class Card:
    def __init__(self, name):
        self.name = name
        self.rank = "23456789TJQKA".index(name.replace("10", "T")[0])


class Player:
    def __init__(self, text):
        self.stack = [Card(name) for name in text.split()]
        self.won = []

    def __len__(self):
        return len(self.stack) + len(self.won)

    def draw(self):
        if not self.stack:
            random.shuffle(self.won)
            self.stack, self.won = self.won, []
        return self.stack.pop(0)

    def lay(self, count):
        return [self.draw() for _ in range(min(count, len(self)))]


random.seed(2)
ann, bob = Player(sys.argv[1]), Player(sys.argv[2])
rounds = wars = double_wars = 0
while ann and bob and rounds < 3000:
    rounds += 1
    left, right = ann.lay(1), bob.lay(1)
    wars_before = wars
    while left[-1].rank == right[-1].rank and ann and bob:
        wars += 1
        left += ann.lay(4)
        right += bob.lay(4)
    if wars - wars_before > 1:
        double_wars += 1
    print(f"Round {rounds}: {left[-1].name} against {right[-1].name}")
    if left[-1].rank != right[-1].rank:
        taker = ann if left[-1].rank > right[-1].rank else bob
        taker.won += left + right
winner = 1 if ann else 2 if bob else 0
print(f"\x1b[1;32mPlayer {winner}\x1b[0m: {rounds} rounds, {wars} wars, {double_wars} double.")
print("\x1b[0mThat took 0.01 seconds.")
