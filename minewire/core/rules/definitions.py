"""Rules as data: the definitions in a rule file, and the `Rule` that they make together.

A definition is a JSON object. It says what a clue shows, which mines are forbidden, or both.
docs/reference/rules.md has the keys, and `variants.py` the definitions that have a name.
"""

import re
from collections.abc import Mapping, Sequence
from reprlib import repr as brief
from typing import Any, TypeAlias

import numpy as np

from minewire.core.errors import InputError
from minewire.core.rules.cells import NUMBERS
from minewire.core.rules.constraint import reachable_sums
from minewire.core.rules.rule import Pattern, Rule
from minewire.core.rules.shapes import Cell, CellShape
from minewire.core.rules.stencil import Stencil

Definition: TypeAlias = Mapping[str, Any]

CLUE_KEYS = ("sees", "weights", "shows", "patterns")
DEFINITION_KEYS = (*CLUE_KEYS, "forbidden")
#: The most cells that a clue sees, and the longest step to one.
MAX_DEGREE, MAX_REACH = 24, 4
#: The most cells in a table of patterns or a forbidden pattern, and the largest weight.
MAX_PATTERN, MAX_WEIGHT = 12, 99


def is_about_clues(definition: Definition) -> bool:
    """Whether it changes what a clue shows. A game has at most one such definition."""
    return any(key in definition for key in CLUE_KEYS)


def make_rule(shape: CellShape, steps: Sequence[Cell], definitions: Sequence[Definition]) -> Rule:
    """The rule of these definitions, on cells whose neighbours lie at `steps`."""
    clues = next(filter(is_about_clues, definitions), {})
    sight = _sight(shape, steps, clues)
    shown = _numbers_by_score(sight, clues)
    allowed = (frozenset(score for score in shown if n in shown[score]) for n in NUMBERS)
    forbidden = (
        _forbidden(shape, pattern)
        for definition in definitions
        for pattern in _list(definition.get("forbidden", []), "forbidden")
    )
    return Rule(sight, tuple(allowed), tuple(forbidden))


def read_step(step: Any) -> Cell:
    """A step as a file or a program gives it."""
    numbers = list(step) if isinstance(step, Sequence | np.ndarray) else []
    if len(numbers) != 2 or not all(type(n) is int or isinstance(n, np.integer) for n in numbers):
        raise InputError(f"a step is [row, column] in whole numbers, not {brief(step)}")
    if max(map(abs, numbers)) > MAX_REACH:
        cause = f"is past the reach of {MAX_REACH} rows and {MAX_REACH} columns"
        raise InputError(f"the step {brief(numbers)} {cause}")
    return int(numbers[0]), int(numbers[1])


def check_sight(steps: Sequence[Cell]) -> None:
    """Refuse steps that are not those to a few other cells."""
    if not 1 <= len(steps) <= MAX_DEGREE:
        raise InputError(f"a cell has 1 to {MAX_DEGREE} neighbours, not {len(steps)}")
    if (0, 0) in steps:
        raise InputError("the step [0, 0] would make a cell its own neighbour")
    _check_different(steps)


def _check_different(steps: Sequence[Cell]) -> None:
    for step in steps:
        if steps.count(step) > 1:
            raise InputError(f"the step {list(step)} is listed twice")


def _list(value: Any, key: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f'"{key}" is a list, not {brief(value)}')
    return value


def _object(value: Any, key: str) -> Definition:
    if not isinstance(value, Mapping):
        raise InputError(f'"{key}" is an object, not {brief(value)}')
    return value


