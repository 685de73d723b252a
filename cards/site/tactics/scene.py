"""A Tactics table as one viewer sees it. It is drawn from a `View`, so no hidden card gets in."""

from collections import Counter
from dataclasses import dataclass

from cards.engine import Card
from cards.engine.card import ACE, RANKS, Hand
from cards.engine.notation import card_name, rank_name
from cards.narration.sentences import Speaker
from cards.site.play.scene import BANNER_NAME, Caption, Place, Scene, Side
from cards.tactics import Move, Pair, View
from cards.tactics.advice import certain_winner
from cards.text import counted, listed

from .table import TacticsTable

REMARKS = {
    "war": {"recruit": "Uh-oh, war!", "captain": "Charge!", "general": "So be it."},
    "lost ace": {"recruit": "Oops, my ace!", "captain": "No, my ace!", "general": "A costly ace."},
    "won": {"recruit": "I won? I won!", "captain": "Victory!", "general": "As planned."},
    "lost": {"recruit": "You’re good!", "captain": "Well fought!", "general": "I salute you."},
}


@dataclass
class TacticsSide(Side):
    captured: int = 0


@dataclass
class TacticsScene(Scene):
    hand: Hand  # The viewer's own. One who only watches has none.
    is_your_move: bool
    cards_left: int  # For each player, in hand and stack.
    is_earlier: bool  # Whether the cards beside the spots are those of the battle before.
    gone: list[tuple[str, int]]  # For each rank from the highest, how many have been seen to go.
    decided: str  # Said once somebody has over half the cards.


def tactics_scene(table: TacticsTable, you: int | None) -> TacticsScene:
    return _scene(table, you, _since_own_move(table.game.view(you or 1)))


def scene_of_a_choice(table: TacticsTable, you: int) -> TacticsScene:
    """With nothing of the battle before, so that only the choice is on the table."""
    view = table.game.view(you)
    return _scene(table, you, list(view.history[-1:]) if view.table else [])


def _scene(table: TacticsTable, you: int | None, latest: list[Move]) -> TacticsScene:
    view = table.game.view(you or 1)
    # Names are cut short here, so that the last words always have room.
    speaker = Speaker([seat.name for seat in table.seats], you, BANNER_NAME)
    decided = _decided(table, speaker)
    news = latest[-1:] if len(latest) > 1 and _lead_came_later(table) else latest
    heard = []
    if news and news[0].answered and not table.is_over:
        before = table.game.after(news[0].number - 1)
        if you:
            heard.append(_drawn(before.view(you), view))
        if not certain_winner(before):
            heard.append(decided)
    shown = Counter(card.value for card in view.shown)
    return TacticsScene(
        places=[_place(table, view, number, latest) for number in (1, 2)],
        hand=view.hand if you else (),
        is_your_move=you in table.waiting_for,
        battles=view.battles,
        wars=view.wars,
        cards_left=view.stack + min(len(view.hand), view.other_hand),
        caption=_caption(table, view, speaker, latest),
        said=_said(table, view, speaker, news),
        heard=" ".join(heard),
        is_earlier=bool(view.table and not view.in_war and len(latest) > 1),
        gone=[(RANKS[value], shown[value]) for value in range(ACE, 1, -1)],
        decided=decided,
    )


def _decided(table: TacticsTable, speaker: Speaker) -> str:
    winner = certain_winner(table.game)
    if not winner or table.is_over:
        return ""
    return f"The game is decided: {speaker.does(winner, 'have', 'you')} over half the cards."


def _since_own_move(view: View) -> list[Move]:
    """The last move; and if that is a lead, the answer before it, which may not have been seen."""
    last = view.history[-1:]
    is_others_lead = last and not last[0].answered and last[0].player != view.player
    return list(view.history[-2:] if is_others_lead else last)


def _lead_came_later(table: TacticsTable) -> bool:
    """Then the battle before has been told. Only a computer that fought it leads at once."""
    leader = table.game.history[-1].player
    last_two = [move.number for move in table.game.history if move.player == leader][-2:]
    return bool(table.seats[leader - 1].owner) and not set(last_two) <= set(table.stood_in)


def _place(table: TacticsTable, view: View, number: int, latest: list[Move]) -> Place:
    seat = table.seats[number - 1]
    side = TacticsSide(number, stack=view.stack, pile=0, captured=view.captured[number - 1])
    if latest:
        _lay(side, latest)
    event = _event_for(number, table, latest)
    where, colour = ("near", 1) if number == view.player else ("far", 2)
    return Place(where, colour, side, seat, event, REMARKS.get(event, {}).get(seat.face, ""))


