"""The ports of a figure: what each wire is called, and how its mines are counted."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import TILINGS
from minewire.formats.figures.cuts import along, around, heading, side_of, wire_steps
from minewire.formats.figures.figure import End, Figure, Letter
from minewire.gadgets.patch.model import Mines, Signal
from minewire.gadgets.wires import WIRES

MAX_PORTS = 12
NO_PORTS = "no wire reaches the edge; give a cell of each capped wire with --port"
#: Signals are taken to flow from the first of these sides towards the last.
_SIDES = "WNSE"


class FigurePort(NamedTuple):
    """A cut or capped wire. Its signal is 1 when `cell` is a mine, or if `negated`, safe."""

    name: str
    side: str
    cell: Cell
    step: Cell
    negated: bool
    #: The signal in the figure's own letters, if its wire has one.
    letter: Letter | None
    #: Whether the wire's next covered cell, outside, counts among the figure's mines.
    completed: bool
    #: None where nothing tells the direction.
    is_input: bool | None = None
    #: Whether its wire is cut at the edge. Otherwise it ends in a cap.
    is_cut: bool = True

    @property
    def signal(self) -> Signal:
        """How its value is read from a layout."""
        return Signal(self.name, self.cell, self.negated)


def find_ports(figure: Figure, layouts: Sequence[Mines]) -> list[FigurePort]:
    """The ports, from west to east or as they are given, each named by its wire's letter."""
    if len(figure.ends) > MAX_PORTS:
        cause = f"{len(figure.ends)} wires reach the edge, and a figure has at most {MAX_PORTS}"
        raise InputError(f"{cause}; is this a position, for solve?")
    ports = [_port(figure, end, layouts) for end in figure.ends]
    ports.sort(key=lambda port: (_SIDES.index(port.side), port.cell))
    ports = _completed(figure, ports, layouts)
    if figure.claims.ports:
        ports = _given_ports(figure, ports, layouts)
    taken = {letter.name for letter in figure.letters.values()}
    first: dict[str, FigurePort] = {}
    for index, port in enumerate(ports):
        if port.letter is None:
            # The cell at which a whole pair ends shows an input, and the negation of an output.
            port = port._replace(negated=port.is_cut and port.completed ^ (port.side in "SE"))
        elif (source := first.setdefault(port.name, port)) is port:
            continue
        else:
            flip = _carries_negation(figure, source, port, len(ports))
            port = port._replace(negated=port.negated ^ flip, letter=Letter(port.name, flip))
        names = (port.name + str(n) * (n > 1) for n in count(1))
        ports[index] = port._replace(name=next(name for name in names if name not in taken))
        taken.add(ports[index].name)
    return ports


def _carries_negation(figure: Figure, source: FigurePort, port: FigurePort, ports: int) -> bool:
    """Whether a port carries the negation of an earlier one that has the same letter."""
    if not source.is_cut or not port.is_cut:
        return source.is_cut == port.is_cut and source.negated != port.negated
    if ports > 2 and None in (_is_halved(figure, source), _is_halved(figure, port)):
        return False
    return (source.negated ^ source.completed) == (port.negated ^ port.completed)


def _given_ports(
    figure: Figure, cut: Sequence[FigurePort], layouts: Sequence[Mines]
) -> list[FigurePort]:
    """A port for each cell that is given: one of the `cut` wires if it lies on it, else a cap."""
    cells = figure.claims.ports
    if len(cells) > MAX_PORTS:
        raise InputError(f"a figure has at most {MAX_PORTS} ports, not {len(cells)}")
    for cell in (cell for cell in cells if _code(figure, cell) != COVERED):
        raise InputError(f"the port {list(cell)} is no covered cell; rows and columns count from 0")
    ports: dict[Cell, FigurePort] = {}
    for port in cut:
        wire = along(figure.tiling, port.cell, port.step), *_wire(figure, End(port.cell, port.step))
        if (given := next((p for p in wire if p in cells and p not in ports), None)) is None:
            cause = f"the wire that is cut at {list(port.cell)} is a port too"
            raise InputError(f"{cause}; give one of its cells with --port")
        ports[given] = port
    return [ports.get(cell) or _capped_port(figure, cell, layouts) for cell in cells]


