"""Which explanations give exactly a program's result for one deal, or come nearest."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from cards.engine import Setup
from cards.engine.errors import SetupError
from cards.engine.rules import pickup_is_fixed

from .counting import COUNTINGS, Counting, Result
from .explanations import FIXED_PICKUPS, Explanation
from .playout import TIE_STEPS, PlainBattles, Playout, without_luck
from .questions import Question

STRIDE = 250  # Battles. The games advance together, so that no long one uses up all the steps.

RuleSet = tuple[int, str, str]  # Face down, short and pickup.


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
        (self._begin if self._pickups_are_fixed() else self._begin_despite_luck)()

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
            self._part_ways()
        self._judge()
        return self._is_done()

    def nearest(self) -> list[Explanation]:
        """The closest first, each game once, in whichever way of counting suits it best."""
        misses = {result: self._miss(result) for result in set(self.results.values())}
        best: dict[object, Explanation] = {}
        for each in sorted(self.results, key=lambda e: (misses[self.results[e]], e.oddness)):
            game = self._games[each.face_down, each.short, each.pickup]
            best.setdefault(game.result(Counting()), each)
        return list(best.values())

    def setup_of(self, explanation: Explanation) -> Setup:
        return replace(self.question.setup, rules=explanation.rules(self.question.rules), seed=0)

    def _pickups_are_fixed(self) -> bool:
        return "pickup" not in self.question.known or pickup_is_fixed(self.question.rules)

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
        plain: dict[str, PlainBattles] = defaultdict(dict)
        shared: dict[tuple[int, str], Playout] = {}
        for face_down, short, pickup in self._rule_sets():
            if (face_down, pickup) not in shared:
                setup = self._setup(face_down, "draw", pickup)
                shared[face_down, pickup] = Playout(setup, plain[pickup])
            self._games[face_down, short, pickup] = shared[face_down, pickup]

    def _begin_despite_luck(self) -> None:
        for rule_set in self._rule_sets():
            if setup := without_luck(self._setup(*rule_set)):
                self._games[rule_set] = Playout(setup)
            else:
                self.left_to_luck += 1
        if not self._games:
            raise SetupError(
                "With a random pickup this deal goes differently each time, so its counts prove "
                "nothing: check your averages or the test deals instead.",
                field="pickup",
            )

    def _part_ways(self) -> None:
        for (face_down, short, pickup), game in self._games.items():
            if game.before_short and game.rules.short != short:
                own = game.before_short.branch(replace(game.rules, short=short))
                self.steps += own.play(self.battles_played)
                self._games[face_down, short, pickup] = own

    def _going(self) -> list[Playout]:
        return [game for game in dict.fromkeys(self._games.values()) if game.is_going]

    def _stride(self, steps_left: int) -> int:
        """Short enough that a deal of nothing but ties cannot run far past the steps allowed."""
        going = sum(game.is_going for game in self._games.values())
        return max(1, min(STRIDE, steps_left // (going * 2 * TIE_STEPS)))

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
        self.fits = sorted(fits, key=lambda each: each.oddness)

    def _miss(self, result: Result) -> float:
        """0 for their very result. Each count adds its share of error, and the winner a half."""
        theirs = self.question.figures.items()
        miss = sum(abs(getattr(result, name) - int(n)) / (int(n) + 5) for name, n in theirs)
        if self.question.winner not in (None, result.winner):
            miss += 0.5
        return float(miss)