def _sight(shape: CellShape, steps: Sequence[Cell], clues: Definition) -> Stencil:
    if "sees" in clues:
        steps = [read_step(step) for step in _list(clues["sees"], "sees")]
        check_sight(steps)
    weights = clues.get("weights", [1] * len(steps))
    if isinstance(weights, Mapping) and weights.keys() == {"light", "dark"}:
        by_colour = [[weights[colour]] * len(steps) for colour in ("light", "dark")]
    elif isinstance(weights, list | tuple) and len(weights) == len(steps):
        by_colour = [list(weights)] * 2
    else:
        cause = f'a list of {len(steps)} weights, or an object with "light" and "dark"'
        raise InputError(f'"weights" is {cause}')
    if not all(type(w) is int and 0 < abs(w) <= MAX_WEIGHT for w in by_colour[0] + by_colour[1]):
        raise InputError(f'"weights" are whole numbers from -{MAX_WEIGHT} to {MAX_WEIGHT}, not 0')
    if "patterns" in clues:
        if "weights" in clues or "shows" in clues or len(steps) > MAX_PATTERN:
            cause = f'is for up to {MAX_PATTERN} cells, and without "weights" or "shows"'
            raise InputError(f'"patterns" {cause}')
        # With these weights, a score spells out the pattern.
        by_colour = [[1 << place for place in range(len(steps))]] * 2

    def terms(cell: Cell) -> list[tuple[Cell, int]]:
        carried = enumerate(shape.carried(step, cell) for step in steps)
        return sorted((step, by_colour[sum(cell + step) % 2][place]) for place, step in carried)

    return Stencil.of(terms)


def _numbers_by_score(sight: Stencil, clues: Definition) -> dict[int, Sequence[int]]:
    """The numbers that a clue may show, for every score that mines can give it."""
    weights = (tuple(weight for _, weight in terms) for terms in sight.by_parity)
    scores = sorted(frozenset[int]().union(*map(reachable_sums, weights)))
    if "patterns" in clues:
        return _by_patterns(_object(clues["patterns"], "patterns"), len(sight.by_parity[0]))
    if "shows" not in clues:
        if odd := [score for score in scores if score not in NUMBERS]:
            raise InputError(f'"weights" can give the score {odd[0]}, so "shows" must be given')
        return {score: [score] for score in scores}
    table = {str(score): shown for score, shown in _object(clues["shows"], "shows").items()}
    if odd := [score for score in scores if str(score) not in table]:
        raise InputError(f'"shows" has no number for the score {odd[0]}')
    if stray := table.keys() - set(map(str, scores)):
        raise InputError(f'"shows" has {brief(min(stray))}, which is no score that mines can give')
    return {score: _numbers(table[str(score)], "shows") for score in scores}


def _by_patterns(table: Definition, size: int) -> dict[int, Sequence[int]]:
    """The first pattern that matches counts."""
    shown: dict[int, Sequence[int]] = {}
    for pattern, numbers in table.items():
        if not isinstance(pattern, str) or not re.fullmatch(rf"[*.?]{{{size}}}", pattern):
            raise InputError(f'"patterns" has {brief(pattern)}, not {size} of the signs * . ?')
        scores = [0]
        for place, sign in enumerate(pattern):
            bits = {"*": [1], ".": [0], "?": [0, 1]}[sign]
            scores = [score | bit << place for score in scores for bit in bits]
        shown = dict.fromkeys(scores, _numbers(numbers, "patterns")) | shown
    if missing := set(range(1 << size)) - shown.keys():
        pattern = "".join(".*"[min(missing) >> place & 1] for place in range(size))
        raise InputError(f'"patterns" has no number for {pattern}')
    return shown


def _numbers(value: Any, key: str) -> Sequence[int]:
    numbers = value if isinstance(value, list | tuple) else [value]
    if not numbers or not all(type(number) is int and number in NUMBERS for number in numbers):
        cause = f"numbers from 0 to {NUMBERS[-1]}, or lists of them, not {brief(value)}"
        raise InputError(f'"{key}" gives {cause}')
    return numbers


def _forbidden(shape: CellShape, pattern: Any) -> Pattern:
    if not isinstance(pattern, Mapping) or pattern.keys() - {"mines", "safe", "overhang"}:
        raise InputError('"forbidden" lists objects with the keys "mines", "safe" and "overhang"')
    terms = [
        (read_step(step), weight)
        for key, weight in (("mines", 1), ("safe", -1))
        for step in _list(pattern.get(key, []), key)
    ]
    _check_different([step for step, _ in terms])
    if not 1 <= len(terms) <= MAX_PATTERN or type(pattern.get("overhang", False)) is not bool:
        cause = f'has patterns of 1 to {MAX_PATTERN} cells, whose "overhang" is true or false'
        raise InputError(f'"forbidden" {cause}')
    stencil = Stencil.of(lambda cell: [(shape.carried(step, cell), w) for step, w in terms])
    return Pattern(stencil, pattern.get("overhang", False))
