"""The order of the gadgets on a textbook board, before any of them has a position.

Each signal runs east on a *track*. The tracks lie in horizontal *bands*: first the inputs' *rails*,
then the gates, each in a band below those of its operands. An operand comes down to its gate in a
*column*, which taps the operand's track and crosses the tracks between.
"""

from bisect import bisect, insort
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from minewire.core.circuit import GATES
from minewire.reduce.stamp import refuse_past_limit
from minewire.reduce.textbook.cell_library import Master
from minewire.reduce.textbook.gates import Gates, Operand, Signal


@dataclass(eq=False)
class Track:
    """A signal's wire, from the `first` column to the `last`."""

    signal: Signal
    first: int
    last: int
    band: int = 0
    instances: list["Instance"] = field(default_factory=list)
    #: How many of the first instances compute the signal, and so make up its labelled block.
    block: int = 0


@dataclass(eq=False, slots=True)
class Instance:
    """A gadget on a track, with its neighbours to the left and above."""

    job: str
    track: Track
    #: The instance before it on the track.
    before: "Instance | None"
    #: The instance from which a wire comes down to it, if one does.
    above: "Instance | None" = None
    #: What the wire from above carries when it gets here.
    operand: Operand | None = None
    row: int = 0
    column: int = 0
    #: The first row that the filling of the wire from above may take.
    ceiling: int = 0
    #: Its gadget, once the plan is placed.
    master: Master = field(init=False)

    @property
    def bottom(self) -> int:
        """The first row of sites below it."""
        return self.row + self.master.height

    @property
    def right(self) -> int:
        """The first column of sites beyond it."""
        return self.column + self.master.width


class Plan(NamedTuple):
    """All tracks and columns. The ends of rails and outputs line up, and are in no column."""

    rails: list[Track]
    #: The gates' tracks, by band. The rails' bands come before these.
    bands: list[list[Track]]
    #: From left to right, each with its stops from the top.
    columns: list[list[Instance]]
    outputs: dict[str, Track]


class _ColumnTask(NamedTuple):
    """What one column is for: a job on a gate's track, and the operand that it brings for that."""

    job: str
    gate: Signal
    operand: Operand | None = None


def make_plan(gates: Gates, require: Mapping[str, int], least_cells: int) -> Plan:
    """The plan of these gates, with forced ends where `require` says.

    Each column takes at least `least_cells` in each band.
    """
    tasks = list(_column_tasks(gates))
    tracks = {rail: Track(rail, -1, len(tasks), band) for band, rail in enumerate(gates.rails)}
    for position, (_, gate, operand) in enumerate(tasks):
        tracks.setdefault(gate, Track(gate, position, position)).last = position
        if operand and operand.signal.operands:
            tracks[operand.signal].last = position
    rails = [tracks[rail] for rail in gates.rails]
    outputs = {name: tracks[signal] for name, signal in gates.outputs.items()}
    for track in outputs.values():
        track.last = len(tasks)
    bands = _fill_bands(gates, tracks)
    _refuse_if_huge(tasks, tracks, len(rails) + len(bands), least_cells)

    def add(
        job: str, track: Track, above: Instance | None = None, by: Operand | None = None
    ) -> Instance:
        before = track.instances[-1] if track.instances else None
        track.instances.append(Instance(job, track, before, above, by))
        return track.instances[-1]

    for rail in rails:
        add("variable", rail)
    latest: list[Track | None] = [*rails, *[None] * len(bands)]
    columns = []
    for position, (job, gate, operand) in enumerate(tasks):
        target = latest[tracks[gate].band] = tracks[gate]
        column = []
        if operand:
            source = tracks[operand.signal]
            column.append(add("turn-down" if source.last == position else "tap", source))
            passing = Operand(operand.signal)
            for crossed in latest[source.band + 1 : target.band]:
                if crossed and crossed.last > position:
                    column.append(add("crossover", crossed, column[-1], passing))
        column.append(add(job, target, column[-1] if column else None, operand))
        target.block = len(target.instances)
        columns.append(column)

    forced = {name: bit for name, bit in require.items() if name not in outputs}
    for rail in rails:
        kind, name = rail.signal.kind, rail.signal.name
        add(_end(forced.get(name) if kind == "input" else int(kind)), rail)
    for name, track in outputs.items():
        add(_end(require.get(name)), track)
    return Plan(rails, bands, columns, outputs)


def _end(bit: int | None) -> str:
    """The job of a wire's end, which is forced to `bit` unless that is None."""
    return "cut-off" if bit is None else f"force-{bit}"


def _column_tasks(gates: Gates) -> Iterator[_ColumnTask]:
    """The columns from left to right: each output's gates depth first, then those that none needs.

    A gate takes an operand that is its alone as soon as that is there, so the clauses of a CNF can
    all lie in one band. Other operands wait, which keeps the gate's block short.
    """
    uses = Counter(operand.signal for gate in gates.gates for operand in gate.operands)
    uses.update(gates.outputs.values())
    begun = set(gates.rails)
    taken: Counter[Signal] = Counter()

    def take(gate: Signal, count: int) -> Iterator[_ColumnTask]:
        for index in range(taken[gate], count):
            job = GATES[gate.kind][0] if index else "turn-across"
            yield _ColumnTask(job, gate, gate.operands[index])
        taken[gate] = count

    for root in (*gates.outputs.values(), *(gate for gate in gates.gates if not uses[gate])):
        path = [] if root in begun else [(root, 0)]
        while path:
            gate, ready = path.pop()
            begun.add(gate)
            if ready < len(gate.operands):
                last = gate.operands[ready - 1].signal
                if ready and last.operands and uses[last] == 1:
                    yield from take(gate, ready)
                path.append((gate, ready + 1))
                if (wanted := gate.operands[ready].signal) not in begun:
                    path.append((wanted, 0))
                continue
            yield from take(gate, ready)
            if GATES[gate.kind][1]:
                yield _ColumnTask("inverter", gate)
            if not uses[gate]:
                yield _ColumnTask("cut-off", gate)


def _fill_bands(gates: Gates, tracks: Mapping[Signal, Track]) -> list[list[Track]]:
    """Put each gate into the first band below its operands that is free for as long as it needs."""
    bands: list[list[Track]] = []
    for gate in gates.gates:
        track = tracks[gate]
        index = max(0, *(tracks[o.signal].band + 1 - len(gates.rails) for o in gate.operands))
        while index < len(bands) and _overlaps(track, bands[index]):
            index += 1
        if index == len(bands):
            bands.append([])
        insort(bands[index], track, key=lambda other: other.first)
        track.band = len(gates.rails) + index
    return bands


def _overlaps(track: Track, band: list[Track]) -> bool:
    """Whether a track shares a column with one of a band's tracks, which are sorted."""
    count = bisect(band, track.last, key=lambda other: other.first)
    return count > 0 and band[count - 1].last >= track.first


def _refuse_if_huge(
    tasks: list[_ColumnTask], tracks: Mapping[Signal, Track], bands: int, least_cells: int
) -> None:
    """Refuse a board that is sure to be too large, before its crossovers fill the memory."""
    changes = [0] * (bands + 1)
    for _, gate, operand in tasks:
        if operand:
            changes[tracks[operand.signal].band] += 1
            changes[tracks[gate].band + 1] -= 1
    refuse_past_limit(max(accumulate(changes)) * bands * least_cells)
