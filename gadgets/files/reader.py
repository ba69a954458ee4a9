"""Reading a gadget file: a header, a table, and either a picture or the parts to compose."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from minewire.core.board import RULE_VERSION, Board
from minewire.core.errors import InputError
from minewire.core.rules.tiling import Tiling, get_tiling
from minewire.formats.rules import parse_tiling
from minewire.formats.text import at_line, check_name, excerpt, numbered_lines
from minewire.gadgets.files.compose import Part, compose
from minewire.gadgets.files.handmade import compose_board
from minewire.gadgets.files.writer import CLUE_MARK, FLAG_MARK, FORMAT, PRIME, VERSION
from minewire.gadgets.gadget import MAX_ROWS, MAX_SITES, Gadget, Port, Side
from minewire.gadgets.kinds import Relation
from minewire.gadgets.orient import named_orientation, orient
from minewire.gadgets.ports import check_ports
from minewire.verify.promises.table import ONE_CLICK, PROMISES

#: Finds the gadget that a line of `parts` names.
Resolver = Callable[[str, Tiling], Gadget]
_Line = tuple[int, list[str]]

_SECTIONS = ("table", "picture", "parts")
_SINGLE_KEYS = ("name", "kind", "tiling", "about", "breaks", "keeps", "size")
_COMMENT = re.compile(r"(^|\s)#.*")
# Word processors turn a typed apostrophe into one of these.
_PRIMES = str.maketrans("\u2019\u2032", PRIME * 2)


def parse_gadget(text: str, resolve: Resolver) -> Gadget | Board:
    """What the text of a gadget file describes: a gadget, or if it has no port, a board."""
    header, sections, starts = _split(text)
    fields, ports = _header(header)
    with at_line(fields["tiling"][0]):
        tiling = parse_tiling(" ".join(fields["tiling"][1]), get_tiling)
    if not ports:
        return _board(fields, sections, starts, tiling, resolve)
    if "table" not in sections or ("picture" in sections) == ("parts" in sections):
        raise InputError("a gadget needs a table, and either a picture or parts")
    with at_line(starts["table"]):
        columns, relation = _table(sections["table"], ports)
    if "picture" in sections:
        with at_line(starts["picture"]):
            gadget = _picture(sections["picture"], tiling, ports, relation, columns)
    else:
        with at_line(starts["parts"]):
            parts = [_part(line, tiling, resolve) for line in sections["parts"]]
            gadget = compose(tiling, _size(fields), ports, relation, parts)
    name = " ".join(fields["name"][1])
    check_name(name, fields["name"][0])
    return replace(
        gadget,
        name=name,
        kind=" ".join(fields["kind"][1]) if "kind" in fields else "custom",
        about=" ".join(fields["about"][1]) if "about" in fields else "",
        breaks=_promises(fields, "breaks", PROMISES),
        one_click=ONE_CLICK in _promises(fields, "keeps", (ONE_CLICK,)),
    )


def _board(
    fields: dict[str, _Line],
    sections: dict[str, list[_Line]],
    starts: dict[str, int],
    tiling: Tiling,
    resolve: Resolver,
) -> Board:
    if "picture" in sections or not sections.get("parts"):
        raise InputError("the header has no 'input' or 'output' line")
    if sections.get("table"):
        raise InputError(
            "parts without ports are a board, which has no table", line=starts["table"]
        )
    with at_line(starts["parts"]):
        parts = [_part(line, tiling, resolve) for line in sections["parts"]]
        fitting = (
            max(p.row + p.gadget.height for p in parts),
            max(p.column + p.gadget.width for p in parts),
        )
        size = _size(fields) if "size" in fields else fitting
        return compose_board(size, parts, resolve("wire", tiling))


def _split(text: str) -> tuple[list[_Line], dict[str, list[_Line]], dict[str, int]]:
    """The header's lines, each section's lines, and the line on which each section starts."""
    lines = [
        (number, words)
        for number, line in numbered_lines(text)
        if (words := _COMMENT.sub("", line).translate(_PRIMES).split())
    ]
    number, words = lines[0] if lines else (1, [""])
    if words[0].lower() != FORMAT:
        cause = f"a gadget file starts with '{FORMAT} {VERSION}'"
        raise InputError(f"{cause}; a plain grid is a figure, for read_figure", line=number)
    if words[1:] not in ([str(VERSION)], [str(RULE_VERSION)]):
        read = f"version {VERSION} and {RULE_VERSION}"
        cause = f"this Minewire reads gadget files of {read}, not {excerpt(words[1:])}"
        raise InputError(cause, line=number)
    header: list[_Line] = []
    sections: dict[str, list[_Line]] = {}
    starts: dict[str, int] = {}
    current = header
    for number, words in lines[1:]:
        if len(words) > 1 or (title := words[0].lower()) not in _SECTIONS:
            current.append((number, words))
        elif title in sections:
            raise InputError(f"there is a second {title}", line=number)
        else:
            current, starts[title] = sections.setdefault(title, []), number
    return header, sections, starts


def _header(lines: list[_Line]) -> tuple[dict[str, _Line], tuple[Port, ...]]:
    fields: dict[str, _Line] = {}
    ports: list[Port] = []
    for number, (word, *values) in lines:
        with at_line(number):
            if (key := word.lower()) in ("input", "output"):
                ports.append(_port(values, key == "input", ports))
            elif key not in _SINGLE_KEYS:
                raise InputError(f"unknown keyword {excerpt(word)}")
            elif key in fields or not values:
                raise InputError(f"'{key}' needs one line, with a value")
            else:
                fields[key] = number, values
    for key in ("name", "tiling"):
        if key not in fields:
            raise InputError(f"the header has no '{key}' line")
    return fields, tuple(ports)


def _port(words: list[str], is_input: bool, earlier: Sequence[Port]) -> Port:
    if len(words) != 3 or words[1].upper() not in Side.__members__:
        raise InputError("a port is a name, a side (N, E, S or W) and an offset")
    check_port_name(words[0], earlier)
    return Port(words[0], is_input, Side[words[1].upper()], _number(words[2]))


def check_port_name(name: str, earlier: Sequence[Port]) -> None:
    """Refuse a name that a picture could not tell from something else."""
    check_name(name)
    if (
        name.split() != [name]
        or name.lower() in (CLUE_MARK, FLAG_MARK, *_SECTIONS)
        or name.translate(_PRIMES).endswith(PRIME)
        or name.startswith("#")
    ):
        raise InputError(f"{excerpt(name)} cannot name a port")
    if any(port.name == name for port in earlier):
        raise InputError(f"two ports are named {name}")


def _number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", word):
        raise InputError(f"expected a whole number, not {excerpt(word)}")
    return int(word)


def _promises(fields: dict[str, _Line], key: str, allowed: Sequence[str]) -> frozenset[str]:
    number, words = fields.get(key, (0, []))
    for word in words:
        if word not in allowed:
            raise InputError(f"'{key}' takes {', '.join(allowed)}, not {word}", line=number)
    return frozenset(words)


def _table(lines: list[_Line], ports: Sequence[Port]) -> tuple[dict[str, list[bool]], Relation]:
    """Each signal's column, and the columns of the ports as rows."""
    if not 2 <= len(lines) <= MAX_ROWS + 1:
        raise InputError(f"a table is a line of names and 1 to {MAX_ROWS} rows")
    (first, names), relation, seen = lines[0], [], set()
    columns: dict[str, list[bool]] = {name: [] for name in names}
    if len(columns) < len(names):
        raise InputError("two columns have the same name", line=first)
    for port in ports:
        if port.name not in columns:
            raise InputError(f"the table has no column for the port {port.name}", line=first)
    for number, bits in lines[1:]:
        if len(bits) != len(names) or not set(bits) <= {"0", "1"}:
            raise InputError(f"expected {len(names)} values, each 0 or 1", line=number)
        for name, bit in zip(names, bits, strict=True):
            columns[name].append(bit == "1")
        if tuple(bits) in seen:
            raise InputError("an earlier row has the same values", line=number)
        seen.add(tuple(bits))
        relation.append(tuple(int(columns[port.name][-1]) for port in ports))
    return columns, tuple(relation)


