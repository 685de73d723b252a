"""Whether two players' names would look the same on the screen."""

import unicodedata

from confusable_homoglyphs.confusables import confusables_data

# Unicode counts these as letters, marks or symbols, but they show nothing.
_BLANKS = {*"\u034f\u115f\u1160\u2800\u3164\uffa0", *map(chr, range(0xFE00, 0xFE10))}


def look_alike(one: str, other: str) -> bool:
    one, other = visible_part(one), visible_part(other)
    if one.casefold() == other.casefold():
        return True
    one, other = _in_latin(one), _in_latin(other)
    # In many fonts a capital I is a small l.
    return one.casefold() == other.casefold() or one.replace("I", "l") == other.replace("I", "l")


def visible_part(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name)
    return "".join(c for c in plain if unicodedata.category(c)[0] not in "CZ" and c not in _BLANKS)


def _in_latin(name: str) -> str:
    return "".join(map(_latin_twin, name))


def _latin_twin(letter: str) -> str:
    """Such as A for the Cyrillic А."""
    if letter.isascii():
        return letter
    twins: list[str] = [twin["c"] for twin in confusables_data.get(letter, [])]
    return next((twin for twin in twins if twin.isascii()), letter)
