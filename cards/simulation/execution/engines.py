"""The choice between the readable engine and the compiled kernel, which play the same games.

numba takes a second or two to import, so nothing imports the kernel until it is worth it.
"""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from cards.engine import Setup

from .chunk import Chunk, Played, play_on_engine
from .families import FAMILIES, Family, family_of

SPELL_SECONDS = 0.1  # Waits come in short spells, so that Ctrl-C is heard on every system.
FEW_FLIPS = 10_000  # The readable engine plays these in a blink.
SLOWER = "The fast simulator could not load, so games are played the same but far more slowly"


class Kernel:
    """This process's copy of the compiled kernel, which is loaded a family of rules at a time."""

    def __init__(self) -> None:
        self.failure: str | None = None
        self._loaded: dict[Family, Callable[[Chunk], Played]] = {}  # What plays each family.
        self._loading = threading.Lock()
        self._flips = 0
        self.is_needed = threading.Event()  # Set once more than a few flips have been played.

    @property
    def loading(self) -> bool:
        return self._loading.locked()

    def is_ready_for(self, setup: Setup) -> bool:
        return family_of(setup.rules) in self._loaded

    def load(self, families: Sequence[Family] = FAMILIES) -> bool:
        """Import and compile the kernel, once, and say whether it works.

        Each family is put to use as soon as it is loaded.
        """
        with self._loading:
            for family in families:
                if family not in self._loaded and not self.failure:
                    self._load(family)
        return all(family in self._loaded for family in families)

    def load_unless(self, stop: threading.Event, setup: Setup) -> None:
        """Load what a setup needs, but stop waiting when told to: a compile takes seconds."""
        load = partial(self.load, [family_of(setup.rules)])
        loader = threading.Thread(target=load, name="war-compile", daemon=True)
        loader.start()
        while loader.is_alive() and not stop.is_set():
            loader.join(SPELL_SECONDS)

    def play(self, chunk: Chunk) -> Played:
        """Play a chunk on the kernel if that is ready for it, and on the readable engine if not."""
        played = self._loaded.get(family_of(chunk.setup.rules), play_on_engine)(chunk)
        self._flips += played.flips
        if self._flips > FEW_FLIPS:
            self.is_needed.set()
        return played

    def _load(self, family: Family) -> None:
        try:
            from ..kernel.chunks import kernel_for, play_on_kernel

            kernel_for(family)
        except Exception as error:  # A broken numba or LLVM fails in many ways.
            self.failure = str(error).partition("\n")[0] or type(error).__name__
        else:
            self._loaded[family] = play_on_kernel


KERNEL = Kernel()
