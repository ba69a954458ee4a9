"""Wires, checks and searches under rules besides the three tilings, and the build of a library."""

import json
import random
from dataclasses import replace

import pytest

import minewire
from minewire.core.deadline import Deadline
from minewire.core.rules.tiling import RULES
from minewire.gadgets.build import builder
from minewire.gadgets.build.assemble import assemble
from minewire.gadgets.build.needs import PRINCIPAL, Need
from minewire.gadgets.build.recipes import RECIPES
from minewire.gadgets.files.writer import gadget_text
from minewire.gadgets.gadget import Side
from minewire.gadgets.orient import orientations, plain_wire, symmetries
from minewire.gadgets.search.finder import GadgetFinder
from minewire.gadgets.search.request import state_goal

from helpers.positions import random_rule

SLANTED = minewire.make_tiling("square", [[0, 1], [0, -1], [1, 2], [-1, -2]])


@pytest.mark.parametrize(
    ("tiling", "turns", "picture"),
    [
        ("square-4", 8, ".... .... .*.* .x'.x .*.* ...."),
        ("knight", 8, ".... .... .... .*.* .x'.x .*.* .... ...."),
        ("cross", 8, ".... .... .... .*.* .*.* .x'.x .*.* .*.* .... ...."),
        ("tri-3", 2, ".... .... .x'.x *.*. ...."),
    ],
)
def test_the_wires_that_gadget_files_rely_on(tiling, turns, picture):
    rows = gadget_text(plain_wire(RULES[tiling], 1)).split("picture\n")[1].splitlines()
    assert [row.replace(" ", "") for row in rows] == picture.split()
    assert len(symmetries(RULES[tiling])) == turns


def test_every_wire_that_is_found_passes_the_check():
    rng, proved = random.Random(0), 0
    rules = [random_rule(rng) for _ in range(80)]
    for tiling in [SLANTED, *(rule for rule in rules if rule.degree <= 4)]:
        try:
            wires = [plain_wire(tiling, axis) for axis in (0, 1)]
        except minewire.InputError:
            continue
        assert all(minewire.check_gadget(wire).ok for wire in wires), tiling.stated
        proved += 1
    assert proved > 3


@pytest.mark.parametrize(("tiling", "cell"), [("square-4", (1, 2)), ("knight", (2, 2))])
def test_a_flag_in_a_thick_rim_is_a_fault(tiling, cell):
    end = minewire.search_gadget("12x12", [], ["x:E6"], kind="variable", tiling=tiling)
    states = end.states.copy()
    states[:, *cell] = True
    assert minewire.check_gadget(end).ok
    assert "on the rim" in minewire.check_gadget(replace(end, states=states)).faults[0]


def test_a_wire_without_its_flags_is_refuted():
    wire = plain_wire(RULES["square-4"], 1)
    report = minewire.check_gadget(replace(wire, states=wire.states & wire.covered))
    assert not report.promises["faithful"]


def test_search_and_check_take_a_rule_file(run, tmp_path):
    (rule := tmp_path / "rule.json").write_text(json.dumps(SLANTED.stated))
    file = tmp_path / "end.gadget"
    words = "--size", "14x12", "--kind", "variable", "--tiling", rule
    assert run("gadgets", "search", *words, "-o", file).status == 0
    assert file.read_text().startswith("minewire-gadget 2\n")
    assert minewire.read_gadget(file).tiling is SLANTED
    assert run("gadgets", "check", file).status == 0
    assert run("gadgets", "render", file, "-o", tmp_path / "end.svg").status == 0
    assert (tmp_path / "end.svg").read_text().count("#4c9be8") == 4


