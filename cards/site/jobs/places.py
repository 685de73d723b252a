"""Sharing out something that there is only so much of."""

import threading
from collections import Counter
from typing import NamedTuple


class Visitor(NamedTuple):
    address: str  # A whole school may share one.
    browser: str  # Its cookies.


class Places:
    """A visitor gets more only while more is free than they and their address already hold.

    So one browser never takes much over a third, nor one address much over half.
    """

    def __init__(self, total: int) -> None:
        self._free = total
        self._by_visitor: Counter[Visitor] = Counter()
        self._by_address: Counter[str] = Counter()
        self._lock = threading.Lock()

    def held_by(self, visitor: Visitor) -> int:
        """Their own count twice, so that those who share their address come before them."""
        return self._by_visitor[visitor] + self._by_address[visitor.address]

    def take(self, visitor: Visitor, amount: int = 1) -> bool:
        with self._lock:
            if self._free <= self.held_by(visitor):
                return False
            self._free -= amount
            self._by_visitor += {visitor: amount}
            self._by_address += {visitor.address: amount}
            return True

    def give_back(self, visitor: Visitor, amount: int = 1) -> None:
        with self._lock:
            self._free += amount
            self._by_visitor -= {visitor: amount}
            self._by_address -= {visitor.address: amount}
