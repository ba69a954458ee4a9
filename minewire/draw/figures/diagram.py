"""A circuit's diagram: gates in columns from the inputs on the left to the outputs on the right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from minewire.core.circuit import GATES, Circuit
from minewire.core.errors import InputError
from minewire.core.rules.shapes import Point
from minewire.draw.figures.callouts import shortened
from minewire.draw.figures.looks import INPUT, MUTED, OUTPUT, mix
from minewire.draw.scene import INK, PAPER, Scene, Shape, Text, arc, disc, line, moved

MAX_GATES = 2000

_HALF = 0.8
_TRACK = 0.4
_SWEEPS = 8


@dataclass(eq=False)
class _Slot:
    """A place in a column: a node, a wire that passes by, or an output's label."""

    signal: int
    kind: str
    label: str = ""
    sources: list["_Slot"] = field(default_factory=list)
    sinks: list["_Slot"] = field(default_factory=list)
    y: float = 0.0

    @property
    def half(self) -> float:
        """Half the height of the symbol."""
        if self.kind in ("wire", "input", "output"):
            return 0.0 if self.kind == "wire" else 0.35
        return max(_HALF if len(self.sources) > 1 else 0.55, 0.22 * len(self.sources))


def _columns(circuit: Circuit) -> list[list[_Slot]]:
    """The slots by column, with wire slots so that every connection spans one column."""
    columns: list[list[_Slot]] = [[]]
    latest: list[tuple[int, list[_Slot]]] = []

    def add(slot: _Slot, depth: int, sources: Sequence[_Slot]) -> _Slot:
        columns.extend([] for _ in range(depth + 1 - len(columns)))
        columns[depth].append(slot)
        slot.sources = list(sources)
        for source in sources:
            source.sinks.append(slot)
        return slot

    def reaching(node: int, depth: int) -> _Slot:
        first, chain = latest[node]
        while first + len(chain) <= depth:
            chain.append(add(_Slot(node, "wire"), first + len(chain), chain[-1:]))
        return chain[depth - first]

    shown = set(circuit.outputs.values())
    for index, (name, kind, fanin) in enumerate(circuit.nodes):
        if kind == "buf" and index in shown:  # It only gives an output its name.
            latest.append(latest[fanin[0]])
            continue
        depth = max((latest[node][0] + 1 for node in fanin), default=0)
        slot = _Slot(index, kind, name) if fanin else _Slot(index, "input", name)
        if kind in ("0", "1"):
            slot.label = kind
        latest.append((depth, [add(slot, depth, [reaching(node, depth - 1) for node in fanin])]))
    last = len(columns)
    for name, node in circuit.outputs.items():
        add(_Slot(node, "output", name), last, [reaching(node, last - 1)])
    return columns


def _arrange(columns: list[list[_Slot]]) -> None:
    """Sweep to and fro, moving every slot as near as it fits to the mean of its neighbours."""
    for column in columns:
        _pack(column, [0.0] * len(column))
    for sweep in range(2 * _SWEEPS + 1):
        for column in columns[::-1] if sweep % 2 else columns:
            wish = {
                slot: fmean(s.y for s in (slot.sinks if sweep % 2 else slot.sources) or [slot])
                for slot in column
            }
            column.sort(key=lambda slot: round(wish[slot], 6))
            _pack(column, [wish[slot] for slot in column])


