"""How often `explain` keeps the true explanation: `python -m benchmarks.explain`.

Up to 100 games are played by `scripts.support.student`. More are played by the simulator, which
shares no code with the table either, but counts only ties that are fought. Arguments choose
which numbers of games to measure.
"""

import random
import sys
from collections.abc import Sequence

from cards.checker.averages import the_table
from cards.checker.counting import Counts
from cards.checker.questions import Explanation
from cards.engine import Rules, Setup
from cards.simulation import Simulation
from cards.simulation.execution.engines import KERNEL
from scripts.support.averages import by_student, is_kept

# Games in a run, and the number of runs.
STUDENTS = {1: 4000, 3: 3000, 10: 2000, 100: 200}
SIMULATED = {1000: 1000, 10_000: 200, 300_000: 15}


def by_simulator(truth: Explanation, games: int, luck: random.Random) -> Sequence[float]:
    setup = Setup(rules=truth.rules(Rules()), seed=luck.getrandbits(50))
    tally = Simulation(games, setup, threads=1).simulate().tally
    battles = sum(length * count for length, count in tally.battles.counts.items())
    totals = Counts(battles, tally.war_depths).counted(truth.counting)
    return [total / tally.battles.counts.total() for total in totals.values()]


def main() -> None:
    KERNEL.load()  # No single run is long enough to ask for it.
    luck = random.Random(1)
    explanations = the_table().explanations
    countable = [each for each in explanations if each.wars == "wars"]
    for games, runs in (STUDENTS | SIMULATED).items():
        if sys.argv[1:] and str(games) not in sys.argv[1:]:
            continue
        play, among = (by_student, explanations) if games in STUDENTS else (by_simulator, countable)
        truths = luck.choices(among, k=runs)
        kept = sum(is_kept(truth, play(truth, games, luck), games, luck) for truth in truths)
        print(f"{games:>9,} games: kept in {kept:,} of {runs:,} runs, {kept / runs:.1%}")


if __name__ == "__main__":
    main()
