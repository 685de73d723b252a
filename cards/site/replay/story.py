"""The story of a game that is over."""

from dataclasses import dataclass

from cards.engine import Card, Game
from cards.engine.card import ACE
from cards.narration.sentences import Narrator, war_name
from cards.site.play.timeline import timeline_of

from .lead_chart import LeadChart, lead_chart


@dataclass(frozen=True)
class Recap:
    chart: LeadChart
    biggest_war: str
    aces: list[tuple[str, list[Card]]]  # Each player's name, and the aces that they were dealt.


def recap(game: Game, you: int | None) -> Recap:
    timeline, narrator = timeline_of(game.setup), Narrator(game, you)
    names = [player.name for player in game.players]
    biggest = "There was no war in this game."
    if war := timeline.biggest_war:
        taken = f"{narrator.does(war.taker, 'take')} them" if war.taker else "Nobody takes them"
        kind = f", a {war_name(war.depth).lower()}" if 1 < war.depth < 5 else ""
        biggest = f"{war.on_table} cards in battle {war.battle:,}{kind}. {taken}."
    aces = [[card for card in hand if card.value == ACE] for hand in game.deal]
    aces_matter = game.setup.rules.ranking == "ace-high"
    chart = lead_chart(timeline.held(), timeline.war_battles, names, game.loop)
    return Recap(chart, biggest, list(zip(names, aces, strict=True)) if aces_matter else [])
