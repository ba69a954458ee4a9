"""Load the built playground in Chromium, and compile and prove formulas of three clauses.

Build it first, with `scripts/playground --no-serve`. The exit status is 1 if a target is missed.
"""

import statistics
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

from measure import machine

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from helpers.site import SITE, visiting

FORMULAS = (
    "(a | b | c) & (~a | ~b | c) & (a | ~c | d)",
    "(p | ~q | r) & (~p | q | s) & (q | ~r | ~s)",
    "(x | y | ~z) & (~x | ~y | z) & (x | ~y | ~z)",
    "(a | ~b | d) & (b | c | ~d) & (~a | ~c | d)",
)
MOST = {"MB to load": 25, "s from a cold start": 15, "s after that, at the median": 2}


def main() -> int:
    megabytes = sum(path.stat().st_size for path in SITE.rglob("*") if path.is_file()) / 1e6
    seconds = []
    with visiting() as guest:
        for formula in FORMULAS:
            start = time.perf_counter()
            if seconds:
                guest.submit(formula=formula)
            else:
                guest.open("#" + urlencode({"formula": formula}))
            seconds.append(time.perf_counter() - start)
            if "faithful" not in guest.facts["Proved"]:
                return 1
    measured = dict(zip(MOST, (megabytes, seconds[0], statistics.median(seconds[1:])), strict=True))
    for what, figure in measured.items():
        print(f"{figure:.1f} {what} (at most {MOST[what]})")
    print(machine())
    return int(any(measured[what] > MOST[what] for what in MOST))


if __name__ == "__main__":
    sys.exit(main())
