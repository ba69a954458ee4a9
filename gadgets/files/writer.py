"""A gadget as the text of a gadget file."""

import json

import numpy as np

from minewire.core.board import RULE_VERSION
from minewire.core.files import StrPath, write_atomic
from minewire.core.rules.tiling import Tiling
from minewire.formats.handmade import GADGET_FORMAT
from minewire.gadgets.gadget import Gadget

FORMAT, VERSION = GADGET_FORMAT, 1
CLUE_MARK, FLAG_MARK, PRIME = ".", "*", "'"
_INNER_NAMES = "pqrstuklmnbdefgh"


def write_gadget(gadget: Gadget, path: StrPath) -> None:
    """Write a gadget file, atomically. A gadget made of parts is written as one picture."""
    write_atomic(path, gadget_text(gadget))


def gadget_text(gadget: Gadget) -> str:
    """The file that describes `gadget`: its header, table and picture."""
    stated = gadget.tiling.stated
    lines = [
        f"{FORMAT} {VERSION if gadget.tiling.is_ordinary else RULE_VERSION}",
        f"name {gadget.name}",
        f"kind {gadget.kind}",
        f"tiling {stated if isinstance(stated, str) else json.dumps(stated)}",
    ]
    if gadget.about:
        lines.append(f"about {gadget.about}")
    if gadget.breaks:
        lines.append(f"breaks {' '.join(sorted(gadget.breaks))}")
    if gadget.one_click:
        lines.append("keeps one-click")
    for name, is_input, side, offset in gadget.ports:
        lines.append(f"{'input' if is_input else 'output'} {name} {side.name} {offset}")
    columns, marks = picture_marks(gadget)
    table = [list(columns), *zip(*(map(str, bits) for bits in columns.values()), strict=True)]
    lines += ["", "table"]
    lines += [" ".join(map(str.ljust, row, map(len, columns))).rstrip() for row in table]
    lines += ["", "picture", *leaning_rows(gadget.tiling, marks)]
    return "\n".join(lines) + "\n"


def leaning_rows(tiling: Tiling, marks: list[list[str]]) -> list[str]:
    """Rows of marks, which lean as far as the tiling's rows of sites do."""
    lean = tiling.shear(2) - tiling.shear(0)
    width = 2 * (max(len(mark) for row in marks for mark in row) // 2 + 1) if lean else 3
    texts = ("".join(f"{mark} ".ljust(width) for mark in row) for row in marks)
    return [(" " * (r * lean * width // 2) + text).rstrip() for r, text in enumerate(texts)]


def picture_marks(gadget: Gadget) -> tuple[dict[str, tuple[int, ...]], list[list[str]]]:
    """The table's columns, the ports first, and the picture's mark for each cell."""
    names = [port.name for port in gadget.ports]
    columns = dict(zip(names, zip(*gadget.relation, strict=True), strict=True))
    columns.update(gadget.variables)
    spare = (
        name
        for n in range(gadget.covered.size + len(columns))
        if (name := _INNER_NAMES[n % 16] + str(n // 16 or "")) not in columns
    )
    marks = [[FLAG_MARK if flag else CLUE_MARK for flag in row] for row in gadget.flags]
    for r, c in np.argwhere(gadget.covered).tolist():
        bits = tuple(map(int, gadget.states[:, r, c]))
        negated = tuple(1 - bit for bit in bits)
        if bits not in columns.values() and negated not in columns.values():
            columns[next(spare)] = min(bits, negated, key=lambda b: (sum(b), b))
        name = next(name for name, column in columns.items() if column in (bits, negated))
        marks[r][c] = name if columns[name] == bits else name + PRIME
    return columns, marks
