"""What happened, in words short enough to be read aloud: the result first."""

from collections.abc import Sequence

from cards.engine import Card, Ending, Flip, Game, Loop, Rules
from cards.engine.game import BATTLE_LIMIT
from cards.engine.notation import rank_name
from cards.engine.rules import strongest
from cards.limits import MAX_NAME
from cards.text import counted, in_sentence, listed

_WARS = ("War", "Double war", "Triple war", "Quadruple war")
_TIES = {2: "Two", 3: "Three", 4: "Four"}
_THIRD_PERSON = {"have": "has", "are": "is", "go": "goes"}


def war_name(depth: int) -> str:
    return _WARS[depth - 1] if depth <= len(_WARS) else f"{depth} wars in a row"


def loop_in_words(loop: Loop) -> str:
    start = f"after battle {loop.start:,}" if loop.start else "from the very start"
    return f"a loop of {counted(loop.length, 'battle')} repeats {start}"


def haul(flip: Flip) -> int:
    """The cards that the taker gets."""
    return flip.on_table + sum(map(len, flip.given_up))


def knocked_out(flip: Flip) -> list[int]:
    """The numbers of the players whose last battle this flip has ended."""
    began = (seat for seat, laid in enumerate(flip.table[0]) if laid)
    return [] if flip.next_war else [seat + 1 for seat in began if not flip.held[seat]]


def ran_short(flip: Flip, rules: Rules) -> list[int]:
    """The numbers of those who lost a battle because they could not lay its war."""
    tied = strongest(rules, _faces(flip))
    gave_up = [seat for seat, cards in enumerate(flip.given_up) if cards]
    return sorted({seat + 1 for seat in tied + gave_up if seat + 1 != flip.taker})


def _faces(flip: Flip) -> dict[int, Card]:
    return {seat: card for seat, card in enumerate(flip.cards) if card}


class Speaker:
    """Speaks of players by name, but to one of them, if given, as "you"."""

    def __init__(self, names: Sequence[str], you: int | None, longest_name: int = MAX_NAME) -> None:
        self._names, self.you, self._longest_name = names, you, longest_name

    def does(self, number: int, verb: str, you: str = "You") -> str:
        return self.do([number], verb, you)

    def do(self, numbers: Sequence[int], verb: str, you: str = "You") -> str:
        """Some players as the subject of a verb, which is given as it goes with "you"."""
        if len(numbers) == 1 and not self._is_you(numbers[0]):
            verb = _THIRD_PERSON.get(verb, f"{verb}s")
        return f"{self.names(numbers, you)} {verb}"

    def names(self, numbers: Sequence[int], you: str = "you") -> str:
        names = [self._name(number) for number in numbers if not self._is_you(number)]
        if any(map(self._is_you, numbers)):
            names.insert(0, you)
        return listed(names)

    def _is_you(self, number: int) -> bool:
        if self.you:
            return number == self.you
        return self._names[number - 1] == "You"  # Or we would say "You takes the cards".

    def _name(self, number: int) -> str:
        name = self._names[number - 1]
        if len(name) > self._longest_name:
            name = f"{name[: self._longest_name - 1]}…"
        return in_sentence(name)


class Narrator(Speaker):
    def __init__(self, game: Game, you: int | None = None, longest_name: int = MAX_NAME) -> None:
        super().__init__([player.name for player in game.players], you, longest_name)
        self.game = game

    def flip(self, flip: Flip) -> str:
        if flip.next_war:
            who = f" {self.do(flip.fighters, 'fight')}." if len(flip.cards) > 2 else ""
            war = war_name(flip.depth + 1)
            return f"{war}! {self._cards(flip)}{who} {flip.stake} cards at stake."
        if flip.ending:
            return f"{self.result()} {self.reason(flip)} Last cards: {self._cards(flip)}"
        assert flip.taker, "a flip that is neither a tie nor an ending has a taker"
        taken = f"{self.does(flip.taker, 'take')} the cards."
        if flip.depth:
            taken = f"{self.does(flip.taker, 'win')} the war and {haul(flip)} cards."
        out = f" {self.do(gone, 'are')} out." if (gone := knocked_out(flip)) else ""
        return f"{taken} {self._cards(flip)}{out}"

    def jump(self, battles: int, flip: Flip) -> str:
        """One summary of many flips."""
        if flip.ending in (Ending.LOOP, Ending.LIMIT):
            return f"{self.result()} {self.reason(flip)}"
        if flip.ending:
            return f"{self.result()} {self.reason(flip)} {self.totals()}"
        return f"{self.flip(flip)} Jumped {counted(battles, 'battle')} ahead."

    def deal(self) -> str:
        first, *others = map(len, self.game.deal)
        rest = "each" if set(others) == {first} else f"against {listed(map(str, others))}"
        return f"{counted(first, 'card')} {rest}."

    def result(self) -> str:
        if self.game.winner:
            return f"{self.does(self.game.winner.number, 'win')} the game!"
        if self.game.ending == Ending.LOOP:
            return "The game is endless."
        if self.game.ending == Ending.LIMIT:
            return "The game is unfinished."
        return "The game is a draw."

    def reason(self, last: Flip) -> str:
        """Why the game ended with this flip."""
        game = self.game
        if game.ending == Ending.LOOP and game.loop:
            return f"Nobody can win: {loop_in_words(game.loop)}."
        if game.ending == Ending.LIMIT:
            return f"Nobody has won after {BATTLE_LIMIT:,} battles."
        if game.ending == Ending.MAX_BATTLES:
            most = max(player.held for player in game.players)
            leaders = [player.number for player in game.players if player.held == most]
            cards = f"the most cards: {most}" if game.winner else f"{most} cards each"
            return f"Time is up. {self.do(leaders, 'hold')} {cards}."
        if not game.winner:
            return "There are too few cards for the war."
        if game.ending == Ending.RAN_SHORT:
            short = ran_short(last, game.setup.rules)
            return f"{self.do(short, 'have')} too few cards for the war."
        cards = counted(game.winner.held, "card")
        held = f"all {cards}" if game.ending == Ending.ALL_CARDS else f"{cards}, reaching the goal"
        return f"{self.does(game.winner.number, 'hold')} {held}."

    def warning(self) -> str:
        """Once an endless game is in its loop, and until the loop closes."""
        game = self.game
        if game.loop and not game.is_over and game.battles > game.loop.start:
            return f"This game is endless: {loop_in_words(game.loop)}."
        return ""

    def totals(self) -> str:
        game = self.game
        return f"It took {counted(game.battles, 'battle')} and {counted(game.wars, 'war')}."

    def _cards(self, flip: Flip) -> str:
        faces = _faces(flip)
        best = strongest(self.game.setup.rules, faces)
        high = self._rank(faces[best[0]])
        if len(best) > 1:
            return f"{_TIES[len(best)]} {high}s."
        others = dict.fromkeys(self._rank(card) for seat, card in faces.items() if seat not in best)
        beats = f"{high.capitalize()} beats {listed(others)}."
        if flip.power == "joker":
            return f"{beats} A joker beats everything."
        return f"Giant-killer! {beats}" if flip.power else beats

    def _rank(self, card: Card) -> str:
        return rank_name(card, self.game.setup.rules.ranking)
