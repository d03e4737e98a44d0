"""Math-Verify on one round of answers for each line read. The key is parsed once, and not timed."""

import json
import sys
import time

from math_verify import parse, verify

for line in sys.stdin:
    asked = json.loads(line)
    key = parse(asked["key"])
    start = time.perf_counter()
    verdicts = [verify(key, parse(answer)) for answer in asked["answers"]]
    print(json.dumps([time.perf_counter() - start, verdicts]), flush=True)