def _pack(column: list[_Slot], wishes: list[float]) -> None:
    """The nearest heights that keep the order and leave room, by pooling adjacent violators."""
    floor, offsets = 0.0, []
    for slot in column:
        offsets.append(floor + slot.half)
        floor += 2 * slot.half + 0.7
    pools: list[list[float]] = []
    for wish, offset in zip(wishes, offsets, strict=True):
        pools.append([wish - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    levels = [level for pool in pools for level in [fmean(pool)] * len(pool)]
    for slot, level, offset in zip(column, levels, offsets, strict=True):
        slot.y = round(level + offset, 3)


def _symbol(kind: str, half: float, fill: str) -> Scene:
    """The gate's usual symbol, from x = 0 to about 1.9."""
    operation, negated = GATES[kind]
    rises = [i / 8 - 1 for i in range(17)]
    back = tuple((0.35 * (1 - t * t), half * t) for t in rises)
    body: tuple[Point, ...]
    if kind in ("buf", "not"):
        body = (0.6, -half), (1.6, 0), (0.6, half)
    elif operation == "and":
        nose = tuple((x, y * half / _HALF) for x, y in arc((0.8, 0), _HALF, -0.25, 0.25, 16))
        body = ((0, half), (0, -half), *nose)
    else:
        nose = tuple((1.6 * (1 - abs(t) ** 1.6) ** 0.62, -half * t) for t in rises)
        body = back + nose
    scene: Scene = [Shape(body, fill, INK, 0.07)]
    if operation == "xor":
        scene.append(line(((x - 0.25, y) for x, y in back), INK, 0.07))
    if negated:
        scene.append(disc((1.76, 0), 0.15, PAPER, INK, 0.07))
    return scene


def _entries(slot: _Slot) -> list[tuple[_Slot, float]]:
    """The slot's sources from the top, each with the height at which it enters."""
    count = len(slot.sources)
    ordered = sorted(slot.sources, key=lambda source: source.y)
    return [(s, slot.y + slot.half * (2 * i + 1 - count) / count) for i, s in enumerate(ordered)]


def diagram_scene(
    circuit: Circuit,
    values: Sequence[int | None] | None = None,
    fills: Mapping[int, str] | None = None,
) -> Scene:
    """The diagram. With each node's value, wires that carry 1 are thick; `fills` colour nodes."""
    if (gates := len(circuit.nodes) - len(circuit.inputs)) > MAX_GATES:
        raise InputError(f"the circuit has {gates} gates, but a diagram holds {MAX_GATES}")
    columns = _columns(circuit)
    _arrange(columns)
    fills = fills or {}
    wires: Scene = []
    symbols: Scene = []
    x = 0.0
    for depth, column in enumerate(columns):
        start = x
        if depth:
            rise = max(abs(y - source.y) for slot in column for source, y in _entries(slot))
            x += 1.4 + _TRACK * min(rise, 30)
        for slot in column:
            for source, y in _entries(slot):
                value = None if values is None else values[source.signal]
                colour = MUTED if value == 0 else INK
                if source.signal in fills:
                    colour = mix(fills[source.signal], INK, 0.3)
                end = x + {"wire": 2.0, "output": 0.0}.get(slot.kind, 0.8)
                back = 0.0 if source.kind in ("input", "wire") else 0.5
                route = (
                    (start - back, source.y),
                    *_ramp((start, source.y), (x - 0.3, y)),
                    (end, y),
                )
                wires.append(line(route, colour, 0.16 if value else 0.06))
            if len(slot.sinks) > 1:
                symbols.append(disc((x + 2.0 * (depth > 0), slot.y), 0.14, INK))
            if slot.kind in ("input", "output"):
                text = shortened(slot.label)
                if values and values[slot.signal] is not None and slot.label not in ("0", "1"):
                    text += f" = {values[slot.signal]}"
                side, colour = (-1, INPUT) if slot.kind == "input" else (1, OUTPUT)
                symbols.append(Text(text, (x + 0.3 * side, slot.y), 0.75, colour, anchor=side < 0))
            elif slot.kind != "wire":
                fill = fills.get(slot.signal, PAPER)
                symbols.append(moved(_symbol(slot.kind, slot.half, fill), x, slot.y))
        x += 2.0 * (depth > 0)
    return wires + symbols


def _ramp(start: Point, end: Point) -> list[Point]:
    """An S-shaped curve that leaves and arrives level."""
    shares = [i / 12 for i in range(13)] if start[1] != end[1] else [0.0, 1.0]
    return [
        (start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t * t * (3 - 2 * t))
        for t in shares
    ]
