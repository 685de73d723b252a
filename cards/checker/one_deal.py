"""Which rules give exactly a program's result for one deal, or come nearest."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product
from typing import Any, NamedTuple

from cards.engine import Ending, Game, Setup, WarError
from cards.engine.errors import SetupError
from cards.engine.game import cut_short
from cards.engine.options import OPTIONS
from cards.engine.rules import deck_values, strongest
from cards.narration.pickup_note import depends_on_random_pickup

from .counting import COUNTINGS, OUR_COUNTING, Result, play_and_count
from .questions import FIXED_PICKUPS, GUESSED_RULES, NO_WINNER, PARTS, Explanation, Question

LAST_BATTLE = 10_000  # So that no one game uses up all the steps.
FLIP_STEPS = 2  # Work is measured in steps. Counting a result in one way takes one.

_COMBINED = ("deck", "repeat_tie", "giant_killer", "ranking")

Changes = dict[str, Any]  # To the rules, by field.


class Attempt(NamedTuple):
    """The deal, played under one explanation."""

    changes: Changes  # To the rules that no explanation speaks of: the ace low, a goal and so on.
    explanation: Explanation
    setup: Setup
    result: Result


class OneDeal:
    def __init__(self, question: Question, steps: int) -> None:
        require_explainable(question)
        self.question, self._steps_left = question, steps
        self.ran_out = self.left_to_luck = False
        self.fits: list[Attempt] = []
        self.plain = self._try({}, question.setup)
        for changes, setup in _different_games(question):
            self._try(changes, setup)
        # These are so many that one may fit by chance, so they come only if nothing else does.
        for changes in () if self.fits else _long_shots(question):
            if not self.ran_out and (changed := _with(changes, question.setup)):
                self._try(changes, changed)
        self.fits.sort(key=lambda fit: 2 * len(fit.changes) + fit.explanation.rarity)

    def nearest(self) -> list[Attempt]:
        """The closest first, each game once, in whichever way of counting suits it best."""
        ours = {t.setup: t.result for t in self.plain if t.explanation.counting == OUR_COUNTING}
        best: dict[Result, Attempt] = {}
        for attempt in sorted(self.plain, key=lambda t: (self._miss(t), t.explanation.rarity)):
            best.setdefault(ours[attempt.setup], attempt)
        return list(best.values())

    def _try(self, changes: Changes, setup: Setup) -> list[Attempt]:
        battles = int(self.question.figures["battles"])
        # The nearest have no changes, and a game this much longer than theirs is not even near.
        last = min(battles if changes else battles * 5 // 4 + 20, LAST_BATTLE)
        attempts: list[Attempt] = []
        for ended, game in self._games(setup, self.question.known.union(changes), last):
            if not changes or battles in (game.battles, game.flips):
                attempts += self._counted(changes, ended)
        # A change is mentioned only where the result needs it.
        needless = {fit.explanation for fit in self.fits if fit.changes.items() <= changes.items()}
        self.fits += [t for t in attempts if not self._miss(t) and t.explanation not in needless]
        return attempts

    def _games(
        self, setup: Setup, known: frozenset[str], last: int
    ) -> Iterator[tuple[Setup, Game]]:
        """Those that end by the last battle."""
        face_downs, shorts, pickups = _values_to_try(setup, known)
        for face_down, pickup in product(face_downs, pickups):
            # Until someone runs short, one game serves for all the ways of doing so. With two
            # players, `draw` is sure to stop it there.
            shared = self._play(_changed(setup, face_down, "draw", pickup), last)
            ran_short = setup.rules.players > 2 or (shared and shared.ending == Ending.RAN_SHORT)
            for each in (_changed(setup, face_down, short, pickup) for short in shorts):
                if game := self._play(each, last) if ran_short else shared:
                    yield each, game

    def _play(self, setup: Setup, last: int) -> Game | None:
        if self._steps_left <= 0:
            self.ran_out = True
            return None
        if depends_on_random_pickup(setup):
            self.left_to_luck = True
            return None
        # With a limit of its own, a game does not look ahead for a loop, which doubles the work.
        rules = replace(setup.rules, max_battles=setup.rules.max_battles or last + 1)
        game = cut_short(replace(setup, rules=rules), last).play()
        self._steps_left -= game.flips * FLIP_STEPS
        return None if game.ending == Ending.LIMIT else game

    def _counted(self, changes: Changes, setup: Setup) -> Iterator[Attempt]:
        game, rules = Game(setup), setup.rules
        counts = play_and_count(game)
        winner = game.winner.number if game.winner else NO_WINNER
        self._steps_left -= game.flips * FLIP_STEPS + len(COUNTINGS)
        for way in COUNTINGS:
            each = Explanation(rules.face_down, rules.short, rules.pickup, *way)
            yield Attempt(changes, each, setup, Result(winner, **counts.counted(way)))

    def _miss(self, attempt: Attempt) -> float:
        """0 for their very result. Each count adds its share of error, and the winner a half."""
        theirs = self.question.figures.items()
        miss = sum(abs(getattr(attempt.result, name) - int(n)) / (int(n) + 5) for name, n in theirs)
        if self.question.winner not in (None, attempt.result.winner):
            miss += 0.5
        return float(miss)


def require_explainable(question: Question) -> None:
    setup = question.setup
    if setup.shuffle_hands:
        raise SetupError("One game cannot be explained if its hands are shuffled.", field="hand_1")
    rule_sets = product(*_values_to_try(setup, question.known))
    if all(depends_on_random_pickup(_changed(setup, *each)) for each in rule_sets):
        raise SetupError(
            "With a random pickup this deal goes differently each time, so its counts prove "
            "nothing: check a log instead.",
            field="pickup",
        )


def _values_to_try(setup: Setup, known: frozenset[str]) -> Iterator[tuple[Any, ...]]:
    every = PARTS | {"pickup": FIXED_PICKUPS}
    for rule in GUESSED_RULES:
        yield (getattr(setup.rules, rule),) if rule in known else every[rule]


def _changed(setup: Setup, face_down: int, short: str, pickup: str) -> Setup:
    rules = replace(setup.rules, face_down=face_down, short=short, pickup=pickup)
    return replace(setup, rules=rules, seed=0)


def _different_games(question: Question) -> Iterator[tuple[Changes, Setup]]:
    """The fewest changes first, without any that make no difference to these cards."""
    options = [o for o in OPTIONS if o.field in _COMBINED and o.field not in question.known]
    choices = [[(o.field, c.value) for c in o.choices] for o in options]
    classic = {(o.field, o.classic) for o in options}
    every = [dict(pair for pair in each if pair not in classic) for each in product(*choices)]
    seen: list[tuple[Changes, object]] = [({}, _what_matters(question.setup))]
    for changes in sorted(every, key=lambda each: (len(each), "ranking" not in each)):
        if setup := _with(changes, question.setup):
            game = _what_matters(setup)
            if all(game != other for fewer, other in seen if fewer.items() <= changes.items()):
                seen.append((changes, game))
                yield changes, setup


def _what_matters(setup: Setup) -> tuple[object, ...]:
    """How a second war is laid, and which of the deal's ranks beats which."""
    cards = {card.value: card for hand in setup.deal() for card in hand}.values()
    winners = (strongest(setup.rules, dict(enumerate(two))) for two in permutations(cards, 2))
    return setup.rules.repeat_tie, *map(tuple, winners)


def _long_shots(question: Question) -> Iterator[Changes]:
    known, cards = question.known, question.setup.cards_in_play
    battles = int(question.figures["battles"])
    # Nearly any result fits a limit of just that many battles, so it must look like a limit.
    if "max_battles" not in known and (battles % 5 == 0 or battles < 5):
        yield {"max_battles": battles}
    if "goal" not in known:
        goals = range(cards - 1, cards // 2, -1)
        yield from ({"goal": n} for n in sorted(goals, key=lambda n: (n % 10 > 0, n % 5 > 0)))
    if "pickup" not in known:
        for orders in product(FIXED_PICKUPS, repeat=question.rules.players):
            if len(set(orders)) > 1:
                yield {"pickup": ",".join(orders)}


def _with(changes: Changes, setup: Setup) -> Setup | None:
    """None if these rules cannot go with this deal."""
    ranks = {card.value for hand in setup.deal() for card in hand if card.suit}
    with suppress(WarError):
        rules = replace(setup.rules, **changes)
        if ranks <= set(deck_values(rules)) or not changes.keys() & {"deck", "ranking"}:
            return replace(setup, rules=rules)
    return None
