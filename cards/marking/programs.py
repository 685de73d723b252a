"""How a student's program is copied to a folder of its own, built and started."""

import re
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from cards.engine import WarError
from cards.engine.errors import quoted

from . import processes
from .output import last_words

FILE = "{}"
BUILD_SECONDS = 120
MAX_COPIED_BYTES = 50_000_000
LEAST_FILE_BYTES = 25_000  # Each file counts as at least this, which limits their number too.
PYTHON_LIBRARIES = {*sys.stdlib_module_names, "matplotlib", "numpy", "pandas", "scipy"}


class CannotRun(Exception):
    """Its message is words that can follow "It"."""


def read_commands(build: str, run: str) -> tuple[list[str], list[str]]:
    if build.strip():  # The program's folder then has all that the commands name.
        return _words("--build", build), _words("--run", run, may_be_built=True)
    words = _words("--run", run)
    if not any(FILE in word for word in words):
        raise WarError('--run needs {} where the file goes, as in "python {}".')
    # It will run in another folder, from which the teacher's own paths must still be found.
    return [], [str(Path(word).absolute()) if _is_a_path(word) else word for word in words]


def _words(flag: str, text: str, *, may_be_built: bool = False) -> list[str]:
    if sys.platform == "win32":
        text = text.replace("\\", "\\\\")  # There it parts folders, and escapes nothing.
    try:
        words = shlex.split(text) or [FILE]
    except ValueError as error:
        raise WarError(f"{flag} cannot be split into words: {str(error).lower()}.") from None
    if FILE in words[0] or (may_be_built and words[0].startswith(".")):
        return words
    if not (command := shutil.which(words[0])):
        raise WarError(f"{flag} starts with {quoted(words[0], 200)}, but there is no such command.")
    return [str(Path(command).absolute()), *words[1:]]


def _is_a_path(word: str) -> bool:
    return bool(re.search(r"[\\/]|\w\.\w", word)) and Path(word).exists()


@dataclass(frozen=True)
class Launcher:
    build: list[str]
    command: list[str]
    submissions: Sequence[str]
    limits: processes.Limits

    @contextmanager
    def prepared(self, file: str) -> Iterator[Path]:
        """A copy of the program, built, among copies of the files beside it."""
        with processes.guarded_folder() as folder:
            try:
                copy = _copy(Path(file).absolute(), folder, self.submissions)
            except OSError as error:
                raise CannotRun(f"could not be opened ({error.strerror})") from None
            if self.build:
                built = _run(self.build, copy, self.limits._replace(seconds=BUILD_SECONDS))
                if built.over_limit or built.status:
                    said = last_words(built.stdout + built.stderr)
                    raise CannotRun(built.over_limit or f"could not be built{said}")
            yield copy

    def start(self, copy: Path, *arguments: str) -> processes.Finished:
        return _run([*self.command, *arguments], copy, self.limits)


def _run(command: list[str], copy: Path, limits: processes.Limits) -> processes.Finished:
    folder = copy if copy.is_dir() else copy.parent
    words: list[str] = []
    for word in command:
        # A whole path cannot be taken for a flag, nor for a command of the same name.
        matches = folder.glob(word) if re.fullmatch(r"\*\.\w+", word) else []
        words += sorted(map(str, matches)) or [word.replace(FILE, str(copy))]
    try:
        return processes.run(words, folder, limits)
    except OSError as error:
        raise CannotRun(f"could not be started ({error.strerror}); check --run") from None


def _others_work(program: Path, folder: Path, submissions: Sequence[str]) -> set[Path]:
    """Paths with no suffix. A Python file may be the program's own, unless it hides a library."""
    others = {Path(name).absolute() for name in submissions} - {program}
    folders = {path.parent for path in others}
    # Alone in a folder, a student may have a statistics.py. Nobody can shuffle with a random.py.
    libraries = PYTHON_LIBRARIES if folder in folders else {"random"}
    files = {path.with_suffix("") for path in others if path.suffix != ".py"}
    return folders | files | {folder / name for name in libraries}


def _copy(program: Path, target: Path, submissions: Sequence[str]) -> Path:
    """Its whole folder, but for other students' work."""
    program.stat()  # An interpreter would report a missing file as if it had crashed.
    source = program if program.is_dir() else program.parent
    hidden = {target, *_others_work(program, source, submissions)} - {program.with_suffix("")}
    room = MAX_COPIED_BYTES

    def left_out(folder: str, names: list[str]) -> Iterator[str]:
        nonlocal room
        for path in (Path(folder, name) for name in names):
            size = max(path.stat().st_size if path.is_file() else 0, LEAST_FILE_BYTES)
            is_tool_file = path.name.startswith(".") or path.name in ("venv", "__pycache__")
            if is_tool_file or path.with_suffix("") in hidden or size > room:
                yield path.name
            else:
                room -= size

    with suppress(shutil.Error):  # Raised at the end, for any file that could not be read.
        shutil.copytree(source, target / "program", ignore=lambda *found: set(left_out(*found)))
    copy = target / "program" / program.relative_to(source)
    return copy if copy.exists() else Path(shutil.copy(program, copy))
