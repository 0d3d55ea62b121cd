"""Runs a command, and prints its wall time, its CPU time and the peak memory of its largest process."""

import json
import os
import subprocess
import sys
import time

start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=sys.stderr)
_, status, usage = os.wait4(child.pid, 0)
seconds = time.perf_counter() - start
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"status": status, "seconds": seconds, "cpu": usage.ru_utime + usage.ru_stime, "peak": peak}))
