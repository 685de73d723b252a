from cards.cli import cases
from cards.management.base import library_command

Command = library_command(cases)