def _picture(
    lines: list[_Line],
    tiling: Tiling,
    ports: tuple[Port, ...],
    relation: Relation,
    columns: dict[str, list[bool]],
) -> Gadget:
    shape = len(lines), len(lines[0][1]) if lines else 0
    if shape[1] % tiling.parts:
        raise InputError(f"a row must have a multiple of {tiling.parts} cells", line=lines[0][0])
    check_ports(tiling, shape[0], shape[1] // tiling.parts, ports)
    covered, states = np.zeros(shape, np.bool_), np.zeros((len(relation), *shape), np.bool_)
    for r, (number, marks) in enumerate(lines):
        if len(marks) != shape[1]:
            cause = f"this row has {len(marks)} cells, but the first has {shape[1]}"
            raise InputError(cause, line=number)
        for c, mark in enumerate(marks):
            if mark == FLAG_MARK:
                states[:, r, c] = True
            elif (name := mark.removesuffix(PRIME)) in columns:
                covered[r, c], states[:, r, c] = True, np.array(columns[name]) ^ (name != mark)
            elif mark != CLUE_MARK:
                cause = f"{excerpt(mark)} is not '.', '*' or a column of the table"
                raise InputError(cause, line=number)
    gadget = Gadget("", "", tiling, ports, relation, covered, states)
    for port, own in zip(ports, zip(*gadget.own_rows, strict=True), strict=True):
        r, c = gadget.pair(port)[0]
        if not covered[r, c] or tuple(states[:, r, c]) != own:
            mark = port.name + PRIME * port.is_input
            cause = f"the cell [{r}, {c}] is the port {port.name}'s own, so it must be {mark}"
            raise InputError(cause, line=lines[r][0])
    return gadget


def _size(fields: dict[str, _Line]) -> tuple[int, int]:
    if "size" not in fields:
        raise InputError("a gadget made of parts needs a 'size WIDTHxHEIGHT' line")
    with at_line(fields["size"][0]):
        return parse_size("".join(fields["size"][1]))


def parse_size(text: str) -> tuple[int, int]:
    """The height and width of a box written `WIDTHxHEIGHT`, in sites."""
    if not (match := re.fullmatch(r"([0-9]{1,6})[xX]([0-9]{1,6})", text)):
        raise InputError(f"a size is WIDTHxHEIGHT, from 2 to {MAX_SITES} each, not {excerpt(text)}")
    return int(match[2]), int(match[1])


def _part(line: _Line, tiling: Tiling, resolve: Resolver) -> Part:
    number, words = line
    with at_line(number):
        name = ""
        if len(words) > 4 and words[-2].lower() == "as":
            *words, _, name = words
            check_port_name(name, ())
        if len(words) not in (3, 4):
            cause = "a part is a gadget, a row, a column, and perhaps an orientation and 'as NAME'"
            raise InputError(cause)
        turn = named_orientation(tiling, words[3] if len(words) == 4 else "as-drawn")
        gadget = resolve(words[0], tiling)
        if gadget.tiling is not tiling:
            raise InputError(f"{words[0]} is a gadget for {gadget.tiling.name}")
        if name and len(gadget.ports) > 1:
            raise InputError(f"only a wire's end can be named, not {words[0]}")
        return Part(orient(gadget, turn), _number(words[1]), _number(words[2]), number, name)
