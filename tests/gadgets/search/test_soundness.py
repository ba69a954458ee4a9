"""A lower bound is a proof: no rule, lesson or symmetry of the search may lose a gadget."""

import random
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

import minewire
from minewire.core.deadline import Deadline
from minewire.gadgets.check.checker import find_witnesses
from minewire.gadgets.gadget import Gadget, Side
from minewire.gadgets.lattice import around
from minewire.gadgets.orient import orient, symmetries
from minewire.gadgets.search.encoding import places
from minewire.gadgets.search.encoding.formula import Formula
from minewire.gadgets.search.finder import GadgetFinder
from minewire.gadgets.search.request import state_goal
from minewire.gadgets.wires import WIRES
from minewire.verify.promises.table import PROMISES

CHOICES = [("faithful", *more) for n in range(5) for more in combinations(PROMISES[1:], n)]


def pictures(goal):
    """Every filling of the box whose layouts fit its clues, with constant covered cells too."""
    ports = tuple(goal.places(wish)[0] for wish in goal.ports)
    tiling, rows, parts = goal.tiling, len(goal.relation), goal.tiling.parts
    shape = goal.height, goal.width * parts
    blank = np.zeros(shape, bool), np.zeros((rows, *shape), bool)
    empty = Gadget("", "", tiling, ports, goal.relation, *blank)
    clue, flag = (False, (0,) * rows), (False, (1,) * rows)
    marks = [clue, flag, *((True, bits) for bits in product((0, 1), repeat=rows))]
    cells = {}
    for (index, port), distance in product(enumerate(ports), (0, 1)):
        site = port.site(goal.height, goal.width)
        for cell, phase in WIRES[tiling].section(site, port.side.step, distance, parts):
            bits = tuple(row[index] ^ bool(phase) for row in empty.own_rows)
            cells[cell] = flag if phase is None else (True, bits)
    box = list(np.ndindex(shape))
    inner = [(r, c) for r, c in box if 0 < r < shape[0] - 1 and parts <= c < shape[1] - parts]
    due = [[] for _ in inner]
    for cell in box:
        near = [inner.index(p) for p in (cell, *around(tiling, cell)) if p in inner]
        due[max(near, default=0)].append(cell)

    def fits(cell):
        near = [cells.get(p, clue)[1] for p in around(tiling, cell)]
        return cells.get(cell, clue) != clue or len(set(map(sum, zip(*near, strict=True)))) == 1

    def fill(done):
        if done == len(inner):
            covered, states = (array.copy() for array in blank)
            for cell in box:
                covered[cell], states[:, *cell] = cells.get(cell, clue)
            yield replace(empty, covered=covered, states=states)
            return
        for cells[inner[done]] in marks:
            if all(map(fits, due[done])):
                yield from fill(done + 1)

    return fill(0)


def look(gadget):
    return (gadget.covered | gadget.states[0]).tobytes(), gadget.states.tobytes()


def hides_a_safe_cell(gadget):
    hidden = gadget.covered & ~gadget.states.any(axis=0)
    return bool(set(map(tuple, np.argwhere(hidden))) - {gadget.pair(p)[0] for p in gadget.ports})


def all_answers(goal):
    finder = GadgetFinder(goal, Deadline())
    while gadget := finder.next():
        finder.lessons.exclude(finder.sat.model())
        yield gadget


def compare_with_brute_force(goal):
    """How many gadgets each choice of promises has."""
    judged = [(gadget, set(find_witnesses(gadget))) for gadget in pictures(goal)]
    counts = []
    for promises in CHOICES:
        right = [gadget for gadget, broken in judged if broken.isdisjoint(promises)]
        plain = [g for g in right if "silent" not in promises or not hides_a_safe_cell(g)]
        found = list(all_answers(replace(goal, promises=promises)))
        assert set(map(look, found)) == set(map(look, plain)), promises
        assert bool(found) == bool(right)
        assert all(set(find_witnesses(gadget)).isdisjoint(promises) for gadget in found)
        counts.append(len(found))
    return counts


