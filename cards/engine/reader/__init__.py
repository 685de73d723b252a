"""A deal of one's own, read as people type and save it. docs/deals.md lists the forms.

Text becomes rows of words (`rows`), the rows are sorted into hands (`layout`), and the words
become cards (`hands`). What could be read in two ways is refused, never guessed.
"""

import codecs
from collections.abc import Sequence

from ..errors import WarError
from ..rules import Rules
from ..setup import SEATS
from .hands import TypedDeal, typed_deal
from .layout import hands_in_boxes, hands_in_file
from .rows import read_rows

__all__ = ["MAX_DEAL_BYTES", "TypedDeal", "read_deal", "read_hands"]

MAX_DEAL_BYTES = 64 * 1024


def read_deal(data: bytes | str, rules: Rules) -> TypedDeal:
    """Both hands, from a whole file or a pasted text."""
    _require_small(data)
    text = data if isinstance(data, str) else _decode(data)
    hands, warnings = hands_in_file(read_rows(text))
    return typed_deal(hands, rules, warnings)


def read_hands(texts: Sequence[str], rules: Rules) -> TypedDeal:
    """One text for each hand. A hand may run over several lines."""
    if len(texts) != SEATS:
        raise WarError(f"A deal needs {SEATS} hands, not {len(texts)}.")
    _require_small("".join(texts))
    return typed_deal(hands_in_boxes([read_rows(text) for text in texts]), rules)


def _require_small(data: bytes | str) -> None:
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    if size > MAX_DEAL_BYTES:
        raise WarError(f"A deal may be at most {MAX_DEAL_BYTES // 1024} KB, and this is larger.")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
