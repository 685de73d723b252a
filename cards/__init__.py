"""War: the engine, the simulator, and the Django app that serves them.

The public Python interface is `cards.engine`, `cards.engine.reader`, `cards.simulation` and
`cards.tactics`, as the docs show them. All else is private.
"""

__version__ = "3.0.0"
