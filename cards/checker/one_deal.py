"""Which explanations give exactly a program's result for one deal, or come nearest."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from cards.engine import Card, Player, Setup
from cards.engine.battle import Battle
from cards.engine.errors import SetupError
from cards.engine.player import leader
from cards.engine.rules import pickup_is_fixed
from cards.engine.stream import Luck
from cards.narration.pickup_note import depends_on_random_pickup

from .counting import COUNTINGS, Counting, Counts, Result
from .explanations import FIXED_PICKUPS, Explanation
from .questions import NO_WINNER, Question

STRIDE = 250  # Battles. The games advance together, so that no long one uses up all the steps.
FLIP_STEPS = 2  # Work is measured in steps. Counting a result in one way takes one.

RuleSet = tuple[int, str, str]  # Face down, short and pickup.
Midgame = tuple[list[list[Card]], Counts]  # The stacks and the counts, between two battles.


class Playout:
    """The engine's battles under a fixed pickup, a few at a time.

    A `Game` would look ahead for a loop, which can take more work than a whole question may.
    """

    def __init__(self, setup: Setup, midgame: Midgame | None = None) -> None:
        stacks, counts = midgame or (_without_suits(setup), Counts())
        self.rules, self.counts = setup.rules, counts.copy()
        self.winner: int | None = None
        self.is_endless = False
        self.before_short: Midgame | None = None  # The start of a battle in which one ran short.
        self._players = [Player(seat + 1, stack=stack) for seat, stack in enumerate(stacks)]
        self._stacks = self._mark = stacks
        self._goal, self._luck = setup.goal, Luck(setup.seed, setup.game)

    @property
    def is_going(self) -> bool:
        return self.winner is None and not self.is_endless

    def result(self, way: Counting) -> Result:
        assert self.winner is not None, "only a game that has ended has a result"
        return Result(self.winner, **self.counts.counted(way))

    def play(self, last_battle: int) -> int:
        """Play to the end or to this battle, and return the steps that it took."""
        flips = 0
        while self.is_going and self.counts.battles < last_battle:
            battle = Battle(self.counts.battles + 1, self._players, self.rules, self._luck)
            while not battle.is_over:
                battle.flip()
                flips += 1
            if battle.ran_short:
                self.before_short = self._stacks, self.counts.copy()
            self._stacks = [list(player.stack) for player in self._players]
            self.counts.add(battle)
            self._check_ending(battle)
        return flips * FLIP_STEPS

    def _check_ending(self, battle: Battle) -> None:
        if not battle.taker:
            self.winner = NO_WINNER
        elif battle.taker.has_won(self._goal):
            self.winner = battle.taker.number
        elif battle.number == self.rules.max_battles:
            ahead = leader(self._players)
            self.winner = ahead.number if ahead else NO_WINNER
        elif self._stacks == self._mark and not self.rules.max_battles:
            self.is_endless = True
        elif battle.number.bit_count() == 1:  # Brent's method: a new mark at each power of two.
            self._mark = self._stacks


def _without_suits(setup: Setup) -> list[list[Card]]:
    """The deal with one card for each rank, so that a loop shows as soon as the ranks repeat."""
    card_of = {card.value: card for hand in setup.deal() for card in hand}
    return [[card_of[card.value] for card in hand] for hand in setup.deal()]


class OneDeal:
    """Call `play`, and then read the answer."""

    def __init__(self, question: Question, *, exact_only: bool = False) -> None:
        if question.setup.shuffle_hands:
            raise SetupError(
                "One game cannot be explained if its hands are shuffled.", field="hand_1"
            )
        self.question = question
        self.left_to_luck = 0  # Sets of rules under which a random pickup decides the game.
        self.battles_played = self.steps = 0
        self._games: dict[RuleSet, Playout] = {}
        battles = int(question.figures["battles"])
        # A game this much longer than theirs is not even near.
        self._last_battle = battles if exact_only else battles * 5 // 4 + 20
        self.results: dict[Explanation, Result] = {}
        self.fits: list[Explanation] = []
        if "pickup" in question.known and not pickup_is_fixed(question.rules):
            self._begin_despite_luck()
        else:
            self._begin()

    @property
    def cut_short(self) -> int:
        """Sets of rules that might yet have fitted when the steps ran out."""
        if self.battles_played >= self.question.figures["battles"]:
            return 0
        return sum(game.is_going for game in self._games.values())

    def play(self, steps: int) -> bool:
        """Go on until this many steps are taken in all. Returns whether that was enough."""
        while not self._is_done() and self.steps < steps:
            stride = self._stride(steps - self.steps)
            self.battles_played = min(self.battles_played + stride, self._last_battle)
            for game in self._going():
                self.steps += game.play(self.battles_played)
            self._branch_where_short()
        self._judge()
        return self._is_done()

    def nearest(self) -> list[Explanation]:
        """The closest first, each game once, in whichever way of counting suits it best."""
        misses = {result: self._miss(result) for result in set(self.results.values())}
        best: dict[object, Explanation] = {}
        for each in sorted(self.results, key=lambda e: (misses[self.results[e]], e.rarity)):
            game = self._games[each.face_down, each.short, each.pickup]
            best.setdefault(game.result(Counting()), each)
        return list(best.values())

    def setup_of(self, explanation: Explanation) -> Setup:
        return replace(self.question.setup, rules=explanation.rules(self.question.rules), seed=0)

    def _rule_sets(self) -> Iterator[RuleSet]:
        values = self.question.values_to_try
        pickups = values("pickup") if "pickup" in self.question.known else FIXED_PICKUPS
        return product(values("face_down"), values("short"), pickups)

    def _setup(self, face_down: int, short: str, pickup: str) -> Setup:
        rules = replace(self.question.rules, face_down=face_down, short=short, pickup=pickup)
        return replace(self.question.setup, rules=rules)

    def _begin(self) -> None:
        """Until someone runs short, one game serves for all the ways of doing so.

        It is played under `draw`, where that is sure to be noticed, and to stop it.
        """
        shared: dict[tuple[int, str], Playout] = {}
        for face_down, short, pickup in self._rule_sets():
            if (face_down, pickup) not in shared:
                shared[face_down, pickup] = Playout(self._setup(face_down, "draw", pickup))
            self._games[face_down, short, pickup] = shared[face_down, pickup]

    def _begin_despite_luck(self) -> None:
        """A game that ends before any won card comes round is the same under every pickup."""
        for rule_set in self._rule_sets():
            face_down, short, _ = rule_set
            if depends_on_random_pickup(self._setup(face_down, short, "shuffled")):
                self.left_to_luck += 1
            else:
                self._games[rule_set] = Playout(self._setup(face_down, short, "winner-first"))
        if not self._games:
            raise SetupError(
                "With a random pickup this deal goes differently each time, so its counts prove "
                "nothing: check a log instead.",
                field="pickup",
            )

    def _branch_where_short(self) -> None:
        """Where a shared game ran short, each way of running short goes on from that battle."""
        for (face_down, short, pickup), game in self._games.items():
            if game.before_short and game.rules.short != short:
                own = Playout(self._setup(face_down, short, pickup), game.before_short)
                self.steps += own.play(self.battles_played)
                self._games[face_down, short, pickup] = own

    def _going(self) -> list[Playout]:
        return [game for game in dict.fromkeys(self._games.values()) if game.is_going]

    def _stride(self, steps_left: int) -> int:
        """Short enough that a deal of nothing but ties cannot run far past the steps allowed."""
        going = sum(game.is_going for game in self._games.values())
        return max(1, min(STRIDE, steps_left // (going * 2 * FLIP_STEPS)))

    def _is_done(self) -> bool:
        return self.battles_played == self._last_battle or not self._going()

    def _judge(self) -> None:
        ended = {game for game in self._games.values() if game.winner is not None}
        counted = {game: [(way, game.result(way)) for way in COUNTINGS] for game in ended}
        self.steps += len(ended) * len(COUNTINGS)
        self.results = {
            Explanation(*rule_set, *way): result
            for rule_set, game in self._games.items()
            for way, result in counted.get(game, ())
        }
        exact = {result for result in set(self.results.values()) if not self._miss(result)}
        fits = (each for each, result in self.results.items() if result in exact)
        self.fits = sorted(fits, key=lambda each: each.rarity)

    def _miss(self, result: Result) -> float:
        """0 for their very result. Each count adds its share of error, and the winner a half."""
        theirs = self.question.figures.items()
        miss = sum(abs(getattr(result, name) - int(n)) / (int(n) + 5) for name, n in theirs)
        if self.question.winner not in (None, result.winner):
            miss += 0.5
        return float(miss)
