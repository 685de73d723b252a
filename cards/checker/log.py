"""A program's log as games: a position before each battle, and an end line after the last."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from io import StringIO
from itertools import chain, pairwise
from typing import NamedTuple

from ftfy import guess_bytes

from cards.engine import Card, Rules, Suit, WarError
from cards.engine.card import JOKER, Hand
from cards.engine.errors import quoted
from cards.engine.notation import write_cards
from cards.engine.reader.grammar import Style, is_card, split_cards
from cards.engine.reader.hands import read_faces
from cards.engine.reader.rows import INVISIBLE, TypedHand, Word, read_rows

LONGEST_LINE = 5_000  # Characters: twice a deck of the wordiest cards.

# A prompt may come before it, but not a quote: that is the program's source, in an error message.
_LINE = re.compile(r"(?<![\"'`\w])@war\b:? *(?P<end>end\b:?)?(?P<text>.*)", re.I)
_CONTAINER = re.compile(r"deque\(|array\(|np\.\w+\(")
# Ways to cut a hand into single cards: at closing brackets, commas, spaces, or between cards.
_CUTS: list[Callable[[str], list[str]]] = [
    re.compile(r"[^\])}]+[\])}]*").findall,
    re.compile(",").split,
    str.split,
    split_cards,
]


class BareCard(Card):
    """A card that was printed with no suit. None is made up for it."""

    def __post_init__(self) -> None:
        pass


class Held(NamedTuple):
    stack: Hand  # Top card first.
    pile: Hand = ()

    @property
    def cards(self) -> Hand:
        return self.stack + self.pile

    def __str__(self) -> str:
        stack = write_cards(self.stack) or "[]"
        return f"{stack} + {write_cards(self.pile)}" if self.pile else stack


Position = tuple[Held, ...]  # Player 1's cards, then player 2's.


class Line(NamedTuple):
    number: int
    text: str  # What follows "@war", or "@war end".
    is_end: bool = False
    may_be_cut: bool = False  # The log stops here, with no new line.


@dataclass
class LoggedGame:
    positions: dict[int, Position] = field(default_factory=dict)  # By line.
    end: tuple[int, ...] | None = None  # The winner, battles, wars and double wars, or a few.
    end_line: int = 0
    end_may_be_cut: bool = False

    @property
    def first(self) -> Position:
        return next(iter(self.positions.values()), (Held(()), Held(())))


def all_cards(position: Position) -> Hand:
    return position[0].cards + position[1].cards


def is_playable(position: Position) -> bool:
    return all(held.stack or held.pile for held in position)


def _as_text(data: bytes) -> str:
    """A saved log, in whatever a shell or an editor wrote."""
    try:
        # Half a suit symbol, where the log is cut, would spoil the guess for all the others.
        text: str = guess_bytes(data.rstrip(bytes(range(128, 256))))[0]
    except UnicodeError:
        raise WarError("The log is not plain text: save it as text in UTF-8.") from None
    return text


def marked_lines(log: bytes | str) -> Iterator[Line]:
    text = log if isinstance(log, str) else _as_text(log)
    rows = StringIO(INVISIBLE.sub("", text), newline=None)  # Which takes any system's line ends.
    for number, row in enumerate(rows, 1):
        found = _LINE.search(row) if "@" in row else None
        # Anything else is a sentence that mentions "@war".
        if found and (found["end"] or found.start() == 0 or "|" in found["text"]):
            yield Line(number, found["text"], bool(found["end"]), not row.endswith("\n"))


class _Reader:
    """Lines as positions. Whether the deck should have their cards is for the referee to say."""

    def __init__(self, first: Line, rules: Rules, style: Style) -> None:
        self._rules = Rules(jokers=True, ranking=rules.ranking.replace("numbers", "ace-low"))
        self._style = style
        self._known: dict[str, Card] = {}
        # The deal reader is too slow for every line, so a hand is cut into pieces that it has
        # seen before: in the finest way that gives its own reading of the first hand.
        self._words_in = lru_cache(maxsize=10_000)(_words)
        text = _parts(first)[0]
        cuts = [cut for cut in _CUTS if self._by_piece(text, cut) == _words(text)]
        self._cut = max(cuts, key=lambda cut: len(cut(text)), default=str.splitlines)

    def _by_piece(self, text: str, cut: Callable[[str], list[str]]) -> list[str]:
        return list(chain.from_iterable(map(self._words_in, cut(text))))

    def position(self, line: Line) -> Position:
        texts = _parts(line)
        try:
            parts = [self._cards(self._by_piece(text, self._cut)) for text in texts]
        except KeyError:
            words = [_words(text) for text in texts]
            self._learn([words[0] + words[1], words[2] + words[3]], line.number)
            parts = [self._cards(each) for each in words]
        step = -1 if self._style.top_last else 1
        return Held(parts[0][::step], parts[1]), Held(parts[2][::step], parts[3])

    def _cards(self, words: list[str]) -> Hand:
        return tuple(map(self._known.__getitem__, words))

    def _learn(self, hands: list[list[str]], line: int) -> None:
        if not all(map(is_card, chain(*hands))) and re.search(r"0x|\w@", " ".join(chain(*hands))):
            raise WarError(
                f"Line {line} shows where the cards are in memory, not what they are. "
                "Give the card's class __repr__ in Python, or toString in Java."
            )
        hands = [hand or ["JOKER"] for hand in hands]  # The deal reader refuses an empty hand.
        typed = [TypedHand("", [Word(word, line) for word in hand]) for hand in hands]
        if any(hand.is_the_rest for hand in typed):
            raise WarError(f'Line {line} says "the rest": print all the cards.')
        faces = chain(*read_faces(typed, self._rules, self._style.notation))
        for word, face in zip(chain(*hands), faces, strict=True):
            self._known[word] = _card(*face)


def _parts(line: Line) -> list[str]:
    """Player 1's stack and pile, then player 2's."""
    if len(line.text) > LONGEST_LINE:
        raise WarError(f"Line {line.number} is too long to be two hands of cards.")
    hands = _CONTAINER.sub("", line.text).split("|")
    if len(hands) != 2:
        raise WarError(f'Line {line.number} must have two hands, with one "|" between them.')
    return [part for hand in hands for part in hand.partition("+")[::2]]


def _words(text: str) -> list[str]:
    return [word.text for row in read_rows(text) for word in row.cards]


@cache  # Equal cards are one object, which makes hands quick to compare.
def _card(value: int, suit: Suit | None) -> Card:
    return Card(value, suit) if suit or value == JOKER else BareCard(value, None)


def _numbers(line: Line) -> tuple[int, ...]:
    words = re.findall(r"[^\s,()\[\]]+", line.text)
    if len(words) > 4 or not all(re.fullmatch(r"-?\d{1,18}", word) for word in words):
        raise WarError(
            f'Line {line.number} has {quoted(line.text.strip(), 40)} after "@war end". Print only '
            "numbers there: the winner (1, 2, or 0 for a draw), battles, wars and double wars."
        )
    return tuple(map(int, words))


def read_games(
    lines: list[Line], rules: Rules, style: Style
) -> tuple[list[LoggedGame], WarError | None]:
    """The games up to any line that cannot be read, and what is wrong with that line."""
    reader, games, unreadable = _Reader(lines[0], rules, style), [LoggedGame()], None
    for line in lines:
        if games[-1].end is not None:
            games.append(LoggedGame())
        game = games[-1]
        try:
            if line.is_end:
                game.end, game.end_line = _numbers(line), line.number
                game.end_may_be_cut = line.may_be_cut
            elif line is lines[0] or not _is_cut(line, reader, game):
                game.positions[line.number] = reader.position(line)
        except WarError as error:
            unreadable = error
            break
    _leave_out_flips(games)
    return games, unreadable


def _is_cut(line: Line, reader: _Reader, game: LoggedGame) -> bool:
    """Whether the log's last line lacks some of its cards, and not just its new line."""
    if not line.may_be_cut:
        return False
    try:
        cards = all_cards(reader.position(line))
    except WarError:
        return True
    is_closed = line.text.count("[") == line.text.count("]") == 2 and "+" not in line.text
    return not is_closed and Counter(cards) != Counter(all_cards(game.first))


def _leave_out_flips(games: list[LoggedGame]) -> None:
    """Some programs print in mid-war too. The cards that such lines lack are on the table.

    A program that loses its wars' cards prints the same, except that they never come back.
    """
    in_war, come_back = set(), False
    for game in games:
        for (earlier, old), (line, new) in pairwise(game.positions.items()):
            if _both_laid_cards(old, new) and (earlier in in_war or _may_tie(old)):
                in_war.add(line)
            elif earlier in in_war and len(all_cards(new)) == len(all_cards(game.first)):
                come_back = True
    # In a lone game the only war may be the one that ends it, and then nothing comes back.
    ends_in_war = len(games) == 1 and games[0].end and max(games[0].positions) in in_war
    if come_back or ends_in_war:
        for game in games:
            game.positions = {n: each for n, each in game.positions.items() if n not in in_war}


def _both_laid_cards(old: Position, new: Position) -> bool:
    """Each player has fewer cards than before, or none."""
    pairs = zip(old, new, strict=True)
    return old != new and all(len(now.cards) < max(1, len(then.cards)) for then, now in pairs)


def _may_tie(position: Position) -> bool:
    return len({held.stack[0].value for held in position if held.stack}) < 2
