"""Today's deal of Tactics: the same cards and the same opponent for everyone on the site."""

from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import count

from django.utils import timezone
from django.utils.crypto import salted_hmac

from cards.site.play.seats import Seat
from cards.tactics import Tactics
from cards.tactics.matches import play_out
from cards.tactics.opponents import captain, general, thrifty
from cards.text import duration

from .table import GENERAL, YOU, DealScore, TacticsTable, computer_seat

OPPONENT = "captain"
PLAYER = 1
SEED_BYTES = 6
WON, LOST, NOBODY = "✅", "❌", "➖"


def today() -> date:
    return timezone.localdate()


def is_todays(table: TacticsTable | None) -> bool:
    return table is not None and table.day == today()


def is_current(table: TacticsTable) -> bool:
    """A game begun before the day changed can be finished."""
    return is_todays(table) or table.is_waiting


def status(table: TacticsTable | None) -> str:
    if table and table.is_waiting:
        return "not finished yet"
    if table and table.is_over and is_todays(table):
        return f"played, {DealScore.of(YOU, table.game, PLAYER).score}"
    return "not played yet"


def time_left() -> str:
    midnight = datetime.combine(today() + timedelta(days=1), time())
    return duration((timezone.make_aware(midnight) - timezone.now()).total_seconds())


def seed_of(day: date) -> int:
    """The site's secret key goes into it, so the date and this code do not give the cards."""
    digest = salted_hmac("cards.today", day.isoformat(), algorithm="sha256").digest()
    return int.from_bytes(digest[:SEED_BYTES])


def todays_table(person: Seat) -> TacticsTable:
    day = today()
    generals_game = _rewarding_deal(seed_of(day))
    table = TacticsTable.begin([person, computer_seat(OPPONENT)], generals_game.from_the_start())
    table.day, table.to_beat = day, DealScore.of(GENERAL, generals_game, PLAYER)
    return table


@lru_cache(maxsize=2)
def _rewarding_deal(seed: int) -> Tactics:
    """The first that the general wins and thrifty play does not, as the general played it."""
    for number in count(1):
        if play_out(Tactics(seed=seed, game=number), thrifty, captain).winner != PLAYER:
            game = play_out(Tactics(seed=seed, game=number), general, captain)
            if game.winner == PLAYER:
                return game
    raise AssertionError("counting never ends")


def result_for_a_chat(table: TacticsTable, url: str) -> str:
    """It says who took each battle and no more, so it gives no card away."""
    assert table.day and table.to_beat
    own, other = table.game.captured
    verb = {PLAYER: "won", None: "drew"}.get(table.winner, "lost")
    result = f"I gave up at {own} to {other}." if table.gave_up else f"I {verb} {own} to {other}."
    takers = [move.taker for move in table.game.history if move.answered and not move.began_war]
    marks = "".join({PLAYER: WON, None: NOBODY}.get(taker, LOST) for taker in takers)
    lines = [
        f"War Tactics, {table.day.day} {table.day:%B %Y}",
        f"{result} The general won {table.to_beat.score}.",
        marks,
        url,
    ]
    return "\n".join(filter(None, lines))
