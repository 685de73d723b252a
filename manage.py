#!/usr/bin/env python
"""War's commands and Django's, in a checkout."""

from warsite.cli import manage

if __name__ == "__main__":
    manage()
