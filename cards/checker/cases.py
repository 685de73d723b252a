"""Small deals that each test one thing. Their results come from the engine."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from cards.engine import Card, Game, Rules, Setup, WarError
from cards.engine.card import JOKER, Hand
from cards.engine.deck import new_cards
from cards.engine.options import PRESETS
from cards.engine.rules import deck_values, full_war, pickup_is_fixed, rank

from .pickup_deals import pickup_deals
from .playout import Result, ends_before_won_cards_return
from .questions import NO_WINNER

Hands = tuple[Hand, ...]


@dataclass(frozen=True)
class Case:
    tests: str  # A sentence.
    setup: Setup

    def result(self) -> Result:
        game = Game(self.setup).play()
        winner = game.winner.number if game.winner else NO_WINNER
        return Result(winner, game.battles, game.wars, game.double_wars)

    def as_json(self) -> dict[str, Any]:
        game = Game(self.setup).play()
        return {
            "tests": self.tests,
            "deal": [[str(card) for card in hand] for hand in game.deal],
            "outcome": game.outcome,
            "winner": game.winner.number if game.winner else None,
            "battles": game.battles,
            "wars": game.wars,
            "double_wars": game.double_wars,
            "held": [player.held for player in game.players],
            "rules": self.setup.save()["rules"],
        }


def _sketches(rules: Rules) -> dict[str, str]:
    """Hands in outline. The letters a to e are five ranks from the lowest to the highest, and j is
    a joker. A - is the weakest card left over and a + the strongest: the winner's face-down cards
    are weak, so that a program that turns up the wrong one gets the wrong winner.
    """
    down, again = rules.face_down, full_war(rules, wars_so_far=1) - 1
    weak, strong, weak_again, strong_again = "-" * down, "+" * down, "-" * again, "+" * again
    one_war, other_war = f"c{weak}a", f"c{strong}a"
    sketches = {
        "The higher card takes the battle.": "dc ba",
        "The highest rank meets the lowest.": "e a",
        "A tie starts a war, which the face-up cards decide.": f"c{weak}dd c{strong}bb",
        "A war takes the right number of face-down cards.": "cddddcc cbbbbaa",
        # Before the other deals that use a hand's last card, so that it is the first to fail.
        "A player with exactly enough cards for a war is not short.": f"c{weak}d c{strong}b",
        "A second tie in one battle makes a double war.": (
            f"{one_war}{weak_again}dd {other_war}{strong_again}bb"
        ),
        "A third tie in one battle is still one double war.": (
            f"{one_war}{weak_again}c{weak_again}d {other_war}{strong_again}c{strong_again}b"
        ),
        "Wars in two battles running are not a double war.": (
            f"c{strong}bc{strong}b c{weak}dc{weak}d"
        ),
    }
    if down > 0:
        sketches |= {
            "Player 1 is short of cards for a war, and their last card is the better.": (
                f"cd c{strong}b"
            ),
            "Player 2 is short of cards for a war, and their last card is the worse.": (
                f"c{strong}d cb"
            ),
        }
    if down > 1:
        sketches["Both are short of cards for a war, and one has fewer."] = "cd c+b"
    sketches |= {
        "A player has no card left when the tie comes.": f"c c{strong}b",
        "A player has no card left when a war ties again.": f"{one_war} {other_war}{weak_again}d",
        "Both run out at once, on a tie.": "c c",
    }
    if rules.jokers:
        sketches["Two jokers tie."] = f"j{weak}d j{strong}b"
        sketches["A joker beats the highest rank and the lowest."] = "ea jj"
    if rules.players > 2:
        sketches["A tie below the best card means nothing."] = "b b d"
        sketches["Three who tie all fight the war."] = f"c{weak}b c{weak}b c{weak}d"
    return sketches


def _drawn(sketch: str, rules: Rules) -> Hands:
    """Real cards for a sketch. Any further players get one weak card, and lose it at once."""
    deck = sorted(new_cards(rules), key=partial(rank, rules))
    values = list(dict.fromkeys(card.value for card in deck if card.value != JOKER))
    named = {"abcde"[i]: values[(len(values) - 1) * i // 4] for i in range(5)} | {"j": JOKER}
    hands = sketch.split()
    places = [(seat, at, mark) for seat, h in enumerate(hands) for at, mark in enumerate(h)]
    places += [(seat, 0, "_") for seat in range(len(hands), rules.players)]
    cards = {}
    # The named ranks choose first, then the further players, and the rest is left over.
    for seat, at, mark in sorted(places, key=lambda place: "_-+".find(place[2])):
        wanted = [named[mark]] if mark in named else values
        fitting = [card for card in deck if card.value in wanted]
        if not fitting:
            raise WarError("The deck has too few cards for this deal.")
        cards[seat, at] = fitting[-1 if mark == "+" else 0]
        deck.remove(cards[seat, at])
    in_order = sorted(cards)
    return tuple(tuple(cards[p] for p in in_order if p[0] == s) for s in range(rules.players))


def _ladder(rules: Rules) -> Hands:
    """Each rank against the one below it."""
    deck = sorted(new_cards(replace(rules, jokers=False)), key=partial(rank, rules))
    lower, higher = deck[0:-4:4], deck[5::4]
    return (tuple(lower), tuple(higher), *((card,) for card in deck[1 : rules.players - 1]))


def _one_sided(rules: Rules) -> Hands:
    """The whole deck, with its best cards to player 1."""
    deck: Sequence[Card] = sorted(new_cards(rules), key=partial(rank, rules), reverse=True)
    each = len(deck) // rules.players
    return tuple(tuple(deck[seat * each : (seat + 1) * each]) for seat in range(rules.players))


def _small_deals(rules: Rules) -> Iterator[tuple[str, Hands]]:
    ranks = len(deck_values(rules))
    for number, (tests, sketch) in enumerate(_sketches(rules).items()):
        if number == 1:
            yield f"Each of the {ranks} ranks beats the one below it.", _ladder(rules)
        with suppress(WarError):
            yield tests, _drawn(sketch, rules)
    if rules.goal:
        yield "The game ends when a player reaches the goal.", _one_sided(rules)
    if rules.max_battles and rules.max_battles < len(_one_sided(rules)[0]):
        yield "The game ends at its last battle, and most cards wins.", _one_sided(rules)


def _case(tests: str, hands: Hands, rules: Rules, preset: str) -> Case:
    """A goal is more than half of a deck, so a small deal may be unable to have the same one."""
    cards, goal = sum(map(len, hands)), rules.goal
    if goal and "goal" in PRESETS[preset].changes:
        goal = Rules.preset(preset, cards_in_play=cards).goal
    elif goal and goal > cards:
        goal = None
    if goal != rules.goal:
        tests = f"{tests[:-1]} (the goal here is {f'{goal} cards' if goal else 'all the cards'})."
    return Case(tests, Setup(rules=replace(rules, goal=goal), hands=hands, seed=0))


@lru_cache(maxsize=64)
def cases_for_any_pickup(rules: Rules, preset: str = "classic") -> tuple[Case, ...]:
    cases = (_case(tests, hands, rules, preset) for tests, hands in _small_deals(rules))
    return tuple(case for case in cases if ends_before_won_cards_return(case.setup))


def cases_for(rules: Rules, preset: str = "classic") -> list[Case]:
    """Name the preset if the goal is its own, which is then scaled to each deal as `game` does."""
    of_pickup = pickup_deals(rules) if pickup_is_fixed(rules) else {}
    return [*cases_for_any_pickup(rules, preset), *(Case(*each) for each in of_pickup.items())]
