"""A game of War and who sits at it: the one value that a session or a room keeps.

Every page is drawn from this and from who is looking, so no sentence is stored.
"""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any, Self

from cards.engine import Flip, Game, Setup
from cards.engine.errors import damaged
from cards.engine.notation import read_cards, restore_table, save_table
from cards.engine.rules import can_loop, pickup_is_fixed
from cards.engine.setup import require_version
from cards.site import links

from .seats import Seat, numbers_of_people
from .timeline import timeline_of

VERSION = 2
NO_CARD = "-"


@dataclass
class WarTable:
    template = "play/war.html"  # The parts of a page that are this game's own.

    id: str  # What browsers know the game by, since the seed would give the cards away.
    game: Game
    seats: list[Seat]
    last: Flip | None = None
    turned: list[int] = field(default_factory=list)  # Who has turned their card for the next flip.
    jumped: int = 0  # The battles that were skipped on the way to the last flip.

    @classmethod
    def begin(cls, setup: Setup, seats: list[Seat]) -> Self:
        names = [seat.name for seat in seats]
        game = Game(setup, names=names)
        if can_loop(setup.rules):  # Any loop is proved now, and not under some lock later.
            game, _ = timeline_of(setup).at(0, names)
        return cls(secrets.token_hex(8), game, seats)

    def again(self, *, swapped: bool = False) -> Self:
        """`swapped` plays the same deal, with the hands passed on."""
        setup = self.game.setup
        setup = replace(setup, swapped=True) if swapped else Setup(rules=setup.rules)
        return self.begin(setup, [replace(seat) for seat in self.seats])

    @property
    def people(self) -> list[int]:
        return numbers_of_people(self.seats)

    @property
    def is_over(self) -> bool:
        return self.game.is_over

    @property
    def has_begun(self) -> bool:
        return bool(self.last or self.turned)

    @property
    def is_settled(self) -> bool:
        """Every person is out, or the game goes round in a loop."""
        playing = {*self._due(), *(each.number for each in self.game.players if each.held)}
        return not self.is_over and (playing.isdisjoint(self.people) or self.is_looping)

    @property
    def is_waiting(self) -> bool:
        return not self.is_over

    @property
    def choices(self) -> object:
        return self.game.setup.rules, [(seat.name, seat.face) for seat in self.seats]

    @property
    def is_looping(self) -> bool:
        return bool(self.game.loop and self.game.battles > self.game.loop.start)

    @property
    def has_chance(self) -> bool:
        """Under a fixed pickup the cards' order decides all, so a chance would mislead."""
        return not self.is_over and not pickup_is_fixed(self.game.setup.rules)

    @property
    def turn(self) -> str:
        return f"{self.id}.{self.game.flips}"

    @property
    def progress(self) -> int:
        return self.game.flips * len(self.seats) + len(self.turned)

    @property
    def waiting_for(self) -> list[int]:
        """The people who are in the next flip, and have not turned their card."""
        people = [number for number in self._due() if not self.seats[number - 1].plays_itself]
        return [number for number in people if number not in self.turned]

    def _due(self) -> list[int]:
        game = self.game
        due = game.battle.fighters if game.battle else [each for each in game.players if each.held]
        return [] if game.is_over else [each.number for each in due]

    def play(self, number: int) -> None:
        """When only computers are in a flip, it is anyone's to set off."""
        if number in self.waiting_for:
            self.turned.append(number)
        if not self.waiting_for:
            self.flip()

    def let_computers_move(self) -> None:
        """Call it when a seat has got a stand-in."""
        if self.turned and not self.waiting_for:
            self.flip()

    def flip(self) -> None:
        self._arrive(self.game.flip(), jumped=0)

    def next_war(self) -> None:
        """In a war that is the next flip, or its result would never be seen."""
        if self.game.battle:
            self.flip()
        else:
            self._jump(timeline_of(self.game.setup).war_after(self.game.flips))

    def finish(self) -> None:
        self._jump(timeline_of(self.game.setup).flips)

    def _jump(self, number: int) -> None:
        before, names = self.game.battles, [seat.name for seat in self.seats]
        self.game, flip = timeline_of(self.game.setup).at(number, names)
        assert flip, "a jump always passes at least one flip"
        self._arrive(flip, jumped=max(1, self.game.battles - before))

    def _arrive(self, flip: Flip, jumped: int) -> None:
        self.last, self.turned, self.jumped = flip, [], jumped
        if self.game.winner:
            self.seats[self.game.winner.seat].wins += 1

    @property
    def replay_url(self) -> str:
        """It gives the cards away, so it is only for a game that is over."""
        return links.replay_url(self.game.setup)

    def save(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "id": self.id,
            "game": self.game.save(),
            "seats": [seat.save() for seat in self.seats],
            "last": _save_flip(self.last) if self.last else None,
            "turned": list(self.turned),
            "jumped": self.jumped,
        }

    @classmethod
    def restore(cls, saved: Any) -> Self:
        with damaged("game"):
            saved = _from_version_1(saved) if saved["version"] == 1 else saved
            require_version(saved["version"], VERSION)
            game = Game.restore(saved["game"])
            seats = [Seat.restore(seat) for seat, _ in zip(saved["seats"], game.deal, strict=True)]
            last = _restore_flip(saved["last"], game) if game.flips or game.is_over else None
            table = cls(str(saved["id"]), game, seats, last, jumped=int(saved["jumped"]))
            table.turned = [number for number in table._due() if number in saved["turned"]]
            if table.turned and not table.waiting_for:
                raise ValueError("a flip that waits for nobody has been played")
            return table


def _from_version_1(saved: Any) -> dict[str, Any]:
    """Those were all of one person against one computer."""
    you, computer = saved["game"]["names"]
    seats = [Seat(you), Seat("Computer" if computer == "You" else computer, "robot")]
    game = saved["game"] | {"names": [seat.name for seat in seats]}
    more = {"seats": [seat.save() for seat in seats], "turned": [], "jumped": 0}
    return {**saved, "version": VERSION, "game": game, **more}


def _save_flip(flip: Flip) -> dict[str, Any]:
    """Only what the game itself no longer knows."""
    return {
        "cards": " ".join(str(card or NO_CARD) for card in flip.cards),
        "table": save_table(flip.table),
        "taker": flip.taker,
        "power": flip.power,
        "given_up": save_table([flip.given_up] if flip.given_up else []),
    }


def _restore_flip(saved: Any, game: Game) -> Flip:
    seats, war = len(game.players), game.battle.next_war() if game.battle else {}
    codes = saved["cards"].split()
    flip = Flip(
        number=game.flips,
        battle=game.battles,
        wars=game.wars,
        double_wars=game.double_wars,
        cards=tuple(None if code == NO_CARD else read_cards(code)[0] for code in codes),
        table=tuple(restore_table(saved["table"], seats)),
        taker=next((each.number for each in game.players if each.number == saved["taker"]), None),
        power=str(saved["power"]) if saved["power"] else None,
        next_war=tuple(war.get(each, 0) for each in game.players) if war else None,
        held=tuple(player.held for player in game.players),
        ending=game.ending,
        fighters=tuple(each.number for each in war),
        given_up=next(iter(restore_table(saved.get("given_up", []), seats)), ()),
    )
    was_laid = all(laid for laid, card in zip(flip.table[0], flip.cards, strict=True) if card)
    if not (was_laid and sum(map(bool, flip.cards)) > 1 and (flip.taker or war or flip.ending)):
        raise ValueError("not a flip")
    return flip
