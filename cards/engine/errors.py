"""The errors that mean "the input was wrong", as opposed to "the program is wrong"."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any, NamedTuple


class WarError(ValueError):
    """A mistake in what was asked for. Its message is a sentence fit to show to the user."""


class Remedy(NamedTuple):
    """An option that a message names, and any values that it tells the user to choose from."""

    option: str
    values: tuple[int | str | bool | None, ...] = ()


def as_flag(remedy: Remedy) -> str:
    flag = f"--{remedy.option}"
    if not remedy.values:
        return flag
    if remedy.values[0] is True:
        return f"say {flag}"
    return "say " + " or ".join(f"{flag} {value}" for value in remedy.values)


class SetupError(WarError):
    """A mistake in one field of a setup.

    Its message is the parts joined, with each remedy as a flag. A page has its own words for
    the options, and gives them to `worded`.
    """

    def __init__(self, *parts: str | Remedy, field: str | None = None) -> None:
        self.parts, self.field = parts, field
        super().__init__(self.worded(as_flag))

    def worded(self, word: Callable[[Remedy], str]) -> str:
        return "".join(part if isinstance(part, str) else word(part) for part in self.parts)


def hand_field(number: int) -> str:
    return f"hand_{number}"


def printable(text: str) -> str:
    """Users' text on one line, with no terminal controls."""
    return "".join(char if char.isprintable() else "?" for char in text)


def quoted(text: object, limit: int = 24) -> str:
    """Users' text made fit for a message."""
    shown = printable(str(text)[:limit])
    return f'"{shown}…"' if len(str(text)) > limit else f'"{shown}"'


def require_whole(value: object, lowest: int, highest: int, what: str) -> None:
    if type(value) is not int or not lowest <= value <= highest:
        raise WarError(f"{what} must be a whole number from {lowest:,} to {highest:,}.")


def as_whole(value: Any, lowest: int, highest: int, what: str) -> int:
    """For a notebook, where a whole number may be 1e4, or one of NumPy's from a table."""
    is_whole = isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0
    require_whole(int(value) if is_whole else None, lowest, highest, what)
    return int(value)


def require_type(value: object, wanted: type, example: str) -> None:
    if not isinstance(value, wanted):
        given = type(value).__name__
        raise WarError(f"{wanted.__name__} is needed here, not {given}: write {example}.")


def read_whole(text: str, lowest: int, highest: int, what: str) -> int:
    digits = text.strip()
    if re.fullmatch(r"\d{1,3}(,\d{3})+", digits):  # As we ourselves print it.
        digits = digits.replace(",", "")
    value = int(digits) if digits.isdecimal() and len(digits) < 30 else -1
    require_whole(value, lowest, highest, what)
    return value


@contextmanager
def damaged(what: str) -> Iterator[None]:
    """Around the reading of stored data, which can fail in as many ways as it can be wrong."""
    try:
        yield
    except WarError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise WarError(f"The saved {what} is damaged.") from error
