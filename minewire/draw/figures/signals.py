"""Which signal each covered cell carries, and a colour and a name for each signal.

A signal is a node of the circuit that the cells compute, so none of this trusts `Board.gadgets`.
"""

import colorsys
import random
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import Board
from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, Mask
from minewire.core.rules.shapes import PARITIES, Cell
from minewire.core.rules.tiling import Tiling
from minewire.core.signals import find_buses
from minewire.draw.figures.looks import SIGNAL_FILLS
from minewire.extract.structure import Structure, find_structure
from minewire.formats.circuits.load import AnyCircuit, as_circuit

#: Greys for the signals that never leave a gate.
_SLATES = ("#a3adbd", "#c5cbd6", "#8c97a9", "#b8b0ab", "#e2e5ea", "#9fb3b0")
#: The usual colours of signals. A board whose signals touch too many others gets more.
FILLS = (*SIGNAL_FILLS, *_SLATES)

_VECTORS = 4096
_INNER_CELLS = 3
#: Up to so many pins, the other signals keep off the pins' colours.
_FEW_PINS = 5


@dataclass(frozen=True, eq=False)
class Signals:
    """The signals of a board. A literal is twice a signal's number, plus one when negated."""

    structure: Structure
    #: Each cell's literal; 0 for clues and flags.
    literals: NDArray[np.int32]
    #: Each signal's index in `fills`.
    colours: NDArray[np.uint16]
    fills: tuple[str, ...]
    #: The signals that have a name, each with 1 if the name is that of its negation.
    names: dict[int, tuple[str, int]]
    #: The literal of each node of the source circuit that the board carries.
    carried: dict[int, int]

    @property
    def is_inner(self) -> Mask:
        """For each signal, whether it never leaves a gate."""
        return (self.colours >= len(SIGNAL_FILLS)) & (self.colours < len(FILLS))


def find_signals(board: Board, circuit: Circuit | None = None) -> Signals:
    """The board's signals, named after its pins and after the gates of `circuit`."""
    structure = find_structure(board)
    literals = np.zeros(board.shape, np.int32)
    literals.flat[structure.cells] = structure.literals
    pins = [*board.inputs.items(), *board.outputs.items()]
    named = [(name, int(literals[cell])) for name, cell in pins]
    carried = {}
    if circuit is not None:
        carried = _matches(structure, circuit)
        named += [(circuit.nodes[node].name, literal) for node, literal in carried.items()]
    names = {literal >> 1: (name, literal & 1) for name, literal in named[::-1] if literal > 1}
    colours = _colours(structure, literals, [literal >> 1 for _, literal in named])
    fills = (*FILLS, *map(_extra_fill, range(int(colours.max()) + 1 - len(FILLS))))
    return Signals(structure, literals, colours, fills, names, carried)


def signal_cells(board: Board, name: str, circuit: AnyCircuit | None = None) -> list[Cell]:
    """The covered cells that carry a signal or its negation, in reading order.

    `name` is that of a pin or a bus, of a wire among its `gadgets`, or of a gate of `circuit`.
    """
    source = None if circuit is None else as_circuit(circuit)
    found, pins = find_signals(board, source), {**board.inputs, **board.outputs}
    bits = [name] if name in pins else find_buses(pins).get(name, [])
    literals = [int(found.literals[pins[bit]]) for bit in bits]
    if not literals and source is not None:
        literals = [each for i, each in found.carried.items() if source.nodes[i].name == name]
    named = [gadget for gadget in board.gadgets if gadget.signal in (name, f"~{name}")]
    if not literals and named:
        # Of the signals that pass the rim of a gadget's box, its result is the last to be computed.
        inside = np.zeros(board.shape, np.bool_)
        inside[*np.transpose(board.gadget_cells(min(named, key=lambda g: g.kind != "wire")))] = True
        passing = np.intersect1d(found.literals[inside] & ~1, found.literals[~inside] & ~1)
        literals = passing[-1:].tolist()
    if not literals:
        raise InputError(f"no wire on the board is named {name}")
    is_carrier = np.isin(found.literals >> 1, np.array(literals) >> 1) & (board.cells == COVERED)
    return [(row, column) for row, column in np.argwhere(is_carrier).tolist()]


def _extra_fill(index: int) -> str:
    """A tint whose hue is a golden angle on from the one before."""
    tint = colorsys.hls_to_rgb((0.9 + 0.381966 * index) % 1, 0.7 + 0.07 * (index % 3), 0.75)
    return "#" + bytes(round(255 * part) for part in tint).hex()


