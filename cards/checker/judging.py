"""One step of a log, a deal or a battle, held against the engine. It gives facts, never a cause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice, product
from typing import NamedTuple

from cards.engine import Card, Player, Rules
from cards.engine.battle import Battle
from cards.engine.notation import write_cards
from cards.engine.player import leader
from cards.engine.rules import RANDOM_PICKUPS, new_cards, pickup_of, strongest
from cards.engine.stream import Luck
from cards.text import counted, listed

from .counting import Counting, Counts
from .log import BareCard, Held, Position, all_cards, is_playable

SEATS = (0, 1)
MOST_GUESSES = 500  # Orders of the side piles to try for one battle. The shortest wars come first.
# How a log can differ from a battle, from the furthest to not at all.
NEARNESS = ["cards", "stopped", "played on", "winner", "count", None]
_ANY_LUCK = Luck(0, 1)  # An order that is left to chance is never compared.


class Step(NamedTuple):
    """All that it takes to judge one battle. With neither `after` nor `end`, it is a deal."""

    game: int
    line: int  # Of what followed the battle, or of the deal.
    before: Position
    after: Position | None = None
    end: tuple[int, ...] | None = None  # If no other position follows.
    counts: Counts = Counts()  # Of the game's earlier battles.

    @property
    def battle(self) -> int:
        return self.counts.battles + 1

    @property
    def is_deal(self) -> bool:
        return not self.after and self.end is None


class Fault(NamedTuple):
    step: Step
    place: str  # Such as "in battle 12 of game 3 (line 580)".
    facts: list[str]
    expected: Position | None = None  # None for a deal, or if a side pile's order would decide.

    @property
    def headline(self) -> str:
        return f"The log differs from the rules {self.place}."


def judge(step: Step, rules: Rules, counting: Counting) -> Fault | None:
    """One step alone, as a link holds it. Won cards may be in any order, unless `rules` fix one."""
    if step.is_deal or not is_playable(step.before):
        return deal_fault(step, deal_facts(step.before, rules))
    return replayed(step, rules, [counting]).fault()


def deal_fault(step: Step, facts: list[str]) -> Fault | None:
    place = f"in the deal of game {step.game:,} (line {step.line})"
    return Fault(step, place, facts) if facts else None


def deck_facts(deal: Position, rules: Rules) -> list[str]:
    cards, deck, facts = all_cards(deal), new_cards(rules), []
    if any(isinstance(card, BareCard) for card in cards):
        cards = tuple(BareCard(card.value, None) for card in cards)
        deck = [BareCard(card.value, None) for card in deck]
    if len(cards) != len(deck):
        facts.append(f"The deal has {counted(len(cards), 'card')}, and should have {len(deck)}.")
    if missing := Counter(deck) - Counter(cards):
        facts.append(f"Missing from the deal: {_named(missing)}.")
    if extra := Counter(cards) - Counter(deck):
        facts.append(f"In the deal more often than in the deck: {_named(extra)}.")
    return facts


def deal_facts(deal: Position, rules: Rules) -> list[str]:
    one, two = (len(held.cards) for held in deal)
    facts = deck_facts(deal, rules)
    if one != two:
        facts.append(f"The hands are not equal: player 1 has {one}, and player 2 has {two}.")
    return facts


class Replay:
    """A battle as the engine plays it from `hands`, which have each side pile under its stack."""

    def __init__(
        self, step: Step, hands: Sequence[Sequence[Card]], rules: Rules, ways: list[Counting]
    ) -> None:
        self.step, self.rules, self.ways = step, rules, ways
        players = [Player(seat + 1, "", hands[seat]) for seat in SEATS]
        self.battle = battle = Battle(step.battle, players, rules, _ANY_LUCK)
        self.faces: list[list[int]] = []  # For each flip, where in the hands its cards were.
        laid = [0, 0]
        while not battle.is_over:
            battle.flip()
            laid = [laid[seat] + len(battle.table[-1][seat]) for seat in SEATS]
            self.faces.append([count - 1 for count in laid])
        stacks = [held.stack for held in step.before]
        # The battle reached a side pile, whose order the log does not show.
        self.is_guess = laid[0] > len(stacks[0]) or laid[1] > len(stacks[1])
        self.unplayed = [() if battle.given_up[s] else stacks[s][laid[s] :] for s in SEATS]
        # A pile that was needed is now the stack, with so many cards left in it.
        self.turned = [len(hands[s]) - laid[s] if laid[s] > len(stacks[s]) else 0 for s in SEATS]
        self.hands = [(*player.stack, *player.pile) for player in players]
        self.winner = self._winner()

    def _winner(self) -> int | None:
        """0 for a draw, and None if the game goes on."""
        taker = self.battle.taker
        if not taker:
            return 0
        if not all(self.hands) or (self.rules.goal and taker.has_won(self.rules.goal)):
            return taker.number
        if self.battle.number == self.rules.max_battles:
            ahead = leader(self.battle.players)
            return ahead.number if ahead else 0
        return None

    def leads_to(self, after: Position) -> bool:
        """The unplayed cards are on top, in order, and the right cards are under them."""
        # When a war cannot be laid, the game is over, and programs leave the table as it lies.
        return self.battle.ran_short or all(self._has_right_cards(after[s], s) for s in SEATS)

    def _has_right_cards(self, held: Held, seat: int) -> bool:
        kept, right = len(self.unplayed[seat]), self.hands[seat]
        if held.stack[:kept] != self.unplayed[seat] or len(held.stack) < self.turned[seat]:
            return False
        if held.cards == right or pickup_of(self.rules, seat) not in RANDOM_PICKUPS:
            return held.cards == right
        return sorted(held.cards[kept:], key=id) == sorted(right[kept:], key=id)

    @property
    def counts(self) -> Counts:
        counts = deepcopy(self.step.counts)
        counts.add(self.battle)
        return counts

    def miscounts(self, way: Counting) -> list[str]:
        printed = zip(self.counts.counted(way).items(), (self.step.end or ())[1:], strict=False)
        return [
            f"The count of {name.replace('_', ' ')} is {said}, and should be {right}."
            for (name, right), said in printed
            if said != right
        ]

    def difference(self) -> str | None:
        """One of `NEARNESS`."""
        after, end = self.step.after, self.step.end
        if after and not self.leads_to(after):
            return "cards"
        if self.winner is None:
            return None if after else "stopped"
        if end is None:
            return "played on"
        if end and end[0] != self.winner:
            return "winner"
        return "count" if all(map(self.miscounts, self.ways)) else None

    def fault(self) -> Fault | None:
        step, kind = self.step, self.difference()
        result = f"player {self.winner} wins" if self.winner else "the game is a draw"
        part = "at the end" if kind in ("winner", "count") else f"in battle {step.battle:,}"
        if kind == "cards" and step.after:
            facts = self._card_facts(step.after)
        elif kind == "stopped":
            facts = ["The game stopped although both players had cards."]
        elif kind == "played on":
            facts = [f"The game went on after its end: by these rules, {result} here."]
        elif kind == "winner" and step.end:
            facts = [f"The end line gives the winner as {step.end[0]}, but {result}."]
        elif kind == "count":
            facts = self.miscounts(self.ways[0])
        else:
            return None
        place = f"{part} of game {step.game:,} (line {step.line})"
        if self.is_guess:
            return Fault(step, place, facts)
        story = [] if kind == "count" else self._story()
        return Fault(step, place, story + facts, self._expected())

    def _story(self) -> list[str]:
        stacks = [held.stack for held in self.step.before]
        flips = (f"{stacks[0][one]} meets {stacks[1][two]}" for one, two in self.faces)
        story = [f"By the rules, {', and in the war '.join(flips)}."]
        if self.battle.ran_short:
            story.append("That is a tie, with too few cards for a war.")
        if self.battle.taker:
            story.append(f"Player {self.battle.taker.number} should take the cards.")
        return story

    def _expected(self) -> Position:
        if not any(held.pile for held in self.step.before + (self.step.after or ())):
            return tuple(map(Held, self.hands))
        return tuple(Held(self.unplayed[s], self.hands[s][len(self.unplayed[s]) :]) for s in SEATS)

    def _card_facts(self, after: Position) -> list[str]:
        if after == self.step.before:
            return ["No card moved: the same position is printed twice."]
        old, new = Counter(all_cards(self.step.before)), Counter(all_cards(after))
        doubled = Counter({card: times for card, times in (new - old).items() if card in old})
        changes = {"vanished": old - new, "got doubled": doubled, "appeared": new - old - doubled}
        facts = [f"{_named(cards)} {verb}." for verb, cards in changes.items() if cards]
        if self.is_guess:
            unturned = [
                f"Player {seat + 1} needed cards from the side pile, but it is still a side pile."
                for seat in SEATS
                if len(after[seat].stack) < self.turned[seat]
            ]
            return facts + unturned or ["No order of the side piles leads to what followed."]
        got, right = [Counter(held.cards) for held in after], list(map(Counter, self.hands))
        for seat in SEATS:
            if strays := (got[seat] - right[seat]) & (right[1 - seat] - got[1 - seat]):
                facts.append(f"{_named(strays)} ended up with player {seat + 1}, not {2 - seat}.")
        wrong = [seat for seat in SEATS if not self._has_right_cards(after[seat], seat)]
        return facts or [self._order_fact(after[seat], seat) for seat in wrong]

    def _order_fact(self, held: Held, seat: int) -> str:
        kept, stack = self.unplayed[seat], f"player {seat + 1}'s stack"
        if held.stack[: len(kept)] == kept:
            won = write_cards(self.hands[seat][len(kept) :])
            return f"The won cards should go under {stack} in this order: {won}."
        for start in range(1, len(held.stack)):
            if held.stack[start : start + len(kept)] == kept:
                return f"{_named(Counter(held.stack[:start]))} went on top of {stack}."
        return f"The cards of {stack} that were not played are no longer on top, in order."


def replayed(step: Step, rules: Rules, ways: list[Counting]) -> Replay:
    """The way to play the battle that comes nearest to the log, counted in any of the `ways`."""
    nearest = Replay(step, [held.cards for held in step.before], rules, ways)
    if nearest.is_guess:
        for guess in islice(_guesses(step, rules, ways), MOST_GUESSES):
            nearest = max(nearest, guess, key=lambda each: NEARNESS.index(each.difference()))
            if not nearest.difference():
                break
    return nearest


def _guesses(step: Step, rules: Rules, ways: list[Counting]) -> Iterator[Replay]:
    """The battle for each way in which face-up cards from the side piles could win, lose or tie."""
    hands, free, most_lost = [], [], 0  # Free places are those whose cards may still be swapped.
    for seat, (stack, pile) in enumerate(step.before):
        lost = Counter(stack + pile) - Counter(step.after[seat].cards if step.after else ())
        drawn = (lost - Counter(stack)) & Counter(pile)  # They were lost, so they were laid.
        hands.append([*stack, *drawn.elements(), *(Counter(pile) - drawn).elements()])
        free.append(set(range(len(stack), len(stack) + (drawn.total() or len(pile)))))
        most_lost = max(most_lost, lost.total())
    waiting = [(Replay(step, hands, rules, ways), hands, free, 0)]
    for replay, hands, free, flip in waiting:
        places = replay.faces[flip]
        choices = [sorted(free[s]) if places[s] in free[s] else [places[s]] for s in SEATS]
        outcomes = {}  # One pair of cards stands for all that end the flip in the same way.
        for picks in product(*choices):
            faces = {seat: hands[seat][picks[seat]] for seat in SEATS}
            best = strongest(rules, faces)
            outcomes[f"a tie of {faces[0].value}" if len(best) > 1 else best[0]] = picks
        for picks in outcomes.values():
            swapped = [list(hand) for hand in hands]
            for hand, place, pick in zip(swapped, places, picks, strict=True):
                hand[place], hand[pick] = hand[pick], hand[place]
            guess = Replay(step, swapped, rules, ways)
            yield guess
            # No war can have taken more cards than its loser lost.
            if len(guess.faces) > flip + 1 and min(guess.faces[flip + 1]) < most_lost:
                waiting.append((guess, swapped, [free[s] - {places[s]} for s in SEATS], flip + 1))


def _named(cards: Counter[Card], most: int = 12) -> str:
    names = list(map(str, cards.elements()))
    return listed(names if len(names) <= most else [*names[:most], f"{len(names) - most} more"])
