from cards.cli import mark
from cards.management.base import library_command

Command = library_command(mark)