def _matches(structure: Structure, circuit: Circuit) -> dict[int, int]:
    """For nodes of the circuit, the literal of cells that agree with them on random inputs."""
    rng, ones = random.Random(0), (1 << _VECTORS) - 1
    words = {name: rng.getrandbits(_VECTORS) for name in circuit.inputs}
    free = {literal: words[name] for name, literal in structure.inputs.items()}
    free |= {literal: rng.getrandbits(_VECTORS) for literal in structure.choices}
    values = structure.logic.simulate(free, _VECTORS)
    by_value: dict[int, int] = {}
    # Cells inside a gate may happen to equal a wire, so the signal with most cells comes last.
    for node in _by_size(structure)[0][::-1]:
        by_value |= {values[node]: 2 * node, values[node] ^ ones: 2 * node + 1}
    # Signals that almost never change cannot be told apart by sampling.
    return {
        node: by_value[value]
        for node, value in enumerate(circuit.simulate(words, _VECTORS))
        if value in by_value and 8 <= value.bit_count() <= _VECTORS - 8
    }


def _by_size(structure: Structure) -> tuple[list[int], NDArray[np.intp]]:
    """The signals that cells carry, those with most cells first, and every node's cell count."""
    sizes = np.bincount(structure.literals >> 1, minlength=len(structure.logic.gates))
    return np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist(), sizes


def two_steps(tiling: Tiling, parity: Cell) -> list[Cell]:
    """The steps from a cell to its neighbours, and then to theirs."""
    first = tiling.offsets(*parity)
    second = [
        (i + k, j + m) for i, j in first for k, m in tiling.offsets(parity[0] + i, parity[1] + j)
    ]
    return [step for step in dict.fromkeys([*first, *second]) if step != (0, 0)]


def _meetings(board: Board, literals: NDArray[np.int32]) -> tuple[set[Cell], set[Cell]]:
    """The pairs of literals whose cells are neighbours, and those at most two steps apart."""
    touching: set[Cell] = set()
    near: set[Cell] = set()
    for parity in PARITIES:
        steps = two_steps(board.tiling, parity)
        cells = 2 * np.argwhere(board.cells[parity[0] :: 2, parity[1] :: 2] == COVERED) + parity
        for index, step in enumerate(steps):
            inside = cells[((cells + step >= 0) & (cells + step < board.shape)).all(axis=1)]
            inside = inside[board.cells[tuple((inside + step).T)] == COVERED]
            own, other = (literals[tuple(at.T)].tolist() for at in (inside, inside + step))
            (touching if index < board.tiling.degree else near).update(zip(own, other, strict=True))
    return touching, near | touching


def _colours(
    structure: Structure, literals: NDArray[np.int32], named: list[int]
) -> NDArray[np.uint16]:
    """Colours in turn, never that of a signal nearby. Named and long ones choose first."""
    longest, sizes = _by_size(structure)
    touching, near = _meetings(structure.board, literals)
    # Even the shortest wire, between gates that abut, has an x next to an x'.
    wires = {*named, *(a >> 1 for a, b in touching if a == b ^ 1)}
    wires.update(node for node in longest if sizes[node] > _INNER_CELLS)
    rivals = defaultdict(set)
    for a, b in near:
        if (a, b) in touching or {a >> 1, b >> 1} <= wires:
            rivals[a >> 1].add(b >> 1)
    pins = len(structure.board.inputs) + len(structure.board.outputs)
    special = named[:pins] if pins <= _FEW_PINS else []
    chosen: dict[int, int] = {}
    queue = list(range(len(SIGNAL_FILLS)))
    for node in dict.fromkeys(named + longest):
        taken = {chosen.get(other) for other in rivals[node]}
        if node in wires:
            reserved = {chosen.get(other) for other in special}
            liked = [colour for colour in queue if colour not in reserved]
        else:
            liked = list(range(len(SIGNAL_FILLS), len(FILLS)))
        chosen[node] = next(c for c in chain(liked, count(len(FILLS))) if c not in taken)
        if chosen[node] in queue:
            queue.remove(chosen[node])
            queue.append(chosen[node])
    colours = np.full(len(sizes), len(SIGNAL_FILLS), np.uint16)
    colours[list(chosen)] = list(chosen.values())
    return colours
