"""This process's memory, as Linux counts it."""

import os
from pathlib import Path


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
