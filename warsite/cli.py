"""Where `war` and `manage.py` start. The slow imports wait until Ctrl-C can be caught."""

import sys


def main() -> None:
    try:
        from . import commands

        commands.war()
    except KeyboardInterrupt:
        sys.exit(130)


def manage() -> None:
    try:
        from . import commands

        commands.manage()
    except KeyboardInterrupt:
        sys.exit(130)
