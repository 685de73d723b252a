from cards.cli import simulate
from cards.management.base import library_command

Command = library_command(simulate)
