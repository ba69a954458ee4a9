"""What a library should hold, in the order in which it is looked for."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import Gadget, Side
from minewire.gadgets.kinds import SPECS
from minewire.gadgets.orient import symmetries
from minewire.gadgets.wires import WIRES

#: The sides of the gadget that is named after its kind, which has the kind's exact table.
PRINCIPAL = {
    "variable": "E",
    "force-0": "W",
    "force-1": "W",
    "bend": "WS",
    "splitter": "WSN",
    "phase-shifter": "WE",
    "inverter": "WE",
    "and": "WNE",
    "or": "WNE",
    "xor": "WNE",
    "adder-multiplier": "WNES",
    "crossover": "WNES",
}
#: Kinds that do the same job for the compiler, given inverters.
JOBS = {"or": "and", "force-1": "force-0"}
#: The kinds of which every placing of the ports is required, and not just some one.
_EVERY_WAY = ("bend", "splitter", "phase-shifter", "inverter", "window")
#: What gates can be composed of. It is far easier to find, and of no use once they are there.
SPARE = "tester-adder"


class Need(NamedTuple):
    """A gadget to look for."""

    kind: str
    #: The side of each of the kind's ports.
    sides: tuple[Side, ...]
    #: Whether its ports may be negated.
    negatable: bool = False
    #: For a straight piece, its length modulo the wire's period.
    residue: int | None = None
    #: For a bend, each port's distance from the other's side, modulo the period. For one with its
    #: ports on opposite sides, how far the second lies beyond the line of the first.
    reach: tuple[int, ...] = ()
    #: For a bend, whether it negates.
    inverts: bool = False
    #: Whether a player must be able to uncover it.
    one_click: bool = False

    @property
    def job(self) -> str:
        """What it gives the compiler. A library is complete with one gadget for each job."""
        return job_of(self.kind, self.sides)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """Its table. A splitter may have more outputs than its kind."""
        count = len(self.sides)
        if self.inverts:
            return SPECS["inverter"].relation
        return (
            ((0,) * count, (1,) * count) if self.kind == "splitter" else SPECS[self.kind].relation
        )

    def __str__(self) -> str:
        words = [self.kind, "".join(side.name for side in self.sides)]
        words += [",".join(map(str, self.reach))] * bool(self.reach)
        words += ["inverting"] * self.inverts
        words += ["any signs"] * self.negatable + ["one-click"] * self.one_click
        return " ".join(words + [f"phase {self.residue}"] * (self.residue is not None))


def job_of(kind: str, sides: tuple[Side, ...]) -> str:
    """The job of a gadget of that kind with ports on those sides."""
    where = "".join(side.name for side in sorted(sides))
    return f"{kind} {where}" if kind in _EVERY_WAY and len(sides) < 4 else JOBS.get(kind, kind)


def jobs_done(gadget: Gadget) -> set[str]:
    """The jobs that a gadget does in all its orientations."""
    return {
        job_of(gadget.kind, tuple(turn.side(port.side) for port in gadget.ports))
        for turn in symmetries(gadget.tiling).values()
    }


def needs_of(tiling: Tiling, one_click: bool) -> list[Need]:
    """Every kind with its exact table, and with any signs on all sides but for turns."""
    period, needs = WIRES[tiling].period, []
    for kind, principal in PRINCIPAL.items():
        exact = tuple(Side[name] for name in principal)
        ways = list(_ways(tiling, kind, exact))
        if SPECS[kind].straight:
            residues = range(kind == "phase-shifter", period)
            needs += [Need(kind, sides, False, residue) for sides in ways for residue in residues]
        elif len(exact) == 1 or kind == "bend":
            needs += [Need(kind, sides) for sides in ways]
        else:
            needs.append(Need(kind, exact))
            needs += [Need(kind, sides, True) for sides in ways if kind not in JOBS]
            needs += [Need(kind, (*exact, Side.E), True)] * (kind == "splitter")
    needs += _detours(tiling)
    if one_click:
        needs += [Need("window", sides) for sides in _ways(tiling, "window", (Side.W, Side.E))]
    needs += [Need(SPARE, sides, True) for sides in _ways(tiling, SPARE, (Side.W, Side.N, Side.E))]
    return [need._replace(one_click=one_click) for need in needs]


def _detours(tiling: Tiling) -> Iterator[Need]:
    """Bends of every phase, and short steps aside. With these, a wire can reach any port nearby."""
    wire, turns = WIRES[tiling], symmetries(tiling).values()
    for sides in _ways(tiling, "bend", (Side.W, Side.S)):
        is_even = any(
            turn.side(sides[0]) == sides[1] and turn.side(sides[1]) == sides[0] for turn in turns
        )
        for reach, inverts in product(product(range(wire.period), repeat=2), (False, True)):
            if not is_even or reach[0] <= reach[1]:
                yield Need("bend", sides, reach=reach, inverts=inverts)
    is_even = any(turn.flip_rows != turn.flip_columns for turn in turns)
    shifts = [n for n in range(0 if is_even else -wire.reach, wire.reach + 1) if n]
    for sides in _ways(tiling, "inverter", (Side.W, Side.E)):
        for shift, residue, inverts in product(shifts, range(wire.period), (False, True)):
            yield Need("bend", sides, residue=residue, reach=(shift,), inverts=inverts)


def is_required(need: Need) -> bool:
    """Whether the compiler cannot do without the need's job."""
    return need.job not in ("splitter", SPARE) and not need.reach


def _ways(tiling: Tiling, kind: str, first: tuple[Side, ...]) -> Iterator[tuple[Side, ...]]:
    """The sides that a kind's ports can have. Given negations, only an AND's output stands out."""
    seen = set()
    for sides in first, *permutations(Side, len(first)):
        is_straight = len(sides) == 2 and sides[0].opposite == sides[1]
        if len(sides) == 2 and is_straight != SPECS[kind].straight:
            continue
        turned = [[turn.side(side) for side in sides] for turn in symmetries(tiling).values()]
        special = slice(2, 3) if kind in ("and", "adder-multiplier") else slice(0)
        looks = min((sorted(image), image[special]) for image in turned)
        if (key := str(looks)) not in seen:
            seen.add(key)
            yield sides
