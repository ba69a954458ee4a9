"""From the letters of a grid to the cells of a board.

A reading is ruled out if a clue, taken alone, cannot be met in it. No position is solved to choose
a reading, as that would bias the solver's answer.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from minewire.core.board import first_cell
from minewire.core.errors import InputError
from minewire.core.rules.cells import COVERED, FLAG, NUMBERLESS, SYMBOLS, Cells, Mask, is_hidden
from minewire.core.rules.tiling import SQUARE, Tiling, with_rules
from minewire.formats.positions import symbols
from minewire.formats.positions.alphabet import BLANK, is_number
from minewire.formats.positions.grid import Grid, Stated
from minewire.formats.positions.symbols import (
    CLUES,
    ROLES,
    SPOILER,
    ZERO,
    clue_tokens,
    name,
    option,
)

_WITH_OPTIONS = "with --covered, --flag or --zero"


@dataclass(frozen=True, eq=False)
class Reading:
    """A grid on a tiling, with the token of each letter and the cell code of each token."""

    grid: Grid
    tiling: Tiling
    tokens: Mapping[str, str]
    codes: Mapping[str, int]

    @property
    def cells(self) -> Cells:
        """The cell codes, made anew each time so that rival readings hold no memory."""
        table = {ord(letter): self.codes[token] for letter, token in self.tokens.items()}
        codes = bytearray().join(row.translate(table).encode() for row in self.grid.rows)
        return np.frombuffer(codes, np.uint8).reshape(-1, self.grid.width)

    def impossible(self) -> Mask:
        """The clues that cannot be met even when taken alone."""
        cells = self.cells
        return self.tiling.rule.hopeless(cells, cells == FLAG, cells == COVERED)

    @cached_property
    def fits(self) -> bool:
        return not self.impossible().any()

    @property
    def has_unplayed_zeros(self) -> bool:
        """Whether blanks are zeros beside covered cells, which a game would have opened."""
        beside = self.tiling.stencil.count(is_hidden(self.cells))[self.cells == ZERO]
        return self.codes.get(BLANK) == ZERO and bool(beside.any())

    def has(self, code: int) -> bool:
        return code in self.codes.values()

    def line_of(self, token: str) -> int:
        """The first line on which `token` stands."""
        letter = next(letter for letter, found in self.tokens.items() if found == token)
        return next(self.grid.lines[r] for r, row in enumerate(self.grid.rows) if letter in row)


def readings(grid: Grid, stated: Stated) -> list[Reading]:
    """Every way to give the symbols a meaning, for comparing two grids; there may be none."""
    try:
        return _readings(grid, stated)
    except InputError:
        return []


def _readings(grid: Grid, stated: Stated) -> list[Reading]:
    """A symbol whose meaning is in doubt does not share it with another symbol."""
    seen: dict[int, None] = {}
    for row in grid.rows:
        seen |= dict.fromkeys(map(ord, set(row.translate(seen))))
    tokens = {chr(letter): stated.alphabet.token(chr(letter)) for letter in seen}
    # Spoilers are lifted if every cell has one. Among open cells, they are the covered ones.
    spoilers = {k: token[-1] for k, token in tokens.items() if token.startswith(SPOILER)}
    is_lifted = len(spoilers) == len(tokens) and SPOILER not in stated.roles
    tokens |= {k: stated.alphabet.token(s) if is_lifted else SPOILER for k, s in spoilers.items()}
    if is_lifted:
        grid = grid.assuming(f"the spoilers are lifted (--covered '{SPOILER}' leaves them on)")

    present = sorted(set(tokens.values()))
    known = {token: roles[0] for token in present if len(roles := symbols.customary(token)) == 1}
    known |= {"/": ZERO} if "." in present else {}  # The programs that use both agree on this.
    tiling = with_rules(grid.hexagons or stated.tiling or SQUARE, stated.rules)
    known |= clue_tokens(tiling.largest_clue)
    if _is_numberless(grid, tiling, present, stated):
        known[SYMBOLS[NUMBERLESS]] = NUMBERLESS
    known |= stated.roles
    sure = Reading(grid, tiling, tokens, {t: known[t] for t in present if t in known})
    doubtful = [token for token in present if token not in known]
    # Only a matrix of nothing but numbers has to use large ones for other things than clues.
    is_matrix = all(is_number(token) for token in present)
    for token in doubtful:
        if (token.isdigit() or token in CLUES) and not (is_matrix and symbols.customary(token)):
            cause = f"{name(token)} is no clue on {tiling.name}; give --tiling, or its meaning"
            raise InputError(f"{cause} {_WITH_OPTIONS}", line=sure.line_of(token))
    found = [
        replace(sure, codes={**sure.codes, **dict(zip(doubtful, roles, strict=True))})
        for roles in product(*map(symbols.possible_roles, doubtful[: len(ROLES) + 1]))
        if len(set(roles) - set(sure.codes.values())) == len(doubtful)
    ]
    if not found:
        raise _without_meaning(sure, doubtful)
    # A game without a covered cell is over. It is a rival only if it is right, with plain flags.
    in_play = [reading for reading in found if reading.has(COVERED)]
    won = [r for r in found if in_play and not r.has(COVERED) and sure.has(FLAG) and r.fits]
    return won if won and is_lifted else in_play + won or found


def _is_numberless(grid: Grid, tiling: Tiling, present: list[str], stated: Stated) -> bool:
    """Whether `_` is a safe cell without a number. Some programs use it for a covered cell or 0.

    It is not covered if `?` is. It is no 0 if `0` is, nor if it lies beside a covered cell or flag.
    """
    if "_" not in present or stated.has_numberless or not tiling.is_plain:
        return True
    if "?" not in present or "0" in present:
        return "?" in present
    letters = np.array(grid.rows).view("U1").reshape(-1, grid.width)
    return bool(tiling.stencil.count(np.isin(letters, ["?", "*"]))[letters == "_"].any())


def _without_meaning(sure: Reading, doubtful: list[str]) -> InputError:
    """The error for tokens that have no meaning left."""
    strange = [token for token in doubtful[:99] if not symbols.customary(token)] or doubtful
    token = min(strange[:99], key=sure.line_of)
    cause = f"cannot tell the meaning of {', '.join(map(name, strange[:8]))}; give it"
    if not set(token).isdisjoint("[](){}"):
        cause = f"{name(token)} looks like code, but this is no plain matrix such as [[0, -1]]"
        return InputError(cause, line=sure.line_of(token))
    if len(token) > 1 and not symbols.customary(token):
        cause = (
            f"{name(token)} is not one cell of a known kind; if it is no comment, give its meaning"
        )
    return InputError(f"{cause} {_WITH_OPTIONS}", line=sure.line_of(token))


def choose(grid: Grid, stated: Stated, total: int | None) -> tuple[Reading, list[str]]:
    """The one reading that is not ruled out, and what it assumes; otherwise `InputError` asks."""
    found = _readings(grid, stated)
    reading, *rivals = [r for r in found if len(found) > 1 and r.fits] or found
    if rivals:
        token = next(t for t, code in reading.codes.items() if rivals[0].codes[t] != code)
        roles = reading.codes[token], rivals[0].codes[token]
        cause = f"{name(token)} may be {' or '.join(ROLES[role] for role in roles)}"
        options = " or ".join(option(role, token) for role in roles)
        raise InputError(f"{cause}; give {options}", line=reading.line_of(token))
    is_inferred = grid.hexagons and not stated.tiling
    if is_inferred and not reading.fits and replace(reading, tiling=stated.game).fits:
        cause = "the rows are indented as hexagons, but the clues fit only squares"
        raise InputError(f"{cause}; give --tiling hex or --tiling square", line=grid.lines[0])
    _refuse_open_places(reading, stated)
    clues = {*clue_tokens(reading.tiling.largest_clue).items(), ("_", NUMBERLESS)}
    inferred = dict(sorted(reading.codes.items() - stated.roles.items() - clues))
    for token in inferred:
        _refuse_harmful_role(reading, token, total)
    if not inferred and not stated.roles and reading.cells.size > 8 and reading.cells.any():
        cause = "no cell is covered, so this may be a map of the mines; give the symbol"
        cure = "of a covered cell or a mine with --covered or --flag, or insist with --zero 0"
        raise InputError(f"{cause} {cure}", line=grid.lines[0])
    told = [
        f"{name(t)} is {ROLES[role]}" for t, role in inferred.items() if t not in symbols.STANDARD
    ]
    if reading.has(NUMBERLESS) and reading.tiling.is_plain and not stated.has_numberless:
        told.append("'_' is a safe cell without a number")
    return reading, [*reading.grid.assumed, *told]


def _refuse_open_places(reading: Reading, stated: Stated) -> None:
    """Ask whether blank cells are missing, where those could be covered cells or zeros."""
    free = [r for r in (COVERED, ZERO) if not reading.has(r) and r not in stated.roles.values()]
    role = {**stated.roles, **reading.codes}.get(BLANK, free[0] if free else None)
    grid, cells = reading.grid, reading.cells
    places = [("columns", 0, cells[:, max(0, c - 1) : c + 1]) for c in grid.open_columns]
    places += [("rows", max(0, r - 1), cells[max(0, r - 1) : r + 1]) for r in grid.open_rows]
    for key, row, beside in places:
        if role == COVERED or (role == ZERO and not is_hidden(beside).any()):
            cause = f"the grid may have more {key} of blanks, each {ROLES[role]}"
            cure = f"add a line '{key}: N', or write a symbol for each cell"
            if BLANK not in stated.roles and BLANK not in reading.codes:
                cure = f"if so, give {option(role, BLANK)}; if not, add a line '{key}: N'"
            raise InputError(f"{cause}; {cure}", line=grid.lines[row])


def _refuse_harmful_role(reading: Reading, token: str, total: int | None) -> None:
    """Ask about a symbol whose inferred role would alone make the position inconsistent."""
    role = reading.codes[token]
    covers = [other for other, code in reading.codes.items() if code == COVERED]
    if symbols.customary(token) != (FLAG,):
        is_in_doubt = role != COVERED
    elif token == SYMBOLS[FLAG] and covers and not reading.has(ZERO):
        # Many programs print stars for covered cells, and then perhaps dots for zeros.
        is_in_doubt = all(ZERO in symbols.customary(cover) for cover in covers)
    else:
        is_in_doubt = not covers and token.isascii() and token != "F"
    if not is_in_doubt:
        return
    as_covered = replace(reading, codes={**reading.codes, token: COVERED})
    if not reading.fits and (cell := first_cell(reading.impossible() & ~as_covered.impossible())):
        harm = f"the {SYMBOLS[reading.cells[cell]]} at ({cell[0]},{cell[1]})"
        line = reading.grid.lines[cell[0]]
    elif not covers and total is not None and total < np.count_nonzero(reading.cells == FLAG):
        harm, line = f"the total of {total}", reading.line_of(token)
    else:
        return
    options = f"{option(COVERED, token)} or {option(role, token)}"
    cause = f"if {name(token)} is {ROLES[role]}, {harm} cannot be met; give {options}"
    raise InputError(cause, line=line)
