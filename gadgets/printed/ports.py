"""The ports of a figure: what each cut wire is called, and how its mines are counted."""

import cmath
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

from minewire.core.board import COVERED, FLAG
from minewire.core.errors import InputError
from minewire.core.rules.tiling import TILINGS, Cell
from minewire.formats.figures.cuts import along, around, heading
from minewire.formats.figures.figure import End, Figure, Letter
from minewire.gadgets.printed.clues import Mines
from minewire.gadgets.wires import WIRES

MAX_PORTS = 12
#: Signals are taken to flow from the first of these sides towards the last.
_SIDES = "WNSE"


class FigurePort(NamedTuple):
    """A wire at the edge. Its signal is 1 when `cell` is a mine, or if `negated`, safe."""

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

    def value(self, mines: Mines) -> int:
        """Its signal in a layout."""
        return int((self.cell in mines) != self.negated)


def mine_count(figure: Figure, ports: Iterable[FigurePort], mines: Mines) -> int:
    """The mines of a layout, with the flags, and with the other halves of pairs that are cut."""
    outside = sum(port.completed and port.cell not in mines for port in ports)
    return int((figure.board.cells == FLAG).sum()) + len(mines) + outside


def find_ports(figure: Figure, layouts: Sequence[Mines]) -> list[FigurePort]:
    """The ports, from west to east, each with the letter on its wire if there is one."""
    if len(figure.ends) > MAX_PORTS:
        cause = f"{len(figure.ends)} wires reach the edge, and a figure has at most {MAX_PORTS}"
        raise InputError(f"{cause}; is this a position, for solve?")
    ports = [_port(figure, end, layouts) for end in figure.ends]
    ports.sort(key=lambda port: (_SIDES.index(port.side), port.cell))
    ports = _completed(figure, ports, layouts)
    taken = {letter.name for letter in figure.letters.values()}
    first: dict[str, FigurePort] = {}
    for index, port in enumerate(ports):
        # The cell at which a whole pair ends shows an input, and the negation of an output.
        if port.letter is None:
            port = port._replace(negated=port.completed ^ (port.side in _SIDES[2:]))
        elif (source := first.setdefault(port.name, port)) is port:
            continue
        elif len(ports) == 2 or None not in (_is_halved(figure, p) for p in (source, port)):
            flip = (source.negated ^ source.completed) == (port.negated ^ port.completed)
            port = port._replace(negated=port.negated ^ flip, letter=Letter(port.name, flip))
        names = (port.name + str(n) * (n > 1) for n in count(1))
        ports[index] = port._replace(name=next(name for name in names if name not in taken))
        taken.add(ports[index].name)
    return ports


def _port(figure: Figure, end: End, layouts: Sequence[Mines]) -> FigurePort:
    cell, step = end
    way = heading(figure.tiling, cell, along(figure.tiling, cell, step))
    side = "ESWN"[round(cmath.phase(way) / (cmath.pi / 2)) % 4]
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
    letters, is counted either as printed or with pairs x x' and y y' in the same direction.
    """
    ahead = (along(figure.tiling, port.cell, port.step) for port in ports)
    ways = [
        [is_drawn, not is_drawn] if (halved := _is_halved(figure, port)) is None else [halved]
        for port, cell in zip(ports, ahead, strict=True)
        for is_drawn in [_code(figure, cell) == COVERED]
    ]
    printed, *_ = choices = list(product(*ways))
    rows = {tuple(port.value(mines) for port in ports) for mines in layouts}
    if rows == {(0, 1), (1, 0)} and len({port.letter.name for port in ports if port.letter}) == 2:
        odd = ports[0].negated ^ ports[1].negated
        choices = [choice for choice in choices if choice == printed or odd ^ choice[0] ^ choice[1]]
    states = {(len(mines), tuple(port.cell not in mines for port in ports)) for mines in layouts}

    def spread(choice: tuple[bool, ...]) -> tuple[int, int]:
        counts = [inner + sum(map(min, choice, outer)) for inner, outer in states] or [0]
        return max(counts) - min(counts), sum(a != b for a, b in zip(choice, printed, strict=True))

    best = min(choices, key=spread)
    return [port._replace(completed=bit) for port, bit in zip(ports, best, strict=True)]
