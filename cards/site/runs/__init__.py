"""Runs: starting them, playing them with no broker, and showing and comparing results."""
