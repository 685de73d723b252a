"""For tests of a process whose kernel has not loaded."""

from cards.simulation.execution.engines import Kernel


def unload_kernel(monkeypatch):
    monkeypatch.setattr(Kernel, "ready", False)
    monkeypatch.setattr(Kernel, "is_ready_for", lambda *_: False)
