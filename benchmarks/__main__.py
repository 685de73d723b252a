"""Measure the site, with a temporary data folder and on loopback only."""

from .crashes import crashes
from .crowds import players, rooms, throughput, troublemaker
from .flip import flip
from .harness import run_one_of
from .runs import classroom, results

run_one_of(__doc__, [flip, throughput, troublemaker, players, rooms, classroom, results, crashes])
