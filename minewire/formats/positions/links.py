"""Positions that come as a game ID or a link, and the files of games that hold none to read."""

import hashlib
import re
from pathlib import PurePath
from urllib.parse import unquote

import numpy as np

from minewire.core.board import Board
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, Mask
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import SQUARE
from minewire.formats.positions.symbols import customary
from minewire.formats.text import at_line, excerpt, line_at

_CURE = "write the position as a text grid, with ? for a covered cell"
_BY_SUFFIX = {
    suffix: kind
    for suffixes, kind in [
        (".mbf .abf", "a Minesweeper Board Format file, which holds mines but no position"),
        (".avf .mvf .rmv .evf .rawvf", "the replay of a game"),
        (".npy .npz", "NumPy's binary format"),
        (".xls .xlsx .ods", "a workbook (its CSV can be read)"),
        (".png .jpg .jpeg .gif .webp .svg .pdf", "a picture"),
    ]
    for suffix in suffixes.split()
}
_BY_START = {
    "SAVEFILE:": "a saved game of Simon Tatham's Puzzles (its game ID can be read)",
    "RawVF_Version": "the RAWVF replay of a game",
    "pzprv3": "a file of the puzz.link editor (its link can be read)",
    "(?i:<(?:!doctype|html|table|div))": "HTML",
}
_LINK = re.compile(r"<?(?:https?://|www\.|(?=[a-z]+\.[a-z]{2,}/))([^\s/?#]+)([^\s>]*)>?")
#: The puzzle's kind, perhaps with a mode; `v:` and the name of a variant; then size and cells.
_PUZZLINK = re.compile(
    r"<?(?:.*[?&])?mines(?:_edit|_play)?/(?:v:([^/]*)/)?([0-9]{1,4})/([0-9]{1,4})/(.*?)/?>?"
)
_GAME_ID = re.compile(r"([0-9]{1,4})x([0-9]{1,4})(?:n[0-9]+)?[a-zA-Z0-9]*([:#])(\S+)")
#: Lines that would otherwise pass for a grid of one row.
_CODES = {
    r"[0-9]+x[0-9]+n[0-9]+a?": "the size of a game of Simon Tatham's Mines, without its layout",
    r"(?=.*0[0-9] )[0-9A-Fa-f]{2}(?: [0-9A-Fa-f]{2}){5,}": "a list of bytes, as of an MBF file",
}
_LAYOUT = re.compile(r"(?:([0-9]{1,4}),([0-9]{1,4}),)?([um]?)([0-9a-fA-F]+)")


def refuse_by_suffix(name: str) -> None:
    """Refuse a file whose name says that it is no text."""
    if kind := _BY_SUFFIX.get(PurePath(name.lower()).suffix):
        raise InputError(f"this is {kind}; {_CURE}")


def refuse_by_start(text: str) -> None:
    """Refuse the text file of another program."""
    for start, kind in _BY_START.items():
        if match := re.match(rf"\s*{start}", text):
            raise InputError(f"this is {kind}; {_CURE}", line=line_at(text, match.end()))


def refuse_code(text: str, line: int, given: str) -> None:
    """Refuse a file's only line if it is a code and no row; `given` are symbols of cells."""
    text = text.strip()
    kind = next((kind for code, kind in _CODES.items() if re.fullmatch(code, text)), None)
    letters = {s for s in set(text) - set(given) if s.isalpha() and not customary(s)}
    if len(letters) > 3 and re.fullmatch(r"(?=.*[0-9])[\w+/=:.-]+", text):
        kind = "the game ID of a program that Minewire does not know"
    if kind:
        raise InputError(f"this looks like {kind}; {_CURE}", line=line)


