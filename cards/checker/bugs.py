"""The bugs that students often write."""

from cards.engine import Setup
from cards.engine.card import RANKS

from .counting import OUR_COUNTING, Counting, Result
from .program import Bug, Program, Table, Takes

LONGEST = 10_000  # Battles, after which a game is taken never to end.

_COUNT_CARDS = "Print how many cards the players hold after each battle: the total must not change."
_AS_NUMBERS = "Give each rank a number, and compare the numbers."
_THREE_WAYS = "Compare in three ways: higher, lower and equal. Equal cards always start a war."
_COUNT_FIRST = "Before a war, check how many cards each player has, as the rules say."
_BOTH_CARDS = "Print the cards that the winner takes: they must be those that were played."
_CLEAR = "Begin each battle with a new, empty list of the cards on the table."


def _faces(table: Table) -> Table:
    return [[cards[-1:] for cards in layer] for layer in table]


def _only(table: Table, seat: int) -> Table:
    return [[cards if at == seat else [] for at, cards in enumerate(layer)] for layer in table]


def _copying(table: Table, seat: int) -> Table:
    """One seat's opening card stands in for the other's too."""
    return [[table[0][seat]] * 2, *table[1:]]


def _taking(name: str, description: str, wars: int, takes: Takes) -> Bug:
    """A bug in taking the table of a battle with at least so many wars."""
    return Bug(
        name,
        description,
        _COUNT_CARDS,
        takes=lambda table, seat: takes(table, seat) if len(table) > wars else table,
    )


# fmt: off
_BUGS = (
    _taking("loses-losers-card", "the loser's cards are lost, and not given to the winner", 0,
            _only),
    _taking("loses-winners-card", "the winner's own cards are lost", 0,
            lambda table, seat: _only(table, 1 - seat)),
    _taking("loses-face-down", "a war's face-down cards are lost", 1,
            lambda table, _: _faces(table)),
    _taking("loses-tied-cards", "two cards of a war are lost, such as the two that tied", 1,
            lambda table, _: table[1:]),
    _taking("loses-every-tie", "two cards of a war are lost at every tie, in a double war too", 1,
            lambda table, _: [[cards[:-1] for cards in layer] for layer in table[:-1]]
            + table[-1:]),
    _taking("loses-war-pot", "the winner of a war gets only two cards, and the rest are lost", 1,
            lambda table, _: _faces(table[-1:])),
    _taking("loses-half-of-war", "the winner of a war gets only one player's cards", 1,
            lambda table, seat: _only(table, 1 - seat)),
    _taking("loses-pot-in-double-war", "the earlier cards are lost in a double war", 2,
            lambda table, _: table[-1:]),
    _taking("loses-first-war", "the first war's cards are lost in a double war", 2,
            lambda table, _: _faces(table[-2:-1]) + table[-1:]),
    _taking("doubles-a-card", "the winner of a battle gets a card twice", 0,
            lambda table, seat: table + _only(table[:1], seat)),
    _taking("doubles-tied-cards", "two cards of a war are given to the winner twice", 1,
            lambda table, _: table + table[:1]),
    _taking("doubles-pot-in-double-war", "the earlier cards are given twice in a double war", 2,
            lambda table, _: table + table[:-1]),
    _taking("doubles-first-war", "the first war's cards are given twice in a double war", 2,
            lambda table, _: table + table[1:-1]),
    Bug("copies-winners-card", "the winner gets their own card twice, and not the other card",
        _BOTH_CARDS, takes=_copying),
    Bug("copies-player-1s-card", "the winner gets player 1's card twice, and not player 2's",
        _BOTH_CARDS, takes=lambda table, _: _copying(table, 0)),
    Bug("pot-not-cleared", "the cards of one war are given out again in the next war", _CLEAR),
    Bug("table-never-cleared", "the cards of one battle are given out again in the next", _CLEAR),
    Bug("won-cards-on-top", "won cards go on top of the stack, and not under it",
        "Take cards from one end of the list, and add won cards at the other end."),
    Bug("wrong-card-up", "a war is decided by the first card laid, and not the last",
        "Compare the cards that are laid after the face-down ones."),
    Bug("war-to-wrong-player", "the lower card wins a war",
        "Check who gets the cards after a war."),
    Bug("lower-card-wins", "the lower card wins", "Look for < in place of >.",
        strength=lambda card: f"{99 - card.value}"),
    Bug("upside-down", "the hands are read upside down",
        "Hands are written top card first, so play the first card first."),
    Bug("ranks-as-text", "a 10 loses to a lower card",
        f"Either ranks are compared as text, or a 10 is read as a 1. {_AS_NUMBERS}",
        strength=lambda card: RANKS[card.value]),
    Bug("values-as-text", "card values are compared as text, so 10 to 14 lose to 9", _AS_NUMBERS,
        strength=lambda card: str(card.value)),
    Bug("tie-to-player-1", "a tie goes to player 1, with no war", _THREE_WAYS),
    Bug("tie-to-player-2", "a tie goes to player 2, with no war", _THREE_WAYS),
    Bug("second-tie-to-player-1", "a tie in a war goes to player 1", _THREE_WAYS),
    Bug("second-tie-to-player-2", "a tie in a war goes to player 2", _THREE_WAYS),
    Bug("needs-a-spare-card", "a player needs one card too many to fight a war",
        "Look for < in place of <=, or the other way round, where you count the cards for a war."),
    Bug("crashes-when-short", "the game breaks when a player is short of cards for a war",
        _COUNT_FIRST),
    Bug("crashes-with-few-cards",
        "the game breaks when a player is short of cards for a war, unless they have none",
        _COUNT_FIRST),
    Bug("crashes-with-no-card", "the game breaks when a player ties with their last card",
        _COUNT_FIRST),
    Bug("one-battle-too-many", "one battle too many is counted",
        "Start the count at 0, and add 1 only when cards are turned up.",
        prints=lambda result: result._replace(battles=result.battles + 1)),
    Bug("one-battle-too-few", "one battle too few is counted",
        "Count each battle as it begins, so that the last one is counted too.",
        prints=lambda result: result._replace(battles=result.battles - 1)),
    Bug("wars-counted-twice", "each war is counted twice",
        "Count a war once, and not once for each player.",
        prints=lambda result: result._replace(wars=2 * result.wars)),
    Bug("wars-not-counted", "wars are not counted",
        "Check that the count of wars is kept from one battle to the next.",
        prints=lambda result: result._replace(wars=0)),
    Bug("double-wars-not-counted", "double wars are not counted",
        "Count a double war when one battle reaches its second war.",
        prints=lambda result: result._replace(double_wars=0)),
    Bug("depth-not-reset", "wars in different battles are counted as a double war",
        "Set the number of wars in this battle back to 0 when a battle begins.",
        prints=lambda result: result._replace(double_wars=max(result.wars - 1, 0))),
    Bug("wrong-winner", "the loser is named as the winner",
        "The player who has no cards left is the loser.",
        prints=lambda result: result._replace(winner=(0, 2, 1)[result.winner])),
)
# fmt: on
BUGS = {bug.name: bug for bug in _BUGS}


def play_with_bug(setup: Setup, bug: Bug, counting: Counting = OUR_COUNTING) -> Result | None:
    """A game for two players. None if the program would crash or never end."""
    return Program(setup, bug).play(LONGEST).result(counting)
