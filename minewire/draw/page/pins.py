"""What the page knows of a board's pins: their tags, their buses, and the goal that they set."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from minewire.core.board import Board
from minewire.core.rules.shapes import Cell
from minewire.core.signals import find_buses, printable
from minewire.draw.figures.callouts import Callout, place_tags, shortened, worth
from minewire.draw.figures.grid import CellCanvas
from minewire.draw.figures.signals import Signals
from minewire.draw.scene import INK

_TAG_SIZE = 0.6
_MOST_TERMS = 3


def pin_data(board: Board, signals: Signals, bits: Mapping[str, int]) -> dict[str, Any]:
    """The inputs and the outputs, each also by bus, and the goals. `bits` are the first inputs."""
    data: dict[str, Any] = {"goals": []}
    offsets = _tag_offsets(board)
    for role, pins, first in (
        ("input", board.inputs, 0),
        ("output", board.outputs, len(board.inputs)),
    ):
        entries = data[f"{role}s"] = []
        for index, (name, cell) in enumerate(pins.items()):
            forced = role == "output" or name not in board.outputs
            required = board.require.get(name) if forced else None
            entry = {
                "name": printable(name),
                "label": printable(shortened(name)),
                "role": role,
                "index": index,
                "cell": cell[0] * board.shape[1] + cell[1],
                "required": required,
                "offset": next(offsets),
            }
            if role == "input":
                node = signals.structure.inputs[name] >> 1
                entry |= {"node": node, "value": bits.get(name, required or 0)}
            entries.append(entry)
        groups = data[f"{role}Groups"] = list(_groups(board, pins))
        for group in groups:
            data["goals"] += _goals(group["name"], [entries[bit] for bit in group["bits"]], first)
    return data


def spell_target(board: Board) -> str:
    """The requirement that a board's question is about, as "p = 143"."""
    target = dict.fromkeys(board.outputs, 1) if board.target is None else board.target
    goals = []
    for pins, shadowed in (board.inputs, board.outputs), (board.outputs, ()):
        entries = [
            {"label": shortened(name), "index": 0, "required": target.get(name)}
            | ({"required": None} if name in shadowed else {})
            for name in pins
        ]
        for group in _groups(board, pins):
            goals += _goals(group["name"], [entries[bit] for bit in group["bits"]], 0)
    parts = [printable(f"{goal['label']} = {goal['value']}") for goal in goals]
    return " and ".join(parts) if 0 < len(parts) <= _MOST_TERMS else "the required values"


def _groups(board: Board, pins: Mapping[str, Cell]) -> Iterator[dict[str, Any]]:
    """Each bus and each lone pin in the pins' order, with its pins from the least significant."""
    places = {name: index for index, name in enumerate(pins)}
    buses = find_buses(pins, board.msb_first)
    homes = {name: bus for bus, names in buses.items() for name in names}
    for name in dict.fromkeys(homes.get(name, name) for name in pins):
        members = [places[member] for member in buses.get(name, [name])]
        yield {"name": printable(name), "bits": members, "bus": name in buses}


def _goals(name: str, pins: list[dict[str, Any]], first: int) -> list[dict[str, Any]]:
    """One goal for a bus that is required whole, and otherwise one for each required pin."""
    whole = all(pin["required"] is not None for pin in pins)
    parts = [(shortened(name), pins)] if whole else [(pin["label"], [pin]) for pin in pins]
    return [
        {
            "label": label,
            # A Decimal prints however many digits it has; an int may refuse to.
            "value": str(Decimal(sum(pin["required"] << i for i, pin in enumerate(members)))),
            "pins": [first + pin["index"] for pin in members],
        }
        for label, members in parts
        if members[0]["required"] is not None
    ]


def _tag_offsets(board: Board) -> Iterator[tuple[float, float]]:
    """From each pin, inputs first, to the middle of a place for its tag that hides little."""
    pins = [*board.inputs.items(), *board.outputs.items()]
    callouts = [Callout(cell, f"{shortened(name)} = 0", INK) for name, cell in pins]
    grid, whole = CellCanvas(board.tiling, board.cells), (slice(None), slice(None))
    places = place_tags(grid, worth(board, whole), callouts, _TAG_SIZE)
    for (_, cell), (box, _) in zip(pins, places, strict=True):
        x, y = board.tiling.centre(*cell)
        yield round(box.left + box.width / 2 - x, 2), round(box.top + box.height / 2 - y, 2)