def read_link(text: str, line: int) -> tuple[Board, str] | None:
    """The position in a game ID or link, and what it was taken for; None if `text` is neither."""
    text = re.sub(r"(?i)^game[ _]?id:? *", "", text.strip())
    with at_line(line):
        link = _LINK.fullmatch(text)
        if puzzle := _PUZZLINK.fullmatch(unquote(text)):
            return _puzzlink(puzzle[1], int(puzzle[2]), int(puzzle[3]), puzzle[4])
        game = _GAME_ID.fullmatch(unquote(link[2].partition("#")[2]) if link else text)
        if game and (not link or "mines" in link[2]):
            return _game(int(game[1]), int(game[2]), game[3], game[4])
        if link:
            cause = f"this is a link to {excerpt(link[1])}, and only those to the Minesweeper"
            raise InputError(f"{cause} of puzz.link and of Simon Tatham can be read; {_CURE}")
    return None


def _puzzlink(variant: str | None, width: int, height: int, body: str) -> tuple[Board, str]:
    """In the body, a digit is a clue, a dot has no number, and g to z are 1 to 20 covered cells."""
    if variant:
        raise InputError(f"this puzz.link puzzle is of the unknown variant {excerpt(variant)}")
    if odd := re.search("[^0-8g-z.]", body):
        raise InputError(f"this puzz.link puzzle has the sign {odd[0]!r}, which no position shows")
    body = body.replace(".", "_")
    cells = re.sub("[g-z]", lambda run: "?" * (int(run[0], 36) - 15), body[: width * height + 1])
    if len(cells) != width * height or not cells:
        cause = f"this puzz.link puzzle is {width}x{height}, but its link holds {len(cells)} cells"
        raise InputError(f"{cause}; copy the whole link")
    board = Board.from_rows([cells[at : at + width] for at in range(0, len(cells), width)])
    # A bare `v:` only ticks the page's box for variant rules, and the link states no such rule.
    rules = "" if variant is None else " under the ordinary rules, though 'v:' marks a variant"
    return board, f"it is a puzz.link puzzle{rules}"


def _game(width: int, height: int, mark: str, description: str) -> tuple[Board, str]:
    """A game of Simon Tatham's Mines: the first click as x,y, then a bit a cell in hexadecimal."""
    name = "game ID of Simon Tatham's Mines"
    if mark == "#" or description.startswith("r"):
        cause = f"this {name} holds only a random seed"
        raise InputError(f"{cause}; open a cell in the game, then copy the ID from 'Specific'")
    size, match = width * height, _LAYOUT.fullmatch(description)
    if not match or len(match[4]) != (size + 3) // 4:
        raise InputError(f"this looks like a {name}, but holds no layout of {width}x{height} cells")
    data = bytes.fromhex(match[4] + "0" * (len(match[4]) % 2))
    bits = np.unpackbits(np.frombuffer(_unmasked(data, size) if match[3] == "m" else data, "u1"))
    mines = bits[:size].reshape(height, width).astype(np.bool_)
    click = (int(match[2]), int(match[1])) if match[1] else None
    if click and (click[0] >= height or click[1] >= width or mines[click]):
        raise InputError(f"the first click of this {name} is on a mine or off the board")
    moment = "after" if click else "before"
    return _opened(mines, click), f"it is a {name}, taken {moment} its first click"


def _unmasked(data: bytes, bits: int) -> bytes:
    """Each half of a masked layout is XORed with SHA-1 hashes of the other half and a counter."""

    def mixed(target: bytes, seed: bytes) -> bytes:
        blocks = (hashlib.sha1(seed + b"%d" % n).digest() for n in range(len(target) // 20 + 1))
        return bytes(a ^ b for a, b in zip(target, b"".join(blocks), strict=False))

    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = mixed(second, first)
    second = second[:-1] + bytes([second[-1] & 0xFF << -bits % 8])
    return mixed(first, second) + second


def _opened(mines: Mask, click: Cell | None) -> Board:
    """What a player sees after one click."""
    numbers = SQUARE.neighbour_sums(mines.view(np.uint8))
    cells = np.full(mines.shape, COVERED, np.uint8)
    pending = [click] if click else []
    while pending:
        if cells[cell := pending.pop()] == COVERED:
            cells[cell] = numbers[cell]
            pending += SQUARE.neighbours(cell, mines.shape) if numbers[cell] == 0 else ()
    return Board(SQUARE, cells, int(mines.sum()))