def _lay(side: Side, latest: list[Move]) -> None:
    first, last = latest[0], latest[-1]
    side.wars = _rows(last, side.number)
    if not last.began_war:
        (side.card,) = side.wars.pop()
    if first is not last and first.taker:  # Whoever counts cards must see all that were taken.
        side.wars = _rows(first, side.number)
    if last.taker:
        side.state = "took" if last.taker == side.number else "beaten"


def _rows(move: Move, number: int) -> list[list[Card | None]]:
    """One player's card of each pair, with those that they laid face down after it."""
    hidden = iter(_turned_up(move, number))
    return [
        [_own(pair, move, number), *(next(hidden, None) for _ in range(pair.face_down))]
        for pair in move.table
    ]


def _own(pair: Pair, move: Move, number: int) -> Card | None:
    return pair.led if move.leader == number else pair.answer


def _turned_up(move: Move, number: int) -> list[Card]:
    """One player's share of the face-down cards, which the move lists war by war."""
    cards, own = list(move.turned_up), []
    for pair in move.table:
        start = pair.face_down * (number - 1)
        own += cards[start : start + pair.face_down]
        del cards[: 2 * pair.face_down]
    return own


def _event_for(number: int, table: TacticsTable, latest: list[Move]) -> str:
    if table.winner:
        return "won" if table.winner == number else "lost"
    if table.is_over:
        return "level"
    if not latest or latest[0].began_war:
        return "war" if latest else ""
    move = latest[0]
    pairs = [_own(pair, move, number) for pair in move.table]
    had_ace = any(card and card.value == ACE for card in (*pairs, *_turned_up(move, number)))
    return "lost ace" if had_ace and move.taker not in (None, number) else ""


def _caption(table: TacticsTable, view: View, speaker: Speaker, latest: list[Move]) -> Caption:
    if winner := table.winner:
        mood = "victory" if speaker.you in (None, winner) else "over"
        how = f"{counted(max(view.captured), 'card')} to {min(view.captured)}"
        if table.gave_up:
            how = f"{speaker.names([table.gave_up], 'You')} gave up"
        return Caption(mood, f"{speaker.does(winner, 'win')} the game!", how)
    if not view.to_move:
        return Caption("over", "The game is a draw.")
    if view.in_war:
        return Caption("war", "War!", f"{view.on_table} cards at stake")
    if not latest or not (taker := latest[0].taker):
        return Caption("deal", _whose_move(view, speaker))
    mood = "won" if speaker.you in (None, taker) else "lost"
    mood += "-war" if len(latest[0].table) > 1 else ""
    return Caption(mood, f"{speaker.does(taker, 'take')} {len(latest[0].taken)} cards")


def _whose_move(view: View, speaker: Speaker) -> str:
    assert view.to_move
    is_answer = bool(view.table and not view.table[-1].answer)
    if view.to_move == speaker.you:
        return "Your turn" if is_answer else "Your turn to go first"
    if is_answer:
        return f"Waiting for {speaker.names([view.to_move])}"
    return f"{speaker.does(view.to_move, 'go')} first"


def _said(table: TacticsTable, view: View, speaker: Speaker, latest: list[Move]) -> str:
    moves = [_in_words(move, speaker) for move in latest]
    if table.gave_up and table.winner:
        winner_wins = speaker.does(table.winner, "win")
        return f"{speaker.names([table.gave_up], 'You')} gave up. {winner_wins} the game."
    if view.to_move:
        return " ".join([*moves, f"{_whose_move(view, speaker)}."])
    high, low = sorted(view.captured, reverse=True)
    winner = table.winner
    result = f"{speaker.does(winner, 'win')} the game," if winner else "The game is a draw,"
    return " ".join([*moves, f"{result} {counted(high, 'card')} to {low}."])


def _drawn(before: View, view: View) -> str:
    """Differs after every battle, since a screen reader is silent when the words are the same."""
    drawn = [f"the {card_name(card)}" for card in view.hand if card not in before.hand]
    if drawn:
        return f"You draw {listed(drawn)}."
    return f"You have {counted(len(view.hand), 'card')} left."


def _in_words(move: Move, speaker: Speaker) -> str:
    if not move.answered:
        return f"{speaker.does(move.player, 'play')} the {rank_name(move.card)}."
    if move.began_war:
        return f"War! Two {rank_name(move.card)}s."
    if not move.taker:
        return "The last cards tie, so nobody takes them."
    low, high = sorted((move.card, move.answered), key=lambda card: card.value)
    beats = f"{rank_name(high).capitalize()} beats {rank_name(low)}"
    return f"{beats}: {speaker.does(move.taker, 'take', 'you')} {len(move.taken)} cards."
