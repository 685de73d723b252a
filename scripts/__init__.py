"""Tools for those who work on War. Run a Python one as `python -m scripts.NAME`."""
