"""A table of War as one viewer sees it, and what they are told. No face-down card gets in."""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from cards.engine import Card, Flip, Game, Player, Rules
from cards.engine.card import ACE, Hand
from cards.engine.describing import house_rules_in_words, rules_name
from cards.engine.pickup import by_seat
from cards.narration.sentences import Narrator, haul, war_name
from cards.text import counted, listed

from .seats import Seat
from .table import WarTable

BANNER_NAME = 10  # Characters. The banner has one line, and must keep its verb.

# Clockwise from the viewer, with the key that each place has on a shared keyboard.
PLACES = {
    2: {"near": "A", "far": "L"},
    3: {"near": "B", "far left": "Q", "far right": "P"},
    4: {"near left": "Z", "far left": "Q", "far right": "P", "near right": "M"},
}

# For each event, one of the expressions in static/faces.svg, and what each computer says.
LOOKS = {"war": "keen", "lost ace": "sad", "won": "glad", "lost": "sad", "level": "glad"}
REMARKS = {
    "war": {"robot": "Beep! War!", "owl": "Whoo! War!", "fox": "Ooh, a war!"},
    "lost ace": {"robot": "My ace! Error!", "owl": "Oh, my ace!", "fox": "Hey, my ace!"},
    "won": {"robot": "Beep beep, I won!", "owl": "What a hoot!", "fox": "Outfoxed you!"},
    "lost": {"robot": "Well played!", "owl": "Wisely played!", "fox": "Good game!"},
}


@dataclass
class Side:
    number: int
    stack: int
    pile: int
    card: Card | None = None
    wars: list[list[Card | None]] = field(default_factory=list)  # None is a card's back.
    state: str = ""  # "took", "beaten", "out", or nothing.

    @property
    def held(self) -> int:
        return self.stack + self.pile


def sides(game: Game, last: Flip | None, turned: list[int]) -> list[Side]:
    """By seat. Between one player's turning a card and the next's, only that card shows."""
    if not turned:
        return [_after(player, last) for player in game.players]
    coming = Game.restore(game.save()).flip()
    return [
        _turned(player, coming)
        if player.number in turned
        else _after(player, last if game.battle else None)
        for player in game.players
    ]


def stacks(game: Game, flip: Flip | None) -> list[tuple[str, list[Card], list[Card]]]:
    """Each player's name, stack and pile, face up, without the cards that the table shows."""
    shown = []
    for player in game.players:
        stack, pile, down = list(player.stack), player.pile, _face_down(player, flip)
        if game.battle and down > len(stack):
            stack, pile = stack + game.battle.shuffled_pile(player), []
        shown.append((player.name, stack[down:], pile))
    return shown


def _after(player: Player, flip: Flip | None) -> Side:
    down = _face_down(player, flip)
    side = _without(player, down)
    if flip and (laid := _laid(player, flip)):
        side.card, side.wars = laid[-1][-1], _war_rows(laid, is_decided=not flip.next_war)
        if down:
            side.wars.append([None] * down)
    side.state = _state(player, flip)
    return side


def _turned(player: Player, coming: Flip) -> Side:
    side, laid = _without(player, len(coming.table[-1][player.seat])), _laid(player, coming)
    side.card, side.wars = laid[-1][-1], _war_rows(laid, is_decided=False)
    return side


def _face_down(player: Player, flip: Flip | None) -> int:
    """The table lays these as soon as a war is due. The engine lays them with the next flip."""
    return max(0, flip.next_war[player.seat] - 1) if flip and flip.next_war else 0


def _without(player: Player, count: int) -> Side:
    if count > len(player.stack):  # The pile has been shuffled in to lay them.
        return Side(player.number, player.held - count, pile=0)
    return Side(player.number, len(player.stack) - count, len(player.pile))


def _laid(player: Player, flip: Flip) -> list[Hand]:
    return [layer[player.seat] for layer in flip.table if layer[player.seat]]


def _war_rows(laid: list[Hand], *, is_decided: bool) -> list[list[Card | None]]:
    """For each war fought: the card that tied, then the cards laid face down after it."""
    return [
        [before[-1], *(card if is_decided else None for card in war[:-1])]
        for before, war in pairwise(laid)
    ]


def _state(player: Player, flip: Flip | None) -> str:
    if flip and player.number in flip.fighters:
        return ""
    if not player.held:
        return "out"
    if not flip or not (flip.taker or flip.next_war):
        return ""
    return "took" if flip.taker == player.number else "beaten"


class Place(NamedTuple):
    where: str
    colour: int  # Which of the style sheet's four.
    side: Side
    seat: Seat
    event: str  # What has just happened to its player, if it is one of LOOKS.
    remark: str
    key: str = ""
    is_awaited: bool = False

    @property
    def look(self) -> str:
        return LOOKS.get(self.event, "calm")

    @property
    def classes(self) -> str:
        marks = {"awaited": self.is_awaited, "has-wars": self.side.wars, "speaks": self.remark}
        shown = [name for name, applies in marks.items() if applies]
        return " ".join([self.where, f"seat-{self.colour}", self.side.state, *shown])


class Caption(NamedTuple):
    mood: str  # For the style sheet and the sounds.
    banner: str
    detail: str = ""


