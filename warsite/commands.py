"""What `war` and `manage.py` do with their arguments."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from cards import __version__
from cards.cli.console import prepare_output, refuse
from cards.engine.errors import quoted

USAGE = """\
usage: {program} COMMAND [options]

Play the card game War in a browser, simulate it, and share the results.

commands:
  serve      Start the site, on http://127.0.0.1:8000/ unless told otherwise
  simulate   Play many games and report the statistics
  game       Play one game and report the winner, the battles and the wars
  explain    Say which rules fit your own War program's numbers
  referee    Check your own War program's log, battle by battle
  cases      Print small deals that test a War program, with the right results
  mark       Run a class's War programs, and mark them
  runs       List, stop or delete the site's runs
  backup     Save the site's SQLite database and secret key in one file
  restore    Put a backup back, while the site is stopped
  check      Check the settings; with --deploy, for the open web

"{program} COMMAND --help" gives a command's options, and {more}.
"""

# These run with no settings at all, so that no database or data folder can get in their way.
STANDALONE = ("simulate", "game", "explain", "referee", "cases", "mark")
WITH_SETTINGS = ("serve", "runs", "backup", "restore", "check")


def war() -> None:
    prepare_output()
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if command in ("-h", "--help", "help"):
        print(USAGE.format(program="war", more='"war --version" the version'), end="")
    elif command in ("--version", "version"):
        print(f"war {__version__}")
    elif command in STANDALONE + WITH_SETTINGS:
        manage()
    else:
        refuse(f'There is no command {quoted(command)}; "war --help" lists them')


def manage() -> None:
    prepare_output()
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE.format(program="manage.py", more='"manage.py help" lists Django\'s'), end="")
        return
    if sys.argv[1] in STANDALONE:
        load_command_class("cards", sys.argv[1]).run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warsite.settings")
    try:
        from django.conf import settings

        settings.INSTALLED_APPS  # noqa: B018 - Django would hide a wrong setting until later.
        execute_from_command_line()
    except ImproperlyConfigured as error:
        refuse(str(error))
