"""SymPy's own process. It answers a line with a line, and counts its work as it goes."""

import os
import sys

from grader.deriving.deriver import REFUSED
from grader.deriving.operations import Underivable, derived
from grader.deriving.prefix import decoded, encoded
from grader.maths.tree import Apply


def answered(call: Apply, most_work: int) -> tuple[int, str]:
    work = 0

    def count(_frame: object, event: str, _arg: object) -> None:
        nonlocal work
        work += event.endswith("call")
        if work > most_work:
            os._exit(1)  # An exception might be caught, and the count would end with it.

    try:
        sys.setprofile(count)
        try:
            answer = encoded(derived(call))
        finally:
            sys.setprofile(None)
    except (RecursionError, MemoryError):
        answer = REFUSED + "too-hard"
    except Underivable as refusal:
        answer = REFUSED + refusal.reason
    except Exception:  # SymPy gives up with errors of every kind.
        answer = REFUSED + "no-formula"
    return work, answer


def main() -> None:
    for line in sys.stdin:
        most_work, _, question = line.partition(" ")
        call = decoded(question)
        assert isinstance(call, Apply)
        print(*answered(call, int(most_work)), flush=True)


if __name__ == "__main__":
    main()