@dataclass
class Scene:
    places: list[Place]  # By seat.
    battles: int
    wars: int
    caption: Caption
    said: str
    heard: str  # What a screen reader is told besides.

    confetti = range(24)

    @property
    def taker(self) -> Place | None:
        return next((place for place in self.places if place.side.state == "took"), None)

    @property
    def winner(self) -> Place | None:
        return next((place for place in self.places if place.event == "won"), None)


@dataclass
class WarScene(Scene):
    rules: Rules
    cards: int  # In play.
    depth: int  # Of the war that is about to be fought.
    notice: str

    @property
    def rules_name(self) -> str:
        return rules_name(self.rules)

    @property
    def house_rules(self) -> list[str]:
        return house_rules_in_words(self.rules)

    @property
    def balance(self) -> list[tuple[int, int]]:
        """Each player's number, and how far their share of the cards reaches, in per cent."""
        reaches = list(accumulate(place.side.held for place in self.places))
        shares = [round(100 * reach / (reaches[-1] or 1)) for reach in reaches]
        return list(enumerate(shares, 1))[::-1]  # The longest is drawn first, under the others.

    @property
    def finish_lines(self) -> list[int]:
        """Where the first player's share, or the last's, would reach the goal."""
        line = round(100 * (self.rules.goal or 0) / self.cards)
        return [line, 100 - line] if line else []


def war_scene(table: WarTable, you: int | None = None) -> WarScene:
    game, last = table.game, table.last
    narrator = Narrator(game, you)
    return WarScene(
        places=_places(table, you),
        battles=game.battles,
        wars=game.wars,
        rules=game.setup.rules,
        cards=game.setup.cards_in_play,
        caption=_caption(table, Narrator(game, you, longest_name=BANNER_NAME)),
        said=_said(table, narrator),
        # A screen reader is silent when the words are the same as last time.
        heard=f"Battle {game.battles:,}." if last and not (game.is_over or table.turned) else "",
        depth=last.depth + 1 if last and last.next_war else 0,
        notice=narrator.warning(),
    )


def _places(table: WarTable, you: int | None) -> list[Place]:
    around = list(PLACES[len(table.seats)].items())
    awaited = table.waiting_for if len(table.people) > 1 else []
    places = []
    for side, seat in zip(sides(table.game, table.last, table.turned), table.seats, strict=True):
        where, key = around[side.number - (you or 1)]
        event = _event_for(side.number, table.game, table.last)
        remark = REMARKS.get(event, {}).get(seat.face, "")  # Nobody puts words in a person's mouth.
        is_awaited = side.number in awaited
        places.append(Place(where, side.number, side, seat, event, remark, key, is_awaited))
    return places


def _event_for(number: int, game: Game, flip: Flip | None) -> str:
    if not flip:
        return ""
    if game.winner:
        return "won" if game.winner.number == number else "lost"
    if flip.ending:
        return "level"
    if flip.next_war:  # A face-down ace is not known to be lost, or even laid, until the end.
        return "war" if number in flip.fighters else ""
    had_ace = any(card.value == ACE for card in by_seat(flip.table, [number - 1]))
    is_loss = had_ace and flip.taker != number and game.setup.rules.ranking == "ace-high"
    return "lost ace" if is_loss else ""


def _caption(table: WarTable, narrator: Narrator) -> Caption:
    flip = table.last
    if flip and flip.next_war:
        return Caption("war", f"{war_name(flip.depth + 1)}!", f"{flip.stake} cards at stake")
    if table.turned:
        many = len(table.waiting_for)
        whom = narrator.names(table.waiting_for) if many == 1 else f"{many} more"
        return Caption("turning", f"Waiting for {whom}")
    if not flip:
        return Caption("deal", "Higher card wins")
    power = f"{flip.power.capitalize()}!" if flip.power else ""
    if flip.ending:
        return _ending(table, narrator)
    assert flip.taker, "a flip that is neither a tie nor an ending has a taker"
    mood = ("won" if _is_ours(flip.taker, narrator) else "lost") + ("-war" if flip.depth else "")
    return Caption(mood, f"{narrator.does(flip.taker, 'take')} {haul(flip)} cards", power)


def _ending(table: WarTable, narrator: Narrator) -> Caption:
    winner = table.game.winner
    if not winner:
        return Caption("over", narrator.result())
    others = listed(str(each.held) for each in table.game.players if each is not winner)
    is_glad = winner.number in table.people and _is_ours(winner.number, narrator)
    counts = f"{counted(winner.held, 'card')} to {others}"
    return Caption("victory" if is_glad else "over", narrator.result(), counts)


def _is_ours(number: int, narrator: Narrator) -> bool:
    return narrator.you in (None, number)


def _said(table: WarTable, narrator: Narrator) -> str:
    flip, loop = table.last, table.game.loop
    if table.turned:  # The last result again would sound like a second one.
        return f"Waiting for {narrator.names(table.waiting_for)}."
    if not flip:
        return f"{narrator.deal()} Flip to begin."
    said = narrator.jump(table.jumped, flip) if table.jumped else narrator.flip(flip)
    if loop and narrator.warning() and (table.jumped or flip.battle == loop.start + 1):
        said += " This game is endless."
    return said
