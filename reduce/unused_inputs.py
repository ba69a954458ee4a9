"""Inputs that no gate reads. Each still needs a pin, on a short wire with two ends.

Thousands of them would make the layout slow. So one is laid out alone, and the others are copies of
it in rows below the rest of the board.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.step6_assemble import Assembly
from minewire.reduce.logic.netlist import Netlist
from minewire.reduce.logic.network import Component
from minewire.reduce.stamp import Pin

#: Up to this many unused inputs are laid out with the gates. The compactor can usually put so few
#: into the gaps between other gadgets, where they cost no area.
_MOST_LAID_OUT = 8
#: The netlist of one unused input, whose name is empty.
ONE_UNUSED_INPUT = Netlist(
    (Component("cut-off", (2,)), Component("variable", (2,))), {"": 2}, {}, ("0", "")
)


def without_unused_inputs(netlist: Netlist) -> tuple[Netlist, list[str]]:
    """The netlist with only its first few unused inputs, and the names of the others."""
    ends = Counter(part.literals for part in netlist.parts if part.kind in ("variable", "cut-off"))
    shown = {literal & ~1 for literal in netlist.outputs.values()}
    unused = [name for name, n in netlist.inputs.items() if ends[n,] == 2 and n not in shown]
    removed = {netlist.inputs[name] for name in unused[_MOST_LAID_OUT:]}
    parts = tuple(part for part in netlist.parts if part.literals[0] not in removed)
    inputs = {name: literal for name, literal in netlist.inputs.items() if literal not in removed}
    return replace(netlist, parts=parts, inputs=inputs), unused[_MOST_LAID_OUT:]


def _even_height(assembly: Assembly) -> int:
    """Tilings repeat after two rows, so each copy must start in an even row."""
    return assembly.size[0] + assembly.size[0] % 2


def area_of_a_copy(model: Assembly) -> int:
    """The sites that each unused input takes with this model."""
    return _even_height(model) * model.size[1]


def add_unused_inputs(
    main: Assembly, model: Assembly, names: Sequence[str], library: CellLibrary, aspect: float
) -> Assembly:
    """The `main` assembly with a copy of `model` for each name, in rows that suit the aspect.

    The model is the assembly of `ONE_UNUSED_INPUT`.
    """
    top, height, width = _even_height(main), _even_height(model), model.size[1]
    area = top * main.size[1] + len(names) * height * width
    across = max(1, main.size[1] // width, round(math.sqrt(area * aspect) / width))
    pieces, inputs, pin = list(main.pieces), dict(main.inputs), model.inputs[""]
    for number, name in enumerate(names):
        row = top + number // across * height
        column = number % across * width - round(library.row_shift * row)
        pieces += [
            piece._replace(row=piece.row + row, column=piece.column + column, signal=name)
            for piece in model.pieces
        ]
        inputs[name] = Pin(pin.row + row, pin.column + column * library.tiling.parts)
    size = top + math.ceil(len(names) / across) * height, max(main.size[1], across * width)
    return Assembly(pieces, inputs, main.outputs, size)
