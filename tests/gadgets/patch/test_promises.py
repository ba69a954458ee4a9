"""The promises of a patch under variants of the game, against brute force."""

import random
from itertools import compress, product

import numpy as np
import pytest

from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.rule import Pattern, Rule
from minewire.core.rules.stencil import Stencil
from minewire.core.rules.tiling import SQUARE
from minewire.gadgets.patch.model import Patch, Signal
from minewire.gadgets.patch.promises import prove
from minewire.gadgets.patch.solver import PatchSolver
from minewire.verify.promises.table import PROMISES

DARK_TWICE = Stencil.of(
    lambda cell: [((i, j), 1 + (sum(cell) + i + j) % 2) for i, j in SQUARE.offsets(*cell)]
)
THREE_IN_A_ROW = Pattern(Stencil.of(lambda cell: [((0, j), 1) for j in range(3)]))
RULES = {
    "counting": SQUARE.rule,
    "multiple": Rule.of(DARK_TWICE),
    "liar": Rule.of(SQUARE.stencil, lambda number: [number - 1, number + 1]),
    "modulo": Rule.of(SQUARE.stencil, lambda number: range(number, 9, 3) if number < 3 else []),
    "triplet": Rule.of(SQUARE.stencil, forbidden=[THREE_IN_A_ROW]),
}


def random_patch(rule, rng):
    hidden = sorted(rng.sample(list(product(range(1, 4), repeat=2)), 6))
    mines = np.zeros((5, 5), np.bool_)
    for cell in hidden:
        mines[cell] = rng.random() < 0.5
    cells, share = rule.shown(rule.sight.scores(mines)), rng.random()
    flags = tuple(cell for cell in hidden[1:] if mines[cell] and rng.random() < 0.4)
    covered = tuple(cell for cell in hidden if cell not in flags)
    for cell in hidden:
        cells[cell] = FLAG if cell in flags else COVERED
    heeded = np.reshape([rng.random() < share for _ in cells.flat], cells.shape)
    ports = (Signal("x", covered[0]),)
    return Patch(rule, cells, heeded, covered, flags, ports=ports, inputs=ports)


def brute_force(patch):
    hidden, erased = patch.covered + patch.flags, []
    for bits in product((0, 1), repeat=len(hidden)):
        mines = np.zeros(patch.cells.shape, np.bool_)
        for cell in compress(hidden, bits):
            mines[cell] = True
        if not patch.rule.misfits(patch.cells, mines, patch.heeded).any():
            erased.append(mines)
    layouts = [mines for mines in erased if all(mines[cell] for cell in patch.flags)]
    scores = [patch.rule.sight.scores(mines) for mines in layouts]

    def is_silent(cell):
        safe = {s[cell] for s, mines in zip(scores, layouts, strict=True) if not mines[cell]}
        return any(safe <= allowed for allowed in patch.rule.allowed)

    return {
        "faithful": bool(layouts),
        "parsimonious": len({mines[patch.covered[0]] for mines in layouts}) == len(layouts),
        "balanced": len({mines.sum() for mines in layouts}) <= 1,
        "silent": all(map(is_silent, patch.covered)),
        "self-evident": len(erased) == len(layouts),
    }


@pytest.mark.parametrize("name", RULES)
def test_a_variant_needs_no_change_in_the_checker(name):
    rng, seen = random.Random(0), set()
    for _ in range(25):
        patch = random_patch(RULES[name], rng)
        solver = PatchSolver(patch)
        kept = prove(patch, solver, PROMISES, *solver.list_layouts()).kept
        assert kept == brute_force(patch)
        seen.update(kept.items())
    assert seen >= set(product(PROMISES[1:], (False, True)))
