"""Making the site's files: whole or not at all, and private, since they hold session keys."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

OWNER_ONLY = 0o600


def keep_database_private(file: Path) -> None:
    """Call it before SQLite opens the file, whose mode it copies to the log and the index."""
    with suppress(OSError):  # It exists, or SQLite will say what is wrong.
        file.touch(OWNER_ONLY, exist_ok=False)
    for each in database_files(file):
        close_to_the_world(each)


def close_to_the_world(file: Path) -> None:
    with suppress(OSError):  # It is not there, or not ours.
        if file.stat().st_mode & stat.S_IRWXO:  # Access for a group alone is the host's choice.
            file.chmod(OWNER_ONLY)


def database_files(file: Path) -> list[Path]:
    """An SQLite database, and the files that SQLite may keep beside it."""
    return [Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A private file to fill, and to name once it is whole. If left unnamed, it is deleted."""
    # Not by `tempfile`, which on Windows tries a forbidden folder again and again.
    draft = folder / f".war-{secrets.token_hex(8)}.unfinished"
    draft.touch(OWNER_ONLY, exist_ok=False)
    try:
        yield draft
    finally:
        for file in database_files(draft):
            file.unlink(missing_ok=True)


def publish(draft: Path, file: Path) -> None:
    """Give a finished draft its name in one step. Raises FileExistsError if that is taken."""
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    try:
        file.hardlink_to(draft)
    except OSError:  # The name is taken, or this file system has no links.
        if os.path.lexists(file):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        draft.replace(file)
