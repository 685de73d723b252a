"""A number of games, read as people write it: 1,000,000, 1e6, 10k, 2.5M, 20 million."""

import re
import unicodedata
from decimal import Decimal

from cards.engine.errors import WarError, quoted

_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_MULTIPLIERS |= {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_LONGEST = 25  # Characters. No count needs more, and Decimal stays exact to 28 digits.

# Groups of three parted by one kind of mark, or India's 10,00,000.
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. _'’])\d{3}(\1\d{3})*|[1-9]\d?(,\d\d)+,\d{3}")
_PLAIN = re.compile(r"\d+([.,]\d+)?|\.\d+")
_PARTS = re.compile(
    r"(?P<sign>[-−+]?)(?P<digits>.+?)"
    rf"(e(?P<power>[-+]?\d+)| ?(?P<suffix>{'|'.join(_MULTIPLIERS)}))?( games?)?"
)


def read_count(text: str, limit: int) -> int:
    """A whole number from 1 to `limit`."""
    text = " ".join(text.split())
    shown = quoted(text)
    if len(text) > _LONGEST:
        raise WarError(f"{shown} is too long: the number of games can be at most {limit:,}.")
    # NFKC makes plain spaces of no-break and thin ones, but would also make 106 of 10⁶.
    plain = "".join(c if c.isnumeric() else unicodedata.normalize("NFKC", c) for c in text)
    plain = " ".join(plain.lower().split())
    if not plain:
        raise WarError("Give a number of games, such as 1000.")
    number = _number(plain, shown)
    if number <= 0:
        raise WarError(f"The number of games must be at least 1, not {shown}.")
    if number > limit:
        raise WarError(f"The number of games can be at most {limit:,}, not {shown}.")
    if number != int(number):
        raise WarError(f"The number of games must be a whole number, not {shown}.")
    return int(number)


def _number(text: str, shown: str) -> Decimal:
    parts = _PARTS.fullmatch(re.sub(r"^(a|one) ", "1 ", text))
    assert parts, "any text has digits to try"
    if parts["power"] and _PLAIN.fullmatch(parts["digits"]):
        number = Decimal(parts["digits"].replace(",", "."))  # A spreadsheet's 1.000E+06.
    else:
        number = _unscaled(parts["digits"], shown, scaled=bool(parts["suffix"]))
    # Any larger power gets the same answer, and could take for ever to work out.
    power = max(-99, min(int(parts["power"] or 0), 99))
    number = number.scaleb(power) * _MULTIPLIERS[parts["suffix"] or ""]
    return -number if parts["sign"] in ("-", "−") else number


def _unscaled(digits: str, shown: str, *, scaled: bool) -> Decimal:
    grouped, plain = _GROUPED.fullmatch(digits), _PLAIN.fullmatch(digits)
    # Only a bare 1,000 is safely a thousand: 1.000 and 1,500k differ from country to country.
    if grouped and plain and (scaled or "." in digits):
        raise WarError(
            f"{shown} is ambiguous, because some countries mark thousands as others mark "
            "decimals: write the number of games in digits alone, such as 1000."
        )
    if grouped:
        return Decimal(re.sub(r"\D", "", digits))
    # A decimal comma is clear in 2,5M, but 1,00 is more likely a slip for 1,000 than one game.
    if plain and (scaled or "," not in digits):
        return Decimal(digits.replace(",", "."))
    raise WarError(f"{shown} is not a number of games: write one like 1000, 10k or 1e6.")
