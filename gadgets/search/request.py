"""A search as users state it: ports and tables as text, checked before any solving."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.progress import Progress, quiet
from minewire.formats.rules import AnyTiling, find_tiling
from minewire.gadgets.files.reader import check_port_name, parse_size
from minewire.gadgets.gadget import MAX_SITES, Gadget, Port, Side
from minewire.gadgets.kinds import PEEK, SPECS, Relation, kind_fault
from minewire.gadgets.orient import named_orientation
from minewire.gadgets.ports import check_ports
from minewire.gadgets.search.encoding.constraints import row_images
from minewire.gadgets.search.finder import search
from minewire.gadgets.search.goal import Goal, Wish
from minewire.verify.promises.table import (
    ONE_CLICK,
    PEEKS,
    Choice,
    Traits,
    choose_promises,
    promises_for,
)

#: The most cells times table rows. Far smaller searches already run for hours.
MAX_BITS = 20_000

Table = str | Iterable[Sequence[int]] | None


def search_gadget(
    size: str,
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    table: Table = None,
    *,
    kind: str | None = None,
    tiling: AnyTiling = "square",
    promises: Choice = None,
    one_click: bool = False,
    symmetric: Sequence[str] = (),
    timeout: float | None = None,
    effort: int | None = None,
    drat: StrPath | None = None,
    progress: Progress = quiet,
) -> Gadget | None:
    """A gadget with a standard rim in a box of `size` sites, or None if there is none there.

    A port is `NAME`, `NAME:SIDE`, or `NAME:SIDEOFFSET` to fix its place. `table` holds the allowed
    values of the ports, inputs first. Both default to those of `kind`. `promises` names those to
    keep, if not all five. Raises `UndecidedError` after `timeout` seconds or `effort` steps.
    If there is none, the folder `drat` gets that claim as DIMACS, with a DRAT proof.

    >>> search_gadget("4x4", ["x:W"], ["y:S"], "00,11")
    <Gadget custom on square, 4x4 sites>
    >>> search_gadget("3x3", kind="inverter", tiling="hex") is None
    True
    >>> search_gadget("3x3", kind="inverter", tiling="hex", promises="faithful,silent").breaks
    frozenset({'balanced'})
    """
    goal = state_goal(size, inputs, outputs, table, kind, tiling, promises, one_click, symmetric)
    return search(goal, Deadline(timeout), progress, effort, drat)


def state_goal(
    size: str | None,
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    table: Table = None,
    kind: str | None = None,
    tiling: AnyTiling = "square",
    promises: Choice = None,
    one_click: bool = False,
    symmetric: Sequence[str] = (),
) -> Goal:
    """The goal that these words describe. Without a size, its box is the largest there is."""
    geometry = find_tiling(tiling)
    height, width = (MAX_SITES, MAX_SITES) if size is None else parse_size(size)
    if kind is not None and kind not in SPECS:
        raise InputError(f"unknown kind {kind}; the kinds are {', '.join(SPECS)}")
    if kind and not inputs and not outputs:
        inputs, outputs = SPECS[kind].inputs, SPECS[kind].outputs
    wishes: list[Wish] = []
    for index, text in enumerate((*inputs, *outputs)):
        wishes.append(_wish(text, index < len(inputs), wishes))
    if not wishes:
        raise InputError("a gadget needs a port")
    fixed = [_stand_in(wish) for wish in wishes if wish.offset is not None]
    check_ports(geometry, height, width, fixed)
    if table is None and kind is None:
        raise InputError("a search needs a table or a kind")
    goal = Goal(
        geometry,
        height,
        width,
        tuple(wishes),
        _relation(SPECS[kind].relation if kind and table is None else table or (), len(wishes)),
        kind or "custom",
        _promises(promises, one_click or kind == "window", kind == PEEK),
        tuple(named_orientation(geometry, name) for name in symmetric),
    )
    if size is not None and goal.bits > MAX_BITS:
        raise InputError(f"the search is too large: over {MAX_BITS} cells times table rows")
    boxes = [goal] if size else [replace(goal, height=n, width=n) for n in range(2, MAX_SITES)]
    if all(faults := [_kind_fault(box) for box in boxes]):
        raise InputError(faults[0] or "")
    for turn in goal.symmetric:
        row_images(goal, turn)
    return goal


def _promises(choice: Choice, one_click: bool, is_peek: bool) -> tuple[str, ...]:
    names = [promise.name for promise in choose_promises(choice, Traits(peeks=is_peek))]
    made = [promise.name for promise in promises_for(Traits(one_click=True, peeks=is_peek))]
    if other := [name for name in names if name not in made]:
        raise InputError(f"a gadget of this kind does not make the promise {other[0]}")
    if is_peek and not {PEEKS, "parsimonious"} <= set(names):
        raise InputError(f"a search for a peek needs the promises parsimonious and {PEEKS}")
    if "faithful" not in names:
        raise InputError(
            "a search needs the promise faithful, without which its table means nothing"
        )
    return (*names, ONE_CLICK) if one_click and ONE_CLICK not in names else tuple(names)


def _kind_fault(goal: Goal) -> str | None:
    """Why no gadget with these ports is of the goal's kind, however the open places are chosen."""
    ports = list(map(_stand_in, goal.ports))
    if len(ports) == 2:
        first, second = goal.ports
        ports = [_stand_in(first, facing=second), _stand_in(second, facing=first)]
        if first.side is None and second.side is None:
            ports[1] = ports[1]._replace(side=ports[0].side.opposite)
            across = [port._replace(side=Side(port.side ^ 1)) for port in ports]
            size = goal.height, goal.width
            if not kind_fault(goal.kind, goal.relation, across, size, goal.tiling):
                return None
    return kind_fault(goal.kind, goal.relation, ports, (goal.height, goal.width), goal.tiling)


def _stand_in(wish: Wish, facing: Wish | None = None) -> Port:
    """A port that fills in what the wish leaves open so as to be in line with `facing`."""
    side, offset = Side.W, 0
    if facing is not None and facing.side is not None:
        side, offset = facing.side.opposite, facing.offset or 0
    return Port(
        wish.name,
        wish.is_input,
        side if wish.side is None else wish.side,
        offset if wish.offset is None else wish.offset,
    )


def _wish(text: str, is_input: bool, earlier: Sequence[Wish]) -> Wish:
    match = re.fullmatch(r"(.+):([NESWnesw])([0-9]{0,6})", text)
    if ":" in text and not match:
        raise InputError(f"a port is NAME, NAME:SIDE or NAME:SIDEOFFSET, such as x:W3, not {text}")
    check_port_name(match[1] if match else text, list(map(_stand_in, earlier)))
    if not match:
        return Wish(text, is_input)
    return Wish(match[1], is_input, Side[match[2].upper()], int(match[3]) if match[3] else None)


def _relation(table: str | Iterable[Sequence[int]], ports: int) -> Relation:
    rows = table.replace(",", " ").split() if isinstance(table, str) else table
    texts = ["".join(map(str, row)) for row in rows]
    for text in texts:
        if len(text) != ports or not set(text) <= {"0", "1"}:
            raise InputError(f"the table row {text} is not a 0 or 1 for each of {ports} ports")
    if not texts:
        raise InputError("the table has no row")
    return tuple(tuple(map(int, text)) for text in sorted(set(texts)))