def _capped_port(figure: Figure, cell: Cell, layouts: Sequence[Mines]) -> FigurePort:
    """The port at a cell. It points along its line of covered cells, away from the others."""
    tiling = figure.tiling
    outwards = sum((heading(tiling, other, cell) for other in figure.unknowns), 0j)

    def likelihood(step: Cell) -> tuple[int, float]:
        line = {p for way in (step, (-step[0], -step[1])) for p in _wire(figure, End(cell, way))}
        return len(line), (outwards / heading(tiling, cell, along(tiling, cell, step))).real

    end = End(cell, max(wire_steps(tiling), key=likelihood))
    return _port(figure, end, layouts)._replace(is_cut=False)


def _port(figure: Figure, end: End, layouts: Sequence[Mines]) -> FigurePort:
    cell, step = end
    side = side_of(heading(figure.tiling, cell, along(figure.tiling, cell, step)))
    for other in _wire(figure, end):
        differs = {(cell in mines) != (other in mines) for mines in layouts} or {other != cell}
        if len(differs) == 1 and (letter := figure.letters.get(other)):
            negated = letter.negated ^ differs.pop()
            return FigurePort(letter.name, side, cell, step, negated, Letter(letter.name), False)
    return FigurePort(side.lower(), side, cell, step, False, None, False)


def _wire(figure: Figure, end: End) -> Iterator[Cell]:
    """The covered cells of the straight line that ends here, from the edge inwards."""
    gap, back = 0, 0
    while gap < 2:
        cell = along(figure.tiling, end.cell, end.step, -back)
        gap, back = 0 if _code(figure, cell) == COVERED else gap + 1, back + 1
        if not gap:
            yield cell


def _code(figure: Figure, cell: Cell) -> int | None:
    height, width = figure.board.shape
    is_drawn = 0 <= cell[0] < height and 0 <= cell[1] < width and figure.drawn[cell]
    return int(figure.board.cells[cell]) if is_drawn else None


def _is_halved(figure: Figure, port: FigurePort) -> bool | None:
    """Whether a wire is cut inside a pair; None unless it has clues that set its pairs apart."""
    tiling = figure.tiling
    ahead, one, two = (_code(figure, along(tiling, port.cell, port.step, k)) for k in (1, -1, -2))
    if tiling not in TILINGS.values() or WIRES[tiling].period == 2 or one == two == COVERED:
        return None
    if one == COVERED:
        return False
    is_lined = any(_code(figure, p) == FLAG for p in around(tiling, port.cell))
    return True if ahead in (None, COVERED) and not is_lined else None


def _completed(
    figure: Figure, ports: list[FigurePort], layouts: Sequence[Mines]
) -> list[FigurePort]:
    """The ports with their pairs made whole. Where a wire does not show them, the best way counts.

    An odd length of such wire would pass for an inverter, so a figure that calls itself one, by two
    letters, is counted with its pairs x x' and y y' in the same direction, wherever it is cut.
    """
    ahead = (along(figure.tiling, port.cell, port.step) for port in ports)
    ways = [
        [is_drawn, not is_drawn] if (halved := _is_halved(figure, port)) is None else [halved]
        for port, cell in zip(ports, ahead, strict=True)
        for is_drawn in [_code(figure, cell) == COVERED]
    ]
    printed, *_ = choices = list(product(*ways))
    rows = {tuple(port.signal.value(mines) for port in ports) for mines in layouts}
    if rows == {(0, 1), (1, 0)} and len({port.letter.name for port in ports if port.letter}) == 2:
        odd = ports[0].negated ^ ports[1].negated
        choices = [choice for choice in choices if odd ^ choice[0] ^ choice[1]] or choices
    states = {(len(mines), tuple(port.cell not in mines for port in ports)) for mines in layouts}

    def spread(choice: tuple[bool, ...]) -> tuple[int, int]:
        counts = [inner + sum(map(min, choice, outer)) for inner, outer in states] or [0]
        return max(counts) - min(counts), sum(a != b for a, b in zip(choice, printed, strict=True))

    best = min(choices, key=spread)
    return [port._replace(completed=bit) for port, bit in zip(ports, best, strict=True)]
