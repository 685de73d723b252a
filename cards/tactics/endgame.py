"""To be deleted as soon as the site imports from the new module."""

from .lookahead import sure_points

__all__ = ["sure_points"]
