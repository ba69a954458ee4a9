"""Where on a box its ports may lie."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product

from minewire.core.errors import InputError
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import MAX_SITES, Port, Side
from minewire.gadgets.lattice import around
from minewire.gadgets.wires import WIRES


def port_room(tiling: Tiling, height: int, width: int, port: Port) -> range:
    """The offsets at which a wire, with its clues, fits through the port's side of the box."""
    before, after = WIRES[tiling].flanks(port.side.step)
    return range(before, (width if port.side.step[0] else height) - after)


def inner_cells(tiling: Tiling, height: int, width: int) -> tuple[range, range]:
    """The rows and columns of a box's arrays that are not its rim."""
    north, east, south, west = (WIRES[tiling].depth(side.step) for side in Side)
    return range(north, height - south), range(west * tiling.parts, (width - east) * tiling.parts)


@cache
def heeded_cells(tiling: Tiling, height: int, width: int) -> frozenset[Cell]:
    """The cells whose clues a box of that size is proved by.

    Those are its own, and any outside that see nothing but it and the rim of the next box.
    """
    north, east, south, west = (WIRES[tiling].depth(side.step) for side in Side)
    parts = tiling.parts
    rows, columns = range(-south, height + north), range(-east * parts, (width + west) * parts)
    return frozenset(
        (r, c)
        for r, c in product(rows, columns)
        if (0 <= r < height and 0 <= c < width * parts)
        or all(i in rows and j in columns for i, j in [(r, c), *around(tiling, (r, c))])
    )


def in_sight(tiling: Tiling, height: int, width: int, cell: Cell) -> bool:
    """Whether the proof of a box of that size speaks of a cell."""
    heeded = heeded_cells(tiling, height, width)
    return cell in heeded or not heeded.isdisjoint(around(tiling, cell))


def check_ports(tiling: Tiling, height: int, width: int, ports: Sequence[Port]) -> None:
    """Refuse a box of an impossible size, and ports whose wires would touch or stick out."""
    if not 2 <= min(height, width) <= max(height, width) <= MAX_SITES:
        raise InputError(f"a box is 2 to {MAX_SITES} sites each way, not {width}x{height}")
    reach = WIRES[tiling].reach
    for port in ports:
        if (height if port.side.step[0] else width) < WIRES[tiling].depth(port.side.step):
            raise InputError(f"the box is too short for the wire of the port {port.name}")
        if port.offset not in port_room(tiling, height, width, port):
            before, after = WIRES[tiling].flanks(port.side.step)
            ends = "either end" if before == after else f"its end and {before} from its start"
            cause = f"the port {port.name} must lie on its side, {after} or more from {ends}"
            raise InputError(cause)
    for a, b in combinations(ports, 2):
        if a.side == b.side and abs(a.offset - b.offset) <= 2 * reach:
            raise InputError(
                f"the ports {a.name} and {b.name} must be {2 * reach + 1} or more apart"
            )
