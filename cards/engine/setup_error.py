"""A mistake in a setup, with the field that it is in and the options that would mend it."""

from collections.abc import Callable
from typing import NamedTuple

from .errors import WarError
from .options import Option, Value


class Advice(NamedTuple):
    """An option that a message names, and any values that it tells the user to choose from."""

    option: Option
    values: tuple[Value, ...] = ()


def as_flag(advice: Advice) -> str:
    flag = f"--{advice.option.name}"
    if not advice.values:
        return flag
    if advice.option.is_switch:
        return f"say {flag}"
    return "say " + " or ".join(f"{flag} {value}" for value in advice.values)


class SetupError(WarError):
    """Its message is the parts joined. That names options as flags; a page uses `worded`."""

    def __init__(self, *parts: str | Advice, field: str | None = None) -> None:
        self.parts, self.field = parts, field
        super().__init__(self.worded(as_flag))

    def worded(self, word: Callable[[Advice], str]) -> str:
        return "".join(part if isinstance(part, str) else word(part) for part in self.parts)


def hand_field(number: int) -> str:
    return f"hand_{number}"
