"""`python -m benchmarks NAME` measures the site. `speed`, `tactics`, `explain` and `fuzz` each run
as `python -m benchmarks.NAME`. A benchmark that has targets exits with 1 if it misses one.
"""
