"""Times every feature through the interface that people use: python -m tests.benchmarks"""

import argparse
import compileall
from pathlib import Path

from tests.benchmarks import checker, copying, making, server, sets, terminal

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--kas", type=Path, help="a folder with KAS installed, to compare with")
parser.add_argument("--before", type=Path, help="an older ssaem, to compare with")
parser.add_argument("--math-verify", type=Path, help="a Python with Math-Verify, likewise")
parser.add_argument("--large", action="store_true", help="also at ten times the usual size")
options = parser.parse_args()

# An installed package has its bytecode, and a checkout may not.
for package in ("grader", "exercises", "tutor_tui"):
    compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)

checker.run(options.kas, options.math_verify)
terminal.run()
making.run(options.large, options.before)
sets.run(options.large, options.before)
server.run()
copying.run(200 if options.large else 20)
