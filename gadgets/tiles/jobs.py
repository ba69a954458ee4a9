"""What a tile does: the sides on which it has ports, and the signals that these may carry."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import permutations, product
from typing import NamedTuple

#: Clockwise from the top, with the step that leaves through each.
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
SIDES = "".join(STEPS)

Row = tuple[int, ...]

#: For each kind of job, whether a row of signals is allowed. A gate's result comes last.
KINDS: dict[str, Callable[..., object]] = {
    "blank": lambda: True,
    "variable": lambda x: True,
    "force-0": lambda x: not x,
    "force-1": lambda x: x,
    "wire": lambda x, y: x == y,
    "inverter": lambda x, y: x != y,
    "splitter": lambda x, y, z: x == y == z,
    "exactly-one-of-3": lambda x, y, z: x + y + z == 1,
    "and": lambda x, z, result: result == x & z,
    "or": lambda x, z, result: result == x | z,
    "xor": lambda x, z, result: result == x ^ z,
    "crossover": lambda x, z, y, w: (x, z) == (y, w),
}


class Job(NamedTuple):
    """Sides in the order of `SIDES`, and the rows of their signals in rising order.

    Two tiles that meet at a port have the same signal there. Nothing has a direction of flow.
    """

    sides: str
    rows: tuple[Row, ...]

    @classmethod
    def of(cls, sides: str, rows: Iterable[Row]) -> "Job":
        """The job whose `rows` have the signals of `sides`, in any order."""
        order = sorted(range(len(sides)), key=lambda port: SIDES.index(sides[port]))
        ordered = {tuple(row[port] for port in order) for row in rows}
        return cls("".join(sides[port] for port in order), tuple(sorted(ordered)))

    def negated(self, sides: Iterable[str]) -> "Job":
        """The job with the opposite signals on those sides."""
        chosen = set(sides)
        flips = [side in chosen for side in self.sides]
        rows = (tuple(bit ^ flip for bit, flip in zip(r, flips, strict=True)) for r in self.rows)
        return Job.of(self.sides, rows)

    def negations(self) -> Iterator[str]:
        """Every choice among its sides, from the fewest on."""
        choices = map("".join, product(*(("", side) for side in self.sides)))
        return iter(sorted(choices, key=len))

    def __str__(self) -> str:
        kind, sides = name_of(self)
        return f"{kind} {sides}".strip()


def job(kind: str, sides: str = "") -> Job:
    """The job of a kind, with its ports on these sides. A side in lower case is negated.

    >>> job("and", "WnE").rows
    ((0, 0, 0), (0, 1, 1), (1, 0, 0), (1, 0, 1))
    """
    rows = (row for row in product((0, 1), repeat=len(sides)) if KINDS[kind](*row))
    return Job.of(sides.upper(), rows).negated(s.upper() for s in sides if s.islower())


def name_of(given: Job) -> tuple[str, str]:
    """The kind and the sides from which `job` makes this one; or "custom", and its sides.

    >>> name_of(job("or", "WNE")), name_of(job("and", "wNE"))
    (('or', 'NWE'), ('and', 'NwE'))
    """
    count = len(given.sides)
    kinds = [kind for kind, allows in KINDS.items() if allows.__code__.co_argcount == count]
    for negated, kind, order in product(given.negations(), kinds, permutations(given.sides)):
        sides = "".join(side.lower() if side in negated else side for side in order)
        if job(kind, sides) == given:
            return kind, sides
    return "custom", given.sides


BLANK, ACROSS, DOWN = job("blank"), job("wire", "WE"), job("wire", "NS")


class Wish(NamedTuple):
    """A job for which a tile is wanted, and whether it may have the opposite signal at any port."""

    job: Job
    may_negate: bool = True

    def is_met(self, jobs: Container[Job]) -> bool:
        """Whether there is such a tile among those for these jobs."""
        ways = self.job.negations() if self.may_negate else [""]
        return any(self.job.negated(sides) in jobs for sides in ways)


_TEES = "WES", "WEN", "NSE", "NSW"
_BENDS = [job("wire", sides) for sides in ("WS", "NE", "WN", "SE")]
#: With the straight wires, these are enough to compose any job. A frame that cannot work mostly
#: fails at one of the first three.
NEEDED = (
    Wish(_BENDS[0]),
    Wish(job("inverter", "WE"), may_negate=False),
    Wish(job("exactly-one-of-3", _TEES[0])),
    Wish(job("inverter", "NS"), may_negate=False),
    Wish(job("splitter", _TEES[0])),
    *map(Wish, _BENDS[1:]),
)
#: These only make boards smaller.
HELPFUL = (
    Wish(job("crossover", "WNES")),
    *(Wish(job(kind, sides)) for kind in ("exactly-one-of-3", "splitter") for sides in _TEES[1:]),
    *(Wish(job(kind, side)) for kind in ("variable", "force-1") for side in "NESW"),
    *(Wish(bend, may_negate=False) for bend in _BENDS),
)
