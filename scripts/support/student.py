"""War as a student would write it, sharing no code with ours. Cards are the numbers 2 to 14."""

import random
from dataclasses import dataclass
from typing import NamedTuple

Cards = list[int]


class Score(NamedTuple):
    winner: int  # 0 for a draw.
    battles: int
    wars: int
    double_wars: int


@dataclass(frozen=True)
class Program:
    face_down: int = 3
    short: str = "last-card"
    pickup: str = "shuffled"
    battles: str = "battles"
    wars: str = "wars"
    double_wars: str = "two-or-more"

    def play_shuffled(self, luck: random.Random) -> Score | None:
        deck = self.new_deck()
        luck.shuffle(deck)
        return self.play(deck[::2], deck[1::2], luck)

    def new_deck(self) -> Cards:
        return list(range(2, 15)) * 4

    def play(self, one: Cards, two: Cards, luck: random.Random) -> Score | None:
        """None if the game seems never to end."""
        hands, piles = [list(one), list(two)], list[Cards]([[], []])
        battles = wars = double_wars = 0
        while battles < 50_000:
            flips, winner, ties = self.battle(hands, piles, luck)
            depth = len(flips) - 1 if self.wars == "wars" else ties
            battles += len(flips) if self.battles == "flips" else 1
            wars += min(depth, 1) if self.wars == "tied-battles" else depth
            if depth >= 2:
                ways = {"two-or-more": 1, "each-repeat": depth - 1, "exactly-two": depth == 2}
                double_wars += ways[self.double_wars]
            if ties == len(flips) or not (hands[2 - winner] or piles[2 - winner]):
                return Score(winner, battles, wars, double_wars)
            won = self.picked_up(flips, winner - 1, luck)
            (piles if self.pickup == "won-pile" else hands)[winner - 1] += won
        return None

    def battle(
        self, hands: list[Cards], piles: list[Cards], luck: random.Random
    ) -> tuple[list[list[Cards]], int, int]:
        """The cards laid at each flip, the winner, and the number of ties."""
        flips: list[list[Cards]] = []
        due, up = 1, [0, 0]
        while True:
            flips.append([])
            for seat, hand in enumerate(hands):
                if len(hand) < due:
                    luck.shuffle(piles[seat])
                    hand += piles[seat]
                    piles[seat] = []
                laid, hand[:due] = hand[:due], []
                flips[-1].append(laid)
                up[seat] = laid[-1] if laid else up[seat]
            if up[0] != up[1]:
                return flips, 1 if self.beats(*up) else 2, len(flips) - 1
            one, two = (len(hand) + len(pile) for hand, pile in zip(hands, piles, strict=True))
            if not (due := self.cards_for_war(one, two, len(flips))):
                is_draw = one == two or self.short == "draw"
                return flips, 0 if is_draw else 1 if one > two else 2, len(flips)

    def beats(self, card: int, other: int) -> bool:
        return card > other

    def cards_for_war(self, one: int, two: int, war: int) -> int:
        full = self.face_down + 1
        if self.short == "both-shorten":
            return min(full, one, two)
        if self.short == "last-card-stays":
            return full if one or two else 0
        return full if min(one, two) >= (1 if self.short == "last-card" else full) else 0

    def picked_up(self, flips: list[list[Cards]], seat: int, luck: random.Random) -> Cards:
        if self.pickup == "latest-first":
            return [c for flip in flips[::-1] for c in flip[seat][::-1] + flip[1 - seat][::-1]]
        if self.pickup == "as-played":
            return [each[n] for flip in flips for n in range(6) for each in flip if n < len(each)]
        first = {"winner-first": seat, "loser-first": 1 - seat}.get(self.pickup, 0)
        cards = [card for each in (first, 1 - first) for flip in flips for card in flip[each]]
        if self.pickup == "shuffled":
            luck.shuffle(cards)
        elif self.pickup in ("high-first", "low-first"):
            cards.sort(reverse=self.pickup == "high-first")
        return cards