def test_a_rule_without_a_wire_says_so(run, tmp_path):
    rule = '{"cells": "square", "neighbours": [[0, 1], [0, -1]]}'
    ran = run("gadgets", "build", "--tiling", rule, "-o", tmp_path, "--json")
    assert (ran.status, ran.json["missing"]) == (3, ["wire"])
    ran = run("gadgets", "search", "--tiling", rule, "--size", "5x5", "--kind", "bend")
    assert (ran.status, "no wire" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("tiling", "name"),
    [("square-4", "bend"), ("square-4", "and"), ("square", "and"), ("square", "crossover")],
)
def test_no_lesson_rules_out_a_gadget_of_the_library(tiling, name):
    """After many refuted candidates, also for what a player cannot reach, it is still allowed."""
    gadget = minewire.catalogue(tiling)[name]
    size = f"{gadget.width}x{gadget.height}"
    ports = [[f"{p.name}:{p.side.name}" for p in gadget.ports if p.is_input == i] for i in (1, 0)]
    goal = state_goal(size, *ports, kind=name, tiling=tiling, one_click=gadget.one_click)
    # With its ports' places left open, only one of its turns would be allowed.
    wishes = [w._replace(offset=p.offset) for w, p in zip(goal.ports, gadget.ports, strict=True)]
    finder = GadgetFinder(replace(goal, ports=tuple(wishes)), Deadline())
    bits, used = finder.unknowns.bits, finder.unknowns.used
    rng, inner = random.Random(0), finder.unknowns.inner
    ours = [
        bit if gadget.states[row, *cell] else -bit
        for cell in inner
        for row, bit in enumerate(bits[cell])
    ]
    for cell in inner:
        finder.next([*rng.sample(ours, len(ours) // 2), used[cell]], 200)
    assert finder.sat.solve(ours)


def test_a_build_resumes_and_says_what_is_missing(run, tmp_path, monkeypatch):
    hunts, real = [], builder.hunt

    def hunt(tiling, need, *rest):
        found = real(tiling, need, *rest) if len(need.sides) < 3 else None
        hunts.extend([need.kind] * bool(found))
        return found

    monkeypatch.setattr(builder, "hunt", hunt)
    monkeypatch.setattr("minewire.gadgets.build.needs._detours", lambda tiling: [])
    words = "gadgets", "build", "--tiling", "tri-3", "-o", tmp_path, "--effort", "24", "--json"
    ran = run(*words)
    assert ran.status == 3
    assert {"and", "crossover"} <= set(ran.json["missing"])
    assert not {"variable", "bend SW"} & set(ran.json["missing"])
    before = {file.name: file.read_text() for file in tmp_path.glob("*.gadget")}
    (tmp_path / "bend.gadget").unlink()
    hunts.clear()
    assert run(*words).status == 3
    assert hunts == ["bend"]
    assert {file.name: file.read_text() for file in tmp_path.glob("*.gadget")} == before
    ran = run("gadgets", "build", "--tiling", "knight", "-o", tmp_path)
    assert (ran.status, "another rule" in ran.err) == (2, True)


def test_a_build_without_time_keeps_its_wire(tmp_path):
    report = minewire.build_library("knight", tmp_path, timeout=0)
    assert (list(report.gadgets), report.complete) == (["wire"], False)
    (tmp_path / "journal.json").write_text('{"format": "minewire-build", "version": 1}')
    with pytest.raises(minewire.InputError, match="no journal"):
        minewire.build_library("knight", tmp_path)


@pytest.mark.parametrize(
    ("kind", "number"), [(kind, n) for kind, some in RECIPES.items() for n in range(len(some))]
)
def test_every_recipe_gives_its_gadget(kind, number, monkeypatch):
    monkeypatch.setattr("minewire.gadgets.build.assemble._ENOUGH", 1)
    library = minewire.catalogue("square")
    names = "wire variable bend bend-2 bend-4 splitter splitter-5 inverter and xor tester-adder"
    stock = [g for n in [*names.split(), "adder-multiplier"] for g in orientations(library[n])]
    need = Need(kind, tuple(Side[side] for side in PRINCIPAL[kind]), True)
    gadget = assemble(need, RECIPES[kind][number], stock, Deadline())
    assert {port.side for port in gadget.ports} == set(need.sides)
    assert minewire.check_gadget(gadget).ok
