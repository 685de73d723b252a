"""For tests of a process whose kernel has not loaded."""

from cards.simulation.execution.engines import KERNEL


def unload_kernel(monkeypatch):
    monkeypatch.setattr(KERNEL, "_loaded", {})
