"""Runs a command as its user would, and reports the time and the memory that it took."""

import os
import subprocess
import sys
import time
from pathlib import Path

SSAEM = Path(sys.executable).with_name("ssaem")


def measure(*command):
    """Seconds and peak megabytes of the whole process."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in {0, 1}, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def row(what, seconds, megabytes=None, target=""):
    memory = f"{megabytes:6.0f} MB" if megabytes else ""
    print(f"{what:<52}{seconds:9.3f} s {memory:>10}  {target}", flush=True)
