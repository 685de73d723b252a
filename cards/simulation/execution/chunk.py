"""A chunk is a range of a run's games, and playing it is a pure function."""

from dataclasses import dataclass, field, replace

from cards.engine import Game, Setup
from cards.engine.game import cut_short

from ..tally import GameRow, Tally, row_of


@dataclass(frozen=True)
class Chunk:
    setup: Setup  # Its own game number is ignored.
    first: int
    count: int
    keep_rows: bool = False
    battle_limit: int | None = None  # For a look at games that may be too long to play out.


@dataclass
class Played:
    tally: Tally = field(default_factory=Tally)
    # One for each field of GameRow, in game order. They are empty unless the chunk keeps rows.
    columns: list[list[int]] = field(default_factory=lambda: [[] for _ in GameRow._fields])
    flips: int = 0  # Of all the games, those that never ended too.

    @property
    def rows(self) -> list[GameRow]:
        return list(map(GameRow, *self.columns))


def play_on_engine(chunk: Chunk) -> Played:
    played = Played()
    for number in range(chunk.first, chunk.first + chunk.count):
        setup = replace(chunk.setup, game=number)
        game = (cut_short(setup, chunk.battle_limit) if chunk.battle_limit else Game(setup)).play()
        played.tally.add(game)
        played.flips += game.flips
        if chunk.keep_rows:
            for column, value in zip(played.columns, row_of(game), strict=True):
                column.append(value)
    return played
