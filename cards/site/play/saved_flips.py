"""The last flip of a saved table, which the page goes on showing until the next."""

from typing import Any

from cards.engine import Flip, Game
from cards.engine.notation import read_cards
from cards.engine.saving import restore_table, save_table

NO_CARD = "-"


def save_flip(flip: Flip) -> dict[str, Any]:
    """Only what the game itself no longer knows."""
    return {
        "cards": " ".join(str(card or NO_CARD) for card in flip.cards),
        "table": save_table(flip.table),
        "taker": flip.taker,
        "power": flip.power,
        "given_up": save_table([flip.given_up] if flip.given_up else []),
    }


def restore_flip(saved: Any, game: Game) -> Flip:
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
