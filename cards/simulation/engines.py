"""The choice between the readable engine and the compiled kernel, which play the same games.

numba takes a second or two to import, so nothing imports the kernel until it is worth it.
"""

import threading
from collections.abc import Callable

from cards.engine import Setup

from .chunk import Chunk, Played, play_on_engine


class Kernel:
    """This process's copy of the compiled kernel: not loaded yet, ready, or failed."""

    def __init__(self) -> None:
        self.failure: str | None = None
        self._play: Callable[[Chunk], Played] | None = None
        self._loading = threading.Lock()

    @property
    def ready(self) -> bool:
        return self._play is not None

    def load(self) -> bool:
        """Import and compile the kernel, once, and say whether it works."""
        with self._loading:
            if not self.ready and not self.failure:
                try:
                    from .kernel import play_on_kernel

                    play_on_kernel(Chunk(Setup(seed=0), first=1, count=1))
                    self._play = play_on_kernel
                except Exception as error:  # A broken numba or LLVM fails in many ways.
                    self.failure = str(error).partition("\n")[0] or type(error).__name__
        return self.ready

    def play(self, chunk: Chunk) -> Played:
        """Play a chunk on the kernel if that is ready, and on the readable engine if not."""
        return (self._play or play_on_engine)(chunk)


KERNEL = Kernel()

SLOWER = "The fast simulator could not load, so games are played the same but far more slowly"
