from cards.cli import referee
from cards.management.base import library_command

Command = library_command(referee)
