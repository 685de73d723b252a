from cards.cli import explain
from cards.management.base import library_command

Command = library_command(explain)
