"""The engine's games, compiled. docs/speed.md explains the design; importing this loads numba."""

from .chunks import play_on_kernel

__all__ = ["play_on_kernel"]
