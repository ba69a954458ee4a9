"""Choosing among the readings of a text grid, or asking which is meant.

Readings are told apart by whether each clue, taken alone, could be met. They are never solved,
which would bias the solver's answer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from minewire.core.board import COVERED, FLAG, SYMBOLS, Cells, Mask, first_cell
from minewire.core.errors import InputError
from minewire.core.rules.tiling import HEX, HEX_ARRANGEMENTS, SQUARE, Tiling
from minewire.formats.limits import MAX_CELLS
from minewire.formats.positions import symbols
from minewire.formats.positions.cut import Grid, Odds
from minewire.formats.positions.symbols import OPTIONS, ROLES, STANDARD, ZERO, Meaning, name
from minewire.formats.positions.tokens import BLANK, Alphabet, numeral

_INDENTED = {
    (1, -1): "the odd rows are indented",
    (-1, 1): "the even rows are indented",
    (1, 1): "each row starts right of the last",
    (-1, -1): "each row starts left of the last",
}
_GIVE_MEANING = "with --covered, --flag or --zero"


@dataclass(frozen=True, eq=False)
class Reading:
    """A grid, with a tiling and a meaning for each of its tokens."""

    grid: Grid
    tiling: Tiling
    meaning: Meaning
    #: The grid's character for each token.
    letters: Mapping[str, str]
    given: Meaning
    odds: Odds

    @cached_property
    def cells(self) -> Cells:
        """The cell codes."""
        table = {ord(self.letters[token]): code for token, code in self.meaning.items()}
        codes = "".join(self.grid.rows).translate(table).encode("ascii")
        return np.frombuffer(codes, np.uint8).reshape(len(self.grid.rows), -1).copy()

    @cached_property
    def impossible(self) -> Mask:
        """The clues that cannot be met even when taken alone."""
        cells = self.cells
        least = self.tiling.neighbour_sums((cells == FLAG).astype(np.uint8))
        most = self.tiling.neighbour_sums((cells >= COVERED).astype(np.uint8))
        impossible: Mask = (cells < COVERED) & ((least > cells) | (cells > most))
        return impossible

    @property
    def inferred(self) -> dict[str, int]:
        """The meanings that are neither given nor standard."""
        known = {*self.given, *STANDARD, *symbols.clues(self.tiling)}
        return {token: role for token, role in sorted(self.meaning.items()) if token not in known}

    def line_of(self, token: str) -> int:
        """The first line on which `token` stands."""
        return self.grid.line_of(self.letters[token])


@dataclass(frozen=True)
class Chooser:
    """Chooses a reading with what is known beside the grid."""

    alphabet: Alphabet
    tiling: Tiling | None
    #: For each role, the text of the option that lists its symbols.
    listed: Mapping[int, str]
    #: Whether the grid was shown with every cell open, so that a blank is likely a 0.
    is_open: bool

    def choose(self, grids: Sequence[Grid]) -> Reading:
        """The only reading, or the likeliest in which every clue could be met."""
        readings: list[Reading] = []
        errors: list[InputError] = []
        for grid in sorted(grids, key=lambda grid: grid.odds):
            try:
                readings += self._readings(grid)
            except InputError as error:
                errors.append(error)
        if not readings:
            raise errors[0]
        readings.sort(key=lambda reading: reading.odds)
        if len(readings) == 1 and readings[0].grid.short_line is None:
            return readings[0]
        serious = [r for r in readings if r.odds <= max(Odds.UNUSUAL, readings[0].odds)]
        if fitting := [reading for reading in serious if not reading.impossible.any()]:
            rivals = [reading for reading in fitting if reading.odds == fitting[0].odds]
        else:
            doubtful = [reading for reading in readings if reading.odds == Odds.DOUBTFUL]
            first = readings[0]
            rivals = [r for r in serious if r.odds == first.odds or _frame(r) != _frame(first)]
            rivals += [r for r in doubtful if r not in serious and not r.impossible.any()]
        if len(rivals) > 1:
            raise _question(*rivals[:2])
        best = rivals[0]
        if not fitting and best.grid.short_line and BLANK in best.inferred:
            cause = "the rows differ in length; if blanks are cells, give --zero ' '"
            raise InputError(cause, line=best.grid.short_line)
        return best

    def _readings(self, grid: Grid) -> list[Reading]:
        if len(grid.rows) * len(grid.rows[0]) > MAX_CELLS:
            raise InputError(f"the grid has more than the limit of {MAX_CELLS:,} cells")
        steps = grid.steps
        if steps in HEX_ARRANGEMENTS and self.tiling in (None, HEX):
            tiling = HEX_ARRANGEMENTS[steps]
            if tiling is self.tiling:
                return self._on(grid, tiling)
            told = grid.assuming(f"the tiling is {tiling.name}, as {_INDENTED[steps]}")
            squares = replace(grid, odds=max(grid.odds, Odds.DOUBTFUL))
            return self._on(told, tiling) + ([] if self.tiling else self._on(squares, SQUARE))
        if steps != (0, 0) and HEX_ARRANGEMENTS.get(steps or (0, 0), ()) is not self.tiling:
            grid = grid.assuming("the indentation of the rows means nothing")
        return self._on(grid, self.tiling or SQUARE)

    def _on(self, grid: Grid, tiling: Tiling) -> list[Reading]:
        letters = {self.alphabet.token(letter): letter for letter in set("".join(grid.rows))}
        present, given = sorted(letters), self._given(letters)
        settled = symbols.clues(tiling) | given
        # Only a matrix of nothing but numbers has to use large ones for other things than clues.
        is_matrix = all(numeral(token) is not None for token in present)
        for token in present:
            is_clue = token.isdigit() or token in ("a", "b", "c")
            if is_clue and token not in settled and not (is_matrix and symbols.customary(token)):
                cause = f"{name(token)} is no clue on {tiling.name}; give --tiling, or its meaning"
                raise InputError(f"{cause} {_GIVE_MEANING}", line=grid.line_of(letters[token]))
        found = list(symbols.meanings(present, settled))
        found = [meaning for meaning in found if self._covers_if_it_can(meaning)] or found
        if not found:
            raise _unclear({t: grid.line_of(letters[t]) for t in present[:99] if t not in settled})
        return [Reading(grid, tiling, m, letters, given, self._odds(grid, m, given)) for m in found]

    def _covers_if_it_can(self, meaning: Meaning) -> bool:
        """Whether some cell is covered, or the grid is open and shows its mines unmistakably."""
        flags = [token for token, role in meaning.items() if role == FLAG]
        is_plain = self.is_open and all(COVERED not in symbols.customary(t) for t in flags)
        return is_plain or COVERED in meaning.values()

    def _odds(self, grid: Grid, meaning: Meaning, given: Meaning) -> Odds:
        guesses = {(token, role) for token, role in meaning.items() if token not in given}
        hides_a_zero = any(role and ZERO in symbols.customary(token) for token, role in guesses)
        # Beside a picture of a tile, a dot is the likelier 0.
        is_swapped = any(
            role == ZERO and symbols.is_tile(token) for token, role in guesses
        ) and any(
            role == COVERED and token.isascii() and len(symbols.customary(token)) > 1
            for token, role in guesses
        )
        is_unusual = guesses & symbols.UNUSUAL or is_swapped or (self.is_open and hides_a_zero)
        return max(grid.odds, Odds.UNUSUAL if is_unusual else Odds.USUAL)

    def _given(self, present: Mapping[str, str]) -> dict[str, int]:
        """An option lists single symbols, or with commas between them cells such as -1."""
        given: dict[str, int] = {}
        token, letter = self.alphabet.token, self.alphabet.letter
        for role, text in self.listed.items():
            spelt = self.alphabet.spell(text)
            words = [token(letter(word)) for word in spelt.split(",") if word]
            are_cells = any(word in present or numeral(word) is not None for word in words)
            for symbol in words if are_cells else map(token, spelt):
                if given.setdefault(symbol, role) != role:
                    both = f"{ROLES[given[symbol]]} and {ROLES[role]}"
                    raise InputError(f"{name(symbol)} cannot be both {both}")
        return given


def _unclear(lines: Mapping[str, int]) -> InputError:
    """The error for tokens, given with their first lines, that have no meaning left."""
    unclear = [token for token in lines if token not in STANDARD]
    strange = [token for token in unclear if not symbols.customary(token)] or unclear
    if words := [t for t in strange if t.isascii() and len(t) > 1 and not symbols.customary(t)]:
        word = min(words, key=lines.__getitem__)
        if not set(word).isdisjoint("[](){}"):
            cause = f"{name(word)} looks like code, but this is no plain matrix"
            return InputError(f"{cause}; write the rows as in [[0, 1], [1, -1]]", line=lines[word])
        cause = f"{name(word)} is not one cell of a known kind; if it is one, give its meaning"
        return InputError(f"{cause} {_GIVE_MEANING}", line=lines[word])
    cause = f"cannot tell the meaning of {', '.join(map(name, strange[:8]))}; give it"
    cure = ", or if blanks only part the cells, write commas instead" if BLANK in strange else ""
    return InputError(f"{cause} {_GIVE_MEANING}{cure}", line=min(lines[s] for s in strange[:8]))


def _frame(reading: Reading) -> tuple[bool, bool]:
    return reading.grid.has_header, reading.grid.has_labels


def _option(role: int, token: str) -> str:
    """The option that gives a token its role."""
    return f"{OPTIONS[role]} '{token}'"


def _question(first: Reading, second: Reading) -> InputError:
    """The error that asks which of two readings is meant."""
    line = min(first.grid.lines[0], second.grid.lines[0])
    if first.grid.has_header != second.grid.has_header:
        cause = "this line may be the size, the total or a row; give --header or --no-header"
    elif first.grid.has_labels != second.grid.has_labels:
        cause = "the run along the edge may be labels or cells; give --labels or --no-labels"
    elif first.grid.lines != second.grid.lines:
        cause = (
            "lines of '#' or '/' may be comments or rows;"
            " give --comment '#' or --comment //, or the symbol's meaning"
        )
    elif first.tiling is not second.tiling:
        cause = "the rows are indented as hexagons, but the clues fit only squares"
        cause += "; give --tiling hex or --tiling square"
    elif first.grid.rows != second.grid.rows or first.meaning == second.meaning:
        cause = "the rows can be cut into cells in two ways; put commas between the cells"
    else:
        token = next(t for t, role in first.meaning.items() if second.meaning[t] != role)
        roles = first.meaning[token], second.meaning[token]
        options = " or ".join(_option(role, token) for role in roles)
        cause = f"{name(token)} may be {' or '.join(ROLES[role] for role in roles)}; give {options}"
        line = first.line_of(token)
    return InputError(cause, line=line)


def challenge(reading: Reading, total: int | None) -> None:
    """Ask about a guess that would alone make the position inconsistent."""
    meaning, roles = reading.meaning, set(reading.meaning.values())
    is_all_clues = roles.isdisjoint({COVERED, FLAG}) and roles != {ZERO}
    if is_all_clues and not reading.given and reading.cells.size > 8:
        cause = "no cell is covered, so this may be a map of the mines; give the symbol"
        cure = "of a covered cell or a mine with --covered or --flag, or insist with --zero 0"
        raise InputError(f"{cause} {cure}", line=reading.grid.lines[0])
    covers = [token for token, role in meaning.items() if role == COVERED]
    may_be_bare = all(ZERO in symbols.customary(t) and t not in reading.given for t in covers)
    for token, role in sorted(meaning.items()):
        is_guess = token in reading.inferred and len(symbols.customary(token)) != 1
        # Many programs print stars for covered cells, and then nothing else is covered.
        is_guess |= token == "*" and may_be_bare and not (covers and "0" in meaning)
        is_guess |= role == FLAG and not covers and token.isascii() and token not in STANDARD
        if role == COVERED or token in reading.given or not is_guess:
            continue
        relieved = reading.impossible
        if relieved.any():
            relieved = relieved & ~replace(reading, meaning={**meaning, token: COVERED}).impossible
        if (cell := first_cell(relieved)) is not None:
            clue = SYMBOLS[reading.cells[cell]]
            harm, line = f"the {clue} at ({cell[0]},{cell[1]})", reading.grid.lines[cell[0]]
        elif role == FLAG and not covers and total is not None and total < _flags(reading):
            harm, line = f"the total of {total}", reading.line_of(token)
        else:
            continue
        options = f"{_option(COVERED, token)} or {_option(role, token)}"
        cause = f"if {name(token)} is {ROLES[role]}, {harm} cannot be met; give {options}"
        raise InputError(cause, line=line)


def _flags(reading: Reading) -> int:
    return int(np.count_nonzero(reading.cells == FLAG))
