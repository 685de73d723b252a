"""To be deleted as soon as the site imports from the new module."""

from .opponents import general

__all__ = ["general"]
