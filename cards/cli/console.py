"""How the commands speak: one plain sentence for a mistake, and never a traceback."""

import io
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from cards.engine import WarError
from cards.engine.errors import printable

INTERRUPTED = 130


def tell(sentence: str) -> None:
    print(sentence, file=sys.stderr)


def refuse(message: str) -> NoReturn:
    """One plain sentence on standard error, in place of argparse's page of usage."""
    plain = printable(message)
    tell(f"{plain[:1].upper()}{plain[1:].rstrip('.')}.")
    sys.exit(2)


def prepare_output() -> None:
    """A file or pipe gets the same bytes on every system, and a terminal what it can show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace", newline="\n")


def run_plainly(command: Callable[[], object]) -> None:
    """Run a command so that mistakes, Ctrl-C and a closed pipe end it without a traceback."""
    try:
        command()
        sys.stdout.flush()
    except WarError as error:
        tell(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            tell(f"The command could not go on: {error.strerror or error}.")
        # Python flushes again as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
