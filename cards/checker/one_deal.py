"""Which explanations give exactly a program's result for one deal, or come nearest."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product, takewhile
from typing import Any

from cards.engine import Card, Player, Setup, WarError
from cards.engine.battle import Battle
from cards.engine.errors import SetupError
from cards.engine.options import OPTIONS
from cards.engine.player import leader
from cards.engine.rules import deck_values, pickup_is_fixed, strongest
from cards.engine.stream import Luck
from cards.narration.pickup_note import depends_on_random_pickup

from .counting import COUNTINGS, Counting, Counts, Result
from .explanations import CLASSIC, FIXED_PICKUPS, GUESSED_RULES, Explanation
from .questions import NO_WINNER, Question

STRIDE = 250  # Battles. The games advance together, so that no long one uses up all the steps.
FLIP_STEPS = 2  # Work is measured in steps. Counting a result in one way takes one.

_COMBINED = ("deck", "repeat_tie", "giant_killer", "ranking")

Changes = dict[str, Any]  # To the rules, by field.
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


class Variants:
    """The deal under the rules that no explanation speaks of too: the ace low, a goal and so on."""

    def __init__(self, question: Question) -> None:
        self.question, self.plain = question, OneDeal(question)
        self.found: list[tuple[Changes, OneDeal]] = []  # The searches in which something fits.
        self.ran_out = False

    def play(self, steps: int) -> None:
        self._steps_left = steps
        self._try({}, self.plain)
        for changes, question in self._different_games():
            self._try_variant(changes, question)
        # These are so many that one may fit by chance, so they come only if nothing else does.
        if not self.found:
            for changes in takewhile(lambda _: not self.ran_out, self._long_shots()):
                if variant := self._question_with(changes):
                    self._try_variant(changes, variant)

    def simplest_first(self) -> list[tuple[Changes, OneDeal]]:
        return sorted(self.found, key=lambda pair: _rarity(*pair))

    def _try_variant(self, changes: Changes, question: Question) -> None:
        if not self.ran_out:
            with suppress(WarError):  # Under these rules, a random pickup decides the game.
                self._try(changes, OneDeal(question, exact_only=True))

    def _try(self, changes: Changes, search: OneDeal) -> None:
        self.ran_out = not search.play(self._steps_left)
        self._steps_left -= search.steps
        # A change is mentioned only where the result needs it.
        without: set[Explanation] = set()
        for fewer, earlier in self.found:
            if fewer.items() <= changes.items():
                without.update(earlier.fits)
        search.fits = [each for each in search.fits if each not in without]
        if search.fits:
            self.found.append((changes, search))

    def _different_games(self) -> Iterator[tuple[Changes, Question]]:
        """The fewest changes first, without any that make no difference to these cards."""
        options = [
            o for o in OPTIONS if o.field in _COMBINED and o.field not in self.question.known
        ]
        choices = [[(o.field, c.value) for c in o.choices] for o in options]
        classic = {(o.field, o.classic) for o in options}
        every = [dict(pair for pair in each if pair not in classic) for each in product(*choices)]
        seen: list[tuple[Changes, object]] = [({}, _what_matters(self.question))]
        for changes in sorted(every, key=lambda each: (len(each), "ranking" not in each)):
            if question := self._question_with(changes):
                game = _what_matters(question)
                if all(game != other for fewer, other in seen if fewer.items() <= changes.items()):
                    seen.append((changes, game))
                    yield changes, question

    def _long_shots(self) -> Iterator[Changes]:
        known, cards = self.question.known, self.question.setup.cards_in_play
        battles = int(self.question.figures["battles"])
        # Nearly any result fits a limit of just that many battles, so it must look like a limit.
        if "max_battles" not in known and (battles % 5 == 0 or battles < 5):
            yield {"max_battles": battles}
        if "goal" not in known:
            goals = range(cards - 1, cards // 2, -1)
            yield from ({"goal": n} for n in sorted(goals, key=lambda n: (n % 10 > 0, n % 5 > 0)))
        if "pickup" not in known:
            for orders in product(FIXED_PICKUPS, repeat=self.question.rules.players):
                if len(set(orders)) > 1:
                    yield {"pickup": ",".join(orders)}

    def _question_with(self, changes: Changes) -> Question | None:
        """None if these rules cannot go with this deal."""
        question = self.question
        try:
            setup = replace(question.setup, rules=replace(question.rules, **changes))
        except WarError:
            return None
        ranks = {card.value for hand in setup.deal() for card in hand if card.suit}
        if changes.keys() & {"deck", "ranking"} and not ranks <= set(deck_values(setup.rules)):
            return None
        return replace(question, setup=setup, known=question.known.union(changes))


def _rarity(changes: Changes, search: OneDeal) -> int:
    """That of the simplest fit. Each change counts as rare, and a named rule not at all."""
    named = search.question.known.intersection(GUESSED_RULES)
    simplest = search.fits[0]._replace(**{rule: getattr(CLASSIC, rule) for rule in named})
    return 2 * len(changes) + simplest.rarity


def _what_matters(question: Question) -> tuple[object, ...]:
    """How a second war is laid, and which of the deal's ranks beats which."""
    cards = {card.value: card for hand in question.setup.deal() for card in hand}.values()
    winners = (strongest(question.rules, dict(enumerate(two))) for two in permutations(cards, 2))
    return question.rules.repeat_tie, *map(tuple, winners)
