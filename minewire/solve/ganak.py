"""Model counting with Ganak, for what nothing else here can count, and only when it is asked for.

Ganak has no time limit and prints as it goes, so it runs in a process of its own. Its cache knows
a part of the problem by a hash alone, which pyganak cannot turn off. So its count is no estimate,
but would be wrong if two hashes collided.
"""

import json
import math
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError

_WORKER = """
import json, sys, pyganak
sys.set_int_max_str_digits(0)  # Ganak hands its count over in decimal.
clauses, variables = json.load(sys.stdin)
counter = pyganak.Counter()
counter.new_vars(max([*variables, *(abs(literal) for clause in clauses for literal in clause)]))
counter.add_clauses(clauses)
counter.set_sampling_set(variables)
print("\\ncount", hex(counter.count()))
"""


def count_models(
    clauses: Sequence[Sequence[int]], variables: Sequence[int], deadline: Deadline
) -> int:
    """How many values of `variables` can be extended to satisfy `clauses`."""
    if find_spec("pyganak") is None:
        raise UndecidedError("it is too tangled to count without Ganak; `pip install pyganak`")
    deadline.check()
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _WORKER],
            input=json.dumps([clauses, variables]),
            capture_output=True,
            text=True,
            timeout=None if math.isinf(deadline.remaining) else deadline.remaining,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise UndecidedError("time ran out") from None
    for line in done.stdout.splitlines():
        if line.startswith("count ") and not done.returncode:
            return int(line.split()[1], 16)
    raise UndecidedError(f"Ganak stopped with status {done.returncode} and no count")
