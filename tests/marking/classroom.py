"""Students' programs, which share no code with the product, and the command that marks them."""

import json
import shlex
import sys
from pathlib import Path

from scripts.support.server import manage

SOUND = Path(__file__).parent / "sound"
PYTHON = f"{shlex.quote(sys.executable)} -S -I {{}}"


def run_mark(*arguments):
    done = manage("mark", *arguments, DATABASE_URL="nonsense")
    assert done.returncode == 0, done.stderr
    assert all(line.startswith("Marking ") for line in done.stderr.splitlines()), done.stderr
    return done.stdout


def marks(*arguments, run=PYTHON):
    """Each program's item of the JSON, by the stem of its file."""
    items = json.loads(run_mark("--format", "json", "--run", run, *arguments))
    return {Path(item["program"]).stem: item for item in items}


def written(folder, sources):
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, "utf-8")
    return [folder / f"{name}.py" for name in sources]


def edited(program, old, new):
    source = (SOUND / f"{program}.py").read_text()
    assert source.count(old) == 1
    return source.replace(old, new)
