"""`python -m cards.simulation 1000`: the `simulate` command, with no Django."""

import argparse
import sys


def main() -> None:
    # Imported here, where Ctrl-C is caught.
    from cards.cli import simulate
    from cards.cli.console import prepare_output, refuse, run_plainly

    prepare_output()
    parser = argparse.ArgumentParser(
        "python -m cards.simulation", description=simulate.HELP, allow_abbrev=False
    )
    parser.error = refuse  # type: ignore[method-assign]
    simulate.add_arguments(parser)
    run_plainly(lambda: simulate.run(parser.parse_args()))


try:
    main()
except KeyboardInterrupt:
    sys.exit(130)
