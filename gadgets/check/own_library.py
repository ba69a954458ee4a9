"""A folder of one's own gadgets, proved and then put in the place of the library's."""

import os
from collections.abc import Hashable, Iterator
from dataclasses import replace
from pathlib import Path

from minewire.core.errors import InputError, warn
from minewire.core.files import StrPath
from minewire.core.rules.tiling import Tiling
from minewire.formats.text import located, read_text
from minewire.gadgets.check.checker import check_gadget
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.kinds import PEEK, SPECS, TEACHING
from minewire.gadgets.library.catalogue import MAX_BYTES, SUFFIX, has_open_zero, parse_file, stock
from minewire.gadgets.orient import orientations
from minewire.gadgets.recognise import fitting_kind
from minewire.gadgets.wires import WIRES

Stock = dict[str, tuple[Gadget, ...]]


def own_gadgets(folder: StrPath, tiling: Tiling, one_click: bool) -> list[Gadget]:
    """The gadgets in `folder`, and in its folder of the tiling's name, that the compiler can use.

    Each is named by its file. One that breaks a promise is an `InputError`. One that has no job is
    left out with a warning.
    """
    label = os.fspath(folder)
    if not Path(folder).is_dir():
        raise InputError("this is no folder of gadgets", label)
    files = [*Path(folder).glob("*"), *Path(folder, tiling.name).glob("*")]
    found: list[Gadget] = []
    for path in sorted(p for p in files if p.suffix.lower() == SUFFIX and p.name[0] != "."):
        gadget = parse_file(path, read_text(path, MAX_BYTES))
        if isinstance(gadget, Gadget) and gadget.tiling == tiling:
            with located(str(path)):
                found += _proved(replace(gadget, name=str(path)), one_click)
    if not found:
        cause = f"holds no {SUFFIX} file that the compiler can use on {tiling.name}"
        raise InputError(f"the folder {cause}; gadgets convert makes one of a figure", label)
    return found


def _proved(gadget: Gadget, one_click: bool) -> Iterator[Gadget]:
    if gadget.kind not in SPECS:
        gadget = replace(gadget, kind=fitting_kind(gadget))
    if gadget.kind in TEACHING or gadget.kind not in SPECS:
        warn("left out, as its table is that of no kind that the compiler places")
        return
    report = check_gadget(gadget)
    faults = [f"it is not {name}: {witness.reason}" for name, witness in report.witnesses.items()]
    if faults := [*faults, *report.faults]:
        raise InputError(f"the gadget cannot go on a board, as {faults[0]}")
    if len({port.side for port in gadget.ports}) < len(gadget.ports):
        warn("left out, as the compiler takes one port on a side at most")
    elif gadget.kind == "crossover" and fitting_kind(gadget) != gadget.kind:
        warn("left out, as its wires do not cross")
    elif has_open_zero(gadget):
        warn("left out, as a covered cell lies beside a 0, which a game would have opened")
    elif one_click and not gadget.one_click:
        warn("left out, as it has no line 'keeps one-click'")
    else:
        yield gadget


def stock_with(folder: StrPath, tiling: Tiling, one_click: bool, *, replacing: bool) -> Stock:
    """The compiler's stock with one's own gadgets first, the smallest of them foremost.

    With `replacing`, the library's gadgets that do the same jobs are taken out.
    """
    own = sorted(own_gadgets(folder, tiling, one_click), key=lambda gadget: gadget.covered.size)
    turned = [each for gadget in own for each in orientations(gadget)]
    jobs = set(map(_job, turned)) if replacing else set()
    kinds: Stock = {}
    for gadget in turned:
        kinds[gadget.kind] = (*kinds.get(gadget.kind, ()), gadget)
    for kind, gadgets in stock(tiling, one_click).items():
        kept = (gadget for gadget in gadgets if _job(gadget) not in jobs)
        # Long wires are made of the library's single period.
        kinds[kind] = gadgets if kind == "wire" else (*kinds.get(kind, ()), *kept)
    return kinds


def _job(gadget: Gadget) -> Hashable:
    """What gadgets share if each can stand in for the other, given inverters on the wires."""
    order = sorted(range(len(gadget.ports)), key=lambda i: gadget.ports[i].side)
    sides = tuple(gadget.ports[i].side for i in order)
    rows = [tuple(row[i] for i in order) for row in gadget.own_rows]
    if gadget.kind == PEEK:
        return PEEK, tuple(port.side for port in gadget.ports)
    if SPECS[gadget.kind].straight:
        length = gadget.height if sides[0].step[0] else gadget.width
        return gadget.kind, sides, length % WIRES[gadget.tiling].period
    plain = min(
        sorted([a ^ b for a, b in zip(row, first, strict=True)] for row in rows) for first in rows
    )
    return {"or": "and", "force-1": "force-0"}.get(gadget.kind, gadget.kind), sides, str(plain)
