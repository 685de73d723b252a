"""Many games of War and their statistics, with no Django. Only `Simulation` is public."""

from .simulation import Simulation

__all__ = ["Simulation"]
