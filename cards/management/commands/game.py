from cards.cli import game
from cards.management.base import library_command

Command = library_command(game)