@pytest.mark.parametrize(
    ("tiling", "size", "inputs", "outputs", "table", "fewest", "most"),
    [
        ("square", "4x4", "x:W2", "y:S1", "00,11", 2, 12),
        ("square", "4x4", "x:W1", "y:S1", "01,10", 0, 0),
        ("square", "4x3", "x:W1", "", "1", 4, 9),
        ("hex", "4x4", "x:W2", "y:S1", "00,11", 3, 28),
        ("hex", "5x4", "x:W1", "y:E1", "01,10", 0, 27),
        ("hex", "4x4", "x:W1 z:N2", "", "00,01,10", 0, 0),
        ("tri", "3x5", "x:W2", "y:E2", "01,10", 0, 84),
    ],
)
def test_the_search_finds_just_what_brute_force_does(
    tiling, size, inputs, outputs, table, fewest, most
):
    goal = state_goal(size, inputs.split(), outputs.split(), table, tiling=tiling)
    counts = compare_with_brute_force(goal)
    assert (min(counts), max(counts)) == (fewest, most)


def pinned(finder, gadget):
    """The assumptions that leave the finder only this gadget."""
    unknowns, used = finder.unknowns, gadget.covered | gadget.states[0]
    assume = [options[port] for port, options in zip(gadget.ports, unknowns.places, strict=True)]
    for cell in unknowns.inner:
        literals = [unknowns.used[cell], *unknowns.bits[cell]]
        values = [used[cell], *gadget.states[:, *cell]]
        assume += [v if value else -v for v, value in zip(literals, values, strict=True)]
    return assume


def compare_with_the_checker(goal, samples):
    """Boxes that are too large for brute force: each choice judges what the others have found."""
    finders = [GadgetFinder(replace(goal, promises=choice), Deadline()) for choice in CHOICES]
    chance, pool = random.Random(0), []
    for finder, _ in product(finders, range(samples)):
        cells = chance.sample(finder.unknowns.inner, 5)
        hints = [chance.choice(finder.unknowns.bits[cell]) for cell in cells]
        pool += filter(None, [finder.next(hints, 500)])
    seen, parts = set(), goal.tiling.parts
    for gadget in pool:
        mined = np.zeros_like(gadget.covered)
        mined[1:-1, parts:-parts] = gadget.states.all(axis=0)[1:-1, parts:-parts]
        ways = gadget.covered & ~mined, gadget.covered | mined
        broken = [frozenset(find_witnesses(replace(gadget, covered=way))) for way in ways]
        seen.update(broken)
        for finder in finders:
            promises = finder.goal.promises
            if "silent" not in promises or not hides_a_safe_cell(gadget):
                right = any(names.isdisjoint(promises) for names in broken)
                assert bool(finder.next(pinned(finder, gadget))) == right, promises
    return seen


@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_every_choice_of_promises_agrees_with_the_checker(tiling):
    goal = state_goal("6x6", ["x:W2"], ["y:S3"], "00,11", tiling=tiling)
    assert frozenset().union(*compare_with_the_checker(goal, 3)) >= set(PROMISES[1:])


@pytest.mark.parametrize(
    ("tiling", "name"),
    [("square", "and"), ("square", "false-inverter"), ("hex", "crossover"), ("tri", "bend")],
)
def test_no_lesson_rules_out_a_right_gadget(tiling, name, monkeypatch):
    """Any flips may be taught, so teach many among the gadget's own cells."""
    monkeypatch.setattr(places, "_self_maps", lambda goal: ())
    gadget, chance = minewire.catalogue(tiling)[name], random.Random(1)
    sides = [[p.name for p in gadget.ports if p.is_input == way] for way in (True, False)]
    promises = [name for name in PROMISES if name not in gadget.breaks]
    size = f"{gadget.width}x{gadget.height}"
    goal = state_goal(size, *sides, gadget.relation, tiling=tiling, promises=promises)
    finder = GadgetFinder(replace(goal, relation=gadget.relation), Deadline())
    covered, states = gadget.wired(1)
    cells = [(r - 1, c - gadget.tiling.parts) for r, c in np.argwhere(covered | states[0]).tolist()]
    changes = [a.astype(int) - b for a, b in combinations(states, 2)]
    for change in changes:
        where = np.argwhere(change).tolist()
        finder.lessons.forbid({(r - 1, c - gadget.tiling.parts): change[r, c] for r, c in where})
    for _ in range(10):
        some = chance.sample(cells, chance.randint(2, 4))
        finder.lessons.forbid({cell: chance.choice((1, -1)) for cell in some})
    assert finder.sat.solve(pinned(finder, gadget))


