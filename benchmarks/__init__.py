"""Each runs as `python -m benchmarks.NAME`, and exits with 1 if it misses a target."""
