"""Times a command as a process of its own."""

import subprocess
import sys
from typing import NamedTuple

# A child's peak starts at its parent's size, so a small process stands between the benchmark and the command.
_STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:])
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


class Run(NamedTuple):
    printed: str
    seconds: float
    peak_gb: float


def measured(*command):
    output = subprocess.check_output([sys.executable, "-c", _STOPWATCH, *map(str, command)], text=True)
    *lines, last = output.splitlines(keepends=True)
    seconds, peak = map(float, last.split())
    return Run("".join(lines), seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e9)
