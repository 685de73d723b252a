"""One battle: from the opening cards until someone takes the table.

`Game` and the proof of a loop both play this. The simulation's kernel plays the same rules in
code of its own, for speed, and tests hold it to this one.
"""

from collections.abc import Sequence

from .card import Card, Hand
from .pickup import IN_SEAT_ORDER, by_seat, fixed_order
from .player import Player
from .records import Layer
from .rules import Rules, cards_for_war, pickup_of, rank, strongest, who_can_fight
from .stream import Luck


class Battle:
    def __init__(self, number: int, players: Sequence[Player], rules: Rules, luck: Luck) -> None:
        self.number, self.players = number, players
        self.table: list[Layer] = []  # The opening cards, then each war.
        self.fighters = players  # Until the opening cards are compared.
        self.faces: dict[Player, Card] = {}  # The cards that the last flip compared.
        self.given_up: list[Hand] = [()] * len(players)  # By those too short of cards for a war.
        self.ran_short = False  # Whether it was decided by a war that could not be laid.
        self.is_over = False
        self.taker: Player | None = None  # With none at the end, the game is a draw.
        self._rules, self._luck = rules, luck

    def flip(self) -> None:
        """Lay the opening cards or the war that is due, and compare the face-up cards."""
        if self.table:
            self._lay_war()
        else:
            self._lay_opening()
        self.fighters = strongest(self._rules, self.faces)
        if len(self.fighters) > 1:
            self.fighters = self._call_to_war(self.fighters)
            if len(self.fighters) > 1:
                return
            self.ran_short = True
        self.is_over = True
        if self.fighters:
            self.taker = self.fighters[0]
            self._take_table(self.taker)
        else:
            self._take_back_own_cards()

    def next_war(self) -> dict[Player, int]:
        """How many cards each fighter lays in the war that is due."""
        held = {player: player.held for player in self.fighters}
        return cards_for_war(self._rules, held, wars_so_far=len(self.table) - 1)

    def shuffled_pile(self, player: Player) -> list[Card]:
        return self._luck.shuffled_pile(player.pile, player.seat, self.number)

    def _lay_opening(self) -> None:
        layer: list[Hand] = [()] * len(self.players)
        for player in self.players:
            if not player.stack and player.pile:
                self._shuffle_in_pile(player)
            if player.stack:
                self.faces[player] = card = player.stack.popleft()
                layer[player.seat] = (card,)
        self.table.append(tuple(layer))

    def _lay_war(self) -> None:
        layer: list[Hand] = [()] * len(self.players)
        for player, count in self.next_war().items():
            if len(player.stack) < count:
                self._shuffle_in_pile(player)
            layer[player.seat] = player.war(count - 1)
        self.table.append(tuple(layer))
        # A player with nothing left to lay fights on with their last face-up card.
        self.faces = {player: by_seat(self.table, [player.seat])[-1] for player in self.fighters}

    def _shuffle_in_pile(self, player: Player) -> None:
        player.stack.extend(self.shuffled_pile(player))
        player.pile.clear()

    def _call_to_war(self, tied: list[Player]) -> list[Player]:
        """Who fights. The rest of the tied are out, and if all are, it falls to the others."""
        held = {player: player.held for player in tied}
        fighters = who_can_fight(self._rules, held, wars_so_far=len(self.table) - 1)
        if not fighters and self._rules.short == "draw":
            return []
        for player in tied:
            if player not in fighters:
                self.given_up[player.seat] = player.give_up()
        others = [player for player in self.players if player.held]
        return fighters or (self._call_to_war(others) if others else [])

    def _take_back_own_cards(self) -> None:
        for player in self.players:
            player.stack.extend(by_seat([*self.table, self.given_up], [player.seat]))

    def _take_table(self, taker: Player) -> None:
        if self.ran_short and self._is_last_with_cards(taker):  # The game is won.
            taker.stack.extend(by_seat(self.table) + by_seat([self.given_up]))
            return
        pickup = pickup_of(self._rules, taker.seat)
        # Most battles have no war, and then the face-up cards are the whole table.
        cards = [*self.faces.values()] if len(self.table) == 1 else by_seat(self.table)
        if pickup == "shuffled":
            cards = self._luck.shuffled_table(cards, self.number)
        elif pickup not in IN_SEAT_ORDER:
            cards = fixed_order(pickup, self.table, taker.seat, self._rank)
        if any(self.given_up):
            cards += by_seat([self.given_up])
        (taker.pile if pickup == "won-pile" else taker.stack).extend(cards)

    def _is_last_with_cards(self, player: Player) -> bool:
        return not any(each.held for each in self.players if each is not player)

    def _rank(self, card: Card) -> int:
        return rank(self._rules, card)
