"""The library: a folder of gadget files for each tiling."""

import os
from functools import cache
from pathlib import Path

from minewire.core.board import Board
from minewire.core.errors import InputError
from minewire.core.files import StrPath
from minewire.core.rules.tiling import TILINGS, Tiling
from minewire.formats.rules import AnyTiling, find_tiling
from minewire.formats.text import Source, file_label, located, read_text
from minewire.gadgets.files.reader import parse_gadget
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.kinds import SPECS, TEACHING, unknown_name
from minewire.gadgets.lattice import lattice_sums
from minewire.gadgets.orient import orientations

#: Each kind with its description, in the catalogue's order.
KINDS = {kind: spec.about for kind, spec in SPECS.items()}

_LIBRARY = Path(__file__).parent
SUFFIX = ".gadget"
MAX_BYTES = 1 << 20
_MAX_DEPTH = 16


def read_gadget(path: Source) -> Gadget:
    """The gadget in a file. A part is a library gadget, or a `.gadget` file beside this one."""
    return _read(path, 0, {})


def _read(path: Source, depth: int, known: dict[Path, Gadget]) -> Gadget:
    if isinstance(gadget := _parse(path, read_text(path, MAX_BYTES), depth, known), Board):
        raise InputError(
            "these parts have no port, so they are a board, not a gadget", file_label(path)
        )
    return gadget


def parse_file(path: Source, text: str) -> Gadget | Board:
    """What the text of the gadget file at `path` describes."""
    return _parse(path, text, 0, {})


def _parse(path: Source, text: str, depth: int, known: dict[Path, Gadget]) -> Gadget | Board:
    def resolve(name: str, tiling: Tiling) -> Gadget:
        if not name.endswith(SUFFIX):
            return _library_gadget(name, tiling)
        if depth >= _MAX_DEPTH:
            raise InputError(f"parts lie over {_MAX_DEPTH} deep; is {name} a part of itself?")
        if (file := Path(file_label(path)).parent / name) not in known:
            known[file] = _read(file, depth + 1, known)
        return known[file]

    with located(file_label(path)):
        return parse_gadget(text, resolve)


@cache
def _files(tiling: Tiling) -> dict[str, Path]:
    return {path.stem: path for path in (_LIBRARY / tiling.name).glob(f"*{SUFFIX}")}


@cache
def _library_gadget(name: str, tiling: Tiling) -> Gadget:
    if name not in _files(tiling):
        others = [other.name for other in TILINGS.values() if name in _files(other)]
        hint = f"it is on {' and '.join(others)}" if others else unknown_name(name, _files(tiling))
        raise InputError(f"the {tiling.name} library has no gadget named {name}; {hint}")
    return read_gadget(_files(tiling)[name])


def catalogue(tiling: AnyTiling = "square") -> dict[str, Gadget]:
    """A tiling's gadgets by name, as drawn. Each kind starts with the gadget of its own name."""
    geometry, order = find_tiling(tiling), list(KINDS)
    gadgets = [_library_gadget(name, geometry) for name in _files(geometry)]
    gadgets.sort(key=lambda gadget: (order.index(gadget.kind), len(gadget.name), gadget.name))
    return {gadget.name: gadget for gadget in gadgets}


def find_gadget(name: StrPath, tiling: AnyTiling = "square") -> Gadget:
    """The library's gadget of that name, or else the gadget in the file of that name."""
    if is_file_name(name, tiling):
        return read_gadget(name)
    return _library_gadget(os.fspath(name), find_tiling(tiling))


def is_file_name(name: StrPath, tiling: AnyTiling) -> bool:
    """Whether a name is a file's, and not one to look for in the tiling's library."""
    text = os.fspath(name)
    is_file = text == "-" or Path(text).name != Path(text).stem or os.path.lexists(text)
    return is_file and not (isinstance(name, str) and is_listed(name, tiling))


def is_listed(name: str, tiling: AnyTiling) -> bool:
    """Whether the tiling's library has a gadget of that name."""
    return name in _files(find_tiling(tiling))


def stock(tiling: AnyTiling, one_click: bool = False) -> dict[str, tuple[Gadget, ...]]:
    """By kind, every orientation of every gadget that the compiler may use."""
    return _stock(find_tiling(tiling), one_click)


def has_open_zero(gadget: Gadget) -> bool:
    """Whether a covered cell lies beside a 0, so that a real game would have opened it."""
    beside = lattice_sums(gadget.tiling, gadget.covered.view("uint8")) > 0
    return bool((gadget.cells[beside] == 0).any())


@cache
def _stock(tiling: Tiling, one_click: bool) -> dict[str, tuple[Gadget, ...]]:
    kinds: dict[str, tuple[Gadget, ...]] = {}
    for gadget in catalogue(tiling).values():
        usable = gadget.kind not in TEACHING and not has_open_zero(gadget)
        if usable and (gadget.one_click or not one_click):
            kinds[gadget.kind] = (*kinds.get(gadget.kind, ()), *orientations(gadget))
    if one_click and "window" not in kinds:
        raise InputError(
            f"one-click boards cannot be built on {tiling.name}:"
            " no gadget is known that lets a player reason through a wire there"
        )
    return kinds
