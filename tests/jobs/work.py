"""Jobs for the queue's tests. A worker process must be able to import them."""

import os
import time


def nothing():
    pass


def until_it_exists(path):
    while not path.exists():
        time.sleep(0.01)
    return os.getpid()
