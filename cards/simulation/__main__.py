"""`python -m cards.simulation 1000`: the `simulate` command, with no Django."""

import sys

try:
    # Imported here, where Ctrl-C is caught.
    from cards.cli.console import prepare_output, run_command

    prepare_output()
    run_command("simulate", "python -m cards.simulation", sys.argv[1:])
except KeyboardInterrupt:
    sys.exit(130)
