import argparse

from cards.engine import WarError
from cards.engine.errors import quoted
from cards.management.base import WarCommand, database
from cards.models import Run


class Command(WarCommand):
    help = "List, stop or delete the site's runs."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("action", choices=["list", "stop", "delete"])
        parser.add_argument("id", nargs="?", metavar="ID", help="From the run's link or the list.")

    def run(self, options: argparse.Namespace) -> None:
        if options.action == "list" and options.id is not None:
            raise WarError('"runs list" shows every run, and takes no ID.')
        with database():
            if options.action == "list":
                _list_runs()
            elif options.action == "stop":
                _stop(_find(options.id))
            else:
                _find(options.id).delete()
                print(f"Deleted {options.id}.")


def _list_runs() -> None:
    line = "{:<12}  {:<8}  {:<16}  {:>15}  {:>15}  {}".format
    print(line("ID", "State", "Started (UTC)", "Played", "Asked for", "Rules"))
    for run in Run.objects.defer("packed_tally").order_by("-created").iterator():
        counts = (f"{run.games_played:,}", f"{run.games:,}")
        started = f"{run.created:%Y-%m-%d %H:%M}"
        print(line(run.id, run.state, started, *counts, run.about))


def _find(run_id: str | None) -> Run:
    if run_id is None:
        raise WarError('Give the ID of a run, as "runs list" shows it.')
    run = Run.objects.filter(id=run_id.lower()).first() if run_id.isascii() else None
    if run is None:
        raise WarError(f"There is no run {quoted(run_id)}.")
    return run


def _stop(run: Run) -> None:
    if not run.stop():
        raise WarError(f"Run {run.id} has already ended.")
    print(f"Stopped {run.id} after {run.games_played:,} games.")
