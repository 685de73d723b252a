"""War: the engine, the simulator, and the Django app that serves them.

The public Python interface is `cards.engine` and `cards.simulation`. All else is private.
"""

__version__ = "1.0.0"
