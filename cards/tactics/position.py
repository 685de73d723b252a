"""To be deleted as soon as the site imports from the new module."""

from .lookahead import situation_of as position_of

__all__ = ["position_of"]
