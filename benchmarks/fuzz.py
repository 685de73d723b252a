"""Fuzz the readers: each input must give a value or a WarError, never a traceback or a hang.

It needs atheris (`pip install atheris`), which is no dependency of the project.

The readers are those of deals, counts, pasted statistics, replay links, Tactics links, room codes,
and saved games, tables and rooms. An input that takes over 10 seconds is a fault. A deal or a link
that is accepted must read back the same once written out. What is saved is real, with up to six
edits; if it opens, it is played on, drawn and saved again.
"""

import argparse
import re
import subprocess
import sys
import traceback
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.support.server import ROOT

NAMES = ("deal", "count", "statistics", "query", "tactics", "code", "game", "table", "room")
HANG_SECONDS = 10


def fuzz_here(name: str, folder: Path, seconds: int, seed: int) -> None:
    """Never returns, since libFuzzer ends the process."""
    import atheris

    # Only what is first imported here is instrumented, so nothing above may import `cards`.
    with atheris.instrument_imports(include=["cards"]):
        from .flip import set_up_django

        set_up_django(folder)
        from cards.engine import WarError
        from scripts.support.fuzz_targets import TARGETS

    def try_one(data: bytes) -> None:
        try:
            TARGETS[name].call(data)
        except WarError:
            pass
        except Exception as error:  # Note the first input for each fault, and look for more.
            place = traceback.extract_tb(error.__traceback__)[-1]
            note = folder / f"fault-{Path(place.filename).stem}-{place.lineno}"
            if not note.exists():
                note.write_text(f"{data!r}\n{traceback.format_exc()}", errors="backslashreplace")

    (corpus := folder / "corpus").mkdir()
    for number, example in enumerate(TARGETS[name].examples):
        (corpus / str(number)).write_bytes(example.encode())
    flags = [f"-max_total_time={seconds}", f"-timeout={HANG_SECONDS}", f"-seed={seed}"]
    atheris.Setup([name, str(corpus), *flags, f"-artifact_prefix={folder}/fault-"], try_one)
    atheris.Fuzz()


def fuzz(name: str, seconds: int, seed: int) -> bool:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        code = "from benchmarks.fuzz import Path, fuzz_here; "
        code += f"fuzz_here({name!r}, Path({str(folder)!r}), {seconds}, {seed})"
        child = subprocess.run(
            [sys.executable, "-c", code],
            cwd=ROOT,
            capture_output=True,
            errors="replace",
            timeout=seconds + 300,
        )
        faults = [note.read_text(errors="backslashreplace") for note in folder.glob("fault-*")]
    if not (done := re.search(r"Done (\d+) runs", child.stderr)):
        faults.append(child.stderr[-2000:])
    print(f"{name}: {len(faults)} faults in {int(done[1]) if done else 0:,} inputs")
    for fault in faults:
        print(fault)
    return not faults


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=NAMES, action="append")
    parser.add_argument("--seconds", type=int, default=45, choices=range(1, 3601), metavar="S")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not find_spec("atheris"):
        parser.error("this needs atheris: run pip install atheris")
    met = [fuzz(name, options.seconds, options.seed) for name in options.only or NAMES]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
