"""Measure the simulator against baseline.c, and print ratios and targets.

The two take turns, so that a machine whose speed drifts slows both alike. It needs a C
compiler (`cc`, or $CC) and a Unix. The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from cards.engine import Rules, Setup
from cards.engine.options import OPTIONS, PRESETS
from cards.simulation import Simulation
from cards.simulation.execution.engines import KERNEL

ROOT = Path(__file__).resolve().parent.parent
BASELINE_GAMES = 300_000  # About a second.
BATTLES = 250_000_000  # About as long for the simulator.
PRESET_TARGETS = {"kitchen-table": 1.3}  # Its pickup is that of the fastest public simulator.

COUNTS = {  # Rules, counts on both sides of where the kernel takes over, and a larger count.
    "classic": ("", (1000, 1200, 3000), 100_000),
    "4 players": ("--players 4", (1000, 3000), 100_000),
    "won-pile": ("--pickup won-pile", (1000, 3000), 100_000),
    "player1-first": ("--pickup player1-first", (50, 300), 10_000),
    "typed hands": ("--hands AS,2H KS,3H", (8000, 10_000), 100_000),
}


class Figure(NamedTuple):
    name: str
    detail: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def __str__(self) -> str:
        target = ""
        if self.at_least or self.at_most:
            bound = f">= {self.at_least}" if self.at_least else f"<= {self.at_most}"
            target = f"{bound:7} {'ok' if self.met else 'MISSED'}"
        return f"{self.name:24} {self.value:7.2f}  {target:15} {self.detail}"


class Speed(NamedTuple):
    """For each second of CPU time."""

    games: float
    battles: float


class Baseline:
    def __init__(self, folder: Path) -> None:
        self._program = folder / "baseline"
        compiler, source = os.environ.get("CC", "cc"), ROOT / "benchmarks" / "baseline.c"
        subprocess.run([compiler, "-O3", "-march=native", source, "-o", self._program], check=True)

    def speed(self) -> Speed:
        report = json.loads(self._start().communicate()[0])
        return Speed(report["games_per_second"], report["games_per_second"] * report["battles"])

    def seconds(self, copies: int) -> float:
        start = time.perf_counter()
        for process in [self._start() for _ in range(copies)]:
            process.communicate()
        return time.perf_counter() - start

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen([self._program, str(BASELINE_GAMES)], stdout=subprocess.PIPE)


def simulate(rules: Rules, games: int, threads: int = 1) -> Simulation:
    return Simulation(games, Setup(rules=rules, seed=1), threads=threads).simulate()


def simulator_speed(rules: Rules, games: int) -> Speed:
    start = time.process_time()
    tally = simulate(rules, games).tally
    seconds = time.process_time() - start
    return Speed(games / seconds, tally.work / seconds)


def simulator_seconds(games: int, threads: int) -> float:
    start = time.perf_counter()
    simulate(Rules(), games, threads)
    return time.perf_counter() - start


def compare(
    baseline: Baseline, name: str, rules: Rules, unit: str, target: float | None, pairs: int
) -> Figure:
    sample = simulate(rules, 2000).tally
    games = (BATTLES if target else BATTLES // 4) * sample.games // sample.work
    runs = [(simulator_speed(rules, games), baseline.speed()) for _ in range(pairs)]
    ratios = [getattr(ours, unit) / getattr(theirs, unit) for ours, theirs in runs]
    ours, theirs = (median(speed.games for speed in side) for side in zip(*runs, strict=True))
    detail = f"{min(ratios):.2f} to {max(ratios):.2f}; {ours:,.0f} games/s, baseline {theirs:,.0f}"
    return Figure(f"{name}, {unit}", detail, median(ratios), at_least=target)


def classic(baseline: Baseline) -> Iterator[Figure]:
    yield compare(baseline, "classic", Rules(), "games", target=3.5, pairs=7)


def presets(baseline: Baseline) -> Iterator[Figure]:
    for name in PRESETS:
        rules = Rules.preset(name)
        # A game of a few battles is mostly its deal, so its battles a second mean little.
        target = None if rules.max_battles else PRESET_TARGETS.get(name, 0.7)
        if name != "classic":
            yield compare(baseline, name, rules, "battles", target, pairs=3)


def players(baseline: Baseline) -> Iterator[Figure]:
    yield compare(baseline, "3 players", Rules(players=3), "battles", target=None, pairs=3)
    yield compare(baseline, "4 players", Rules(players=4), "battles", target=0.7, pairs=5)


def pickups(baseline: Baseline) -> Iterator[Figure]:
    [option] = (option for option in OPTIONS if option.name == "pickup")
    for name in (str(choice.value) for choice in option.choices):
        if name not in ("shuffled", "won-pile"):
            yield compare(baseline, name, Rules(pickup=name), "battles", target=None, pairs=3)


def command_seconds(arguments: str, **settings: str) -> float:
    """The CPU time of a whole `simulate` command."""
    command = [sys.executable, "-m", "cards.simulation", *arguments.split(), "--seed", "1"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.check_output(command, cwd=ROOT, env=os.environ | settings)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def first(_: Baseline) -> Iterator[Figure]:
    """The command that a newcomer tries first, with nothing compiled yet."""
    with tempfile.TemporaryDirectory() as cache:
        cold, warm = (command_seconds("100k", NUMBA_CACHE_DIR=cache) for _ in range(2))
    yield Figure("first run / second", f"{cold:.1f} s, then {warm:.1f} s", cold / warm)


def threads(baseline: Baseline) -> Iterator[Figure]:
    games, gains = 3_000_000, []
    for _ in range(5):
        ours = simulator_seconds(games, threads=1) / simulator_seconds(games, threads=2)
        gains.append((ours, 2 * baseline.seconds(copies=1) / baseline.seconds(copies=2)))
    ours, theirs = map(median, zip(*gains, strict=True))
    detail = f"two threads gain {ours:.2f}, two baselines {theirs:.2f}"
    yield Figure("share of the gain", detail, median(a / b for a, b in gains), at_least=0.85)


def memory(_: Baseline) -> Iterator[Figure]:
    few, many = peak_megabytes(1_000_000), peak_megabytes(100_000_000)
    yield Figure("peak memory, MB", "100 million games", many, at_most=300)
    yield Figure("memory growth", f"1 million games take {few:.0f} MB", many / few, at_most=1.1)


def peak_megabytes(games: int) -> float:
    # A process inherits its parent's peak, so a small go-between starts the command.
    measure = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-m", "cards.simulation", str(games), "--seed", "1"]
    peak = int(subprocess.check_output([sys.executable, "-c", measure, *command], cwd=ROOT))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def counts(_: Baseline) -> Iterator[Figure]:
    for name, (rules, fewer, many) in COUNTS.items():
        rounds = [{n: command_seconds(f"{n} {rules}") for n in (*fewer, many)} for _ in range(3)]
        for few in fewer:
            ratios = [seconds[few] / seconds[many] for seconds in rounds]
            detail = f"{min(ratios):.2f} to {max(ratios):.2f} times {many:,} games"
            yield Figure(f"{name}, {few:,}", detail, median(ratios), at_most=1.3)


PARTS = {
    part.__name__: part
    for part in (first, classic, presets, players, pickups, threads, memory, counts)
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the simulator against baseline.c.")
    parser.add_argument("parts", nargs="*", help=f"Any of {', '.join(PARTS)}; all by default.")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if not KERNEL.load():
        parser.error(f"the kernel does not load: {KERNEL.failure}")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        baseline = Baseline(Path(folder))
        for name in names:
            for figure in PARTS[name](baseline):
                print(figure, flush=True)
                all_met &= figure.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