def placements(goal):
    formula = Formula(Deadline())
    options, found = places.place_ports(goal, formula), set()
    while formula.sat.solve():
        true = formula.sat.model()
        ports = tuple(next(p for p, there in option.items() if there in true) for option in options)
        formula.add(-option[port] for port, option in zip(ports, options, strict=True))
        found.add(ports)
    return found


def signature(gadget):
    """Where the ports are and what their cells hold, whatever their names and order."""
    spots = [(port.side, port.offset) for port in gadget.ports]
    rows = frozenset(frozenset(zip(spots, row, strict=True)) for row in gadget.own_rows)
    return gadget.covered.shape, rows


def classes(goal, found):
    shape = goal.height, goal.width * goal.tiling.parts
    blank = np.zeros(shape, bool), np.zeros((len(goal.relation), *shape), bool)
    gadgets = (Gadget("", "", goal.tiling, ports, goal.relation, *blank) for ports in found)
    turns = symmetries(goal.tiling).values()
    return {frozenset(signature(orient(gadget, turn)) for turn in turns) for gadget in gadgets}


@pytest.mark.parametrize(
    ("tiling", "size", "inputs", "outputs", "kind"),
    [
        ("square", "4x4", "", "", "and"),
        ("square", "6x3", "", "", "crossover"),
        ("hex", "4x4", "", "", "xor"),
        ("hex", "5x4", "x:W z:E", "a", "or"),
        ("tri", "6x6", "", "", "splitter"),
    ],
)
def test_symmetry_keeps_one_of_all_equivalent_placements(
    tiling, size, inputs, outputs, kind, monkeypatch
):
    goal = state_goal(size, inputs.split(), outputs.split(), kind=kind, tiling=tiling)
    kept = placements(goal)
    monkeypatch.setattr(places, "_self_maps", lambda goal: ())
    every = placements(goal)
    assert kept < every
    assert classes(goal, kept) == classes(goal, every)
    if places.transposable(goal):
        turned = replace(goal, height=goal.width, width=goal.height)
        assert classes(turned, placements(turned)) == classes(goal, every)


def test_only_boxes_that_a_turn_exchanges_count_as_one():
    def transposable(inputs, outputs, table, tiling="square"):
        return places.transposable(state_goal(None, inputs, outputs, table, tiling=tiling))

    assert transposable(["x"], ["y"], "00,11")
    assert transposable(["x:W"], ["y:N"], "00,11", "tri")
    assert not transposable(["x:W"], ["y:S"], "00,11", "tri")
    assert not transposable(["x:W"], ["y:E"], "00,11")
    assert not transposable(["x:W"], ["y:N"], "00,01")
    assert not transposable(["x:W1"], ["y:N"], "00,11")


def test_open_sides_make_real_bends_and_crossovers(monkeypatch):
    monkeypatch.setattr(places, "_self_maps", lambda goal: ())
    bends = placements(state_goal("3x3", kind="bend"))
    assert len(bends) == 8
    assert all(x.side not in (y.side, y.side.opposite) for x, y in bends)
    crossovers = placements(state_goal("3x3", kind="crossover"))
    assert len(crossovers) == 8
    assert all(x.side.opposite == y.side for x, _, y, _ in crossovers)
    sideways = placements(state_goal("3x6", ["x:W1", "z:W4"], ["y:E", "w"], kind="crossover"))
    assert {(y.offset, w.offset) for _, _, y, w in sideways if w.side is Side.E} == {(4, 1)}
    assert all(w.side is not Side.S for *_, w in sideways)
