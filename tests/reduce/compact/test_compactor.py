import itertools
import os

import networkx as nx
import numpy as np
import pytest

import minewire
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import TILINGS
from minewire.formats.circuits.load import formula_circuit
from minewire.gadgets.lattice import lattice_sums
from minewire.play.replay import NEVER, play
from minewire.reduce import layout
from minewire.reduce.compact import compactor
from minewire.reduce.compact import engine as engines
from minewire.reduce.compact.compactor import CompactLayout
from minewire.reduce.compact.engine import Engine
from minewire.reduce.compact.library.cell_library import CellLibrary, cell_library_for
from minewire.reduce.compact.library.records import LibraryRecords
from minewire.reduce.compact.spacing import LEAST_GAP, Spacer
from minewire.reduce.compact.step1_plan import choose_windows
from minewire.reduce.compact.step2_draft import draft
from minewire.reduce.compact.step6_assemble import assemble, pieces, stamp_assembly
from minewire.reduce.frame import ANY_FRAME
from minewire.reduce.layout import seeded
from minewire.reduce.stamp import needed

from helpers.awkward import random_circuit
from helpers.passes import SQUARE, board_of, geometry_of, netlist_of, nobody, plan_of, routed

LIBRARIES = [("square", False), ("hex", False), ("tri", False), ("square", True)]


def test_a_library_without_a_gate_is_named():
    task = layout.Task(
        netlist_of(formula_circuit("a ^ b")),
        CellLibrary(SQUARE.tiling, {**SQUARE.stock, "xor": ()}, False),
    )
    with pytest.raises(minewire.InputError, match="the square library has no xor"):
        layout.lay_out(task, 0, 0, nobody)


@pytest.mark.parametrize(("tiling", "one_click"), LIBRARIES)
@pytest.mark.parametrize("seed", range(2))
def test_gadgets_share_only_clues_that_see_nothing_but_flags(tiling, one_click, seed):
    library, netlist = (
        cell_library_for(TILINGS[tiling], one_click),
        netlist_of(random_circuit(seed, 8, 60)),
    )
    plan, snapshot, _ = geometry_of(netlist, routed(netlist, library), library, seed)
    placed, parts = list(pieces(plan, snapshot, library)), library.tiling.parts
    corner = np.min([(piece.row, piece.column) for piece in placed], axis=0) - 2
    size = np.max([np.add((p.row, p.column), p.size) for p in placed], axis=0) - corner + 2
    cover, cores = np.zeros((2, *size * (1, parts)), np.uint8)
    for piece in placed:
        gadget, repeats = piece.gadget, (piece.down, piece.across)
        sees = lattice_sums(library.tiling, gadget.covered.view(np.uint8)) > 0
        row, column = (np.array([piece.row, piece.column]) - corner) * (1, parts)
        box = np.s_[row : row + piece.size[0], column : column + piece.size[1] * parts]
        cover[box] += np.tile(needed(gadget), repeats)
        cores[box] += np.tile(needed(gadget) & (sees | gadget.covered | gadget.flags), repeats)
    assert cover[cores > 0].max() == 1
    assert (cover.max() == 1) == one_click
    assert len(placed) > plan.nodes > len(netlist.parts)


@pytest.mark.parametrize("tiling", TILINGS)
def test_seams_keep_a_floor_right(tiling):
    circuit, library = random_circuit(3, 6, 30), cell_library_for(TILINGS[tiling], False)
    netlist = netlist_of(circuit)
    plan, snapshot, size = geometry_of(netlist, routed(netlist, library), library)
    engine = Engine(plan, LibraryRecords(library), seeded(0))
    engine.load(snapshot)
    assert engine.open_seams(0) == 0, "without a fault there is nothing to relieve"
    for axis in 0, 1, 0, 1:
        assert engine._carve(axis, True, 1 << 20) == 1
    grown = engine.snapshot()
    assert engine.count_violations() == 0
    assert engine.size[0] + engine.size[1] >= size[0] + size[1]
    engine.close_seams(0, 0)
    for each in grown, engine.snapshot():
        board = stamp_assembly(
            assemble(CompactLayout(plan, each, engine.size), library), library, {}, ANY_FRAME
        )
        assert minewire.verify_board(board, circuit).ok


def test_a_draft_is_all_violations_and_a_pushed_wall_makes_one():
    netlist = netlist_of(random_circuit(3, 6, 30))
    plan, snapshot, (height, width) = geometry_of(netlist, routed(netlist, SQUARE))
    engine = Engine(plan, LibraryRecords(SQUARE), seeded(0))
    engine.load(draft(plan, SQUARE, 20))
    assert engine.count_violations() == len(plan.tiles)
    engine.load(snapshot)
    assert engine.count_violations() == 0
    engine.push_wall(1)
    assert (engine.size, engine.count_violations() > 0) == ((height, width - 1), True)


def test_a_floor_that_cannot_be_mended_is_drafted_again_with_more_room(monkeypatch):
    circuit, answers = random_circuit(1, 6, 25), itertools.count()
    netlist, legalise = netlist_of(circuit), compactor.legalise
    monkeypatch.setattr(
        compactor, "legalise", lambda *given: next(answers) > 1 and legalise(*given)
    )
    assert minewire.verify_board(board_of(netlist, routed(netlist, SQUARE)), circuit).ok
    monkeypatch.setattr(compactor, "legalise", lambda *_: False)
    with pytest.raises(minewire.InputError, match="cannot be joined"):
        board_of(netlist, routed(netlist, SQUARE))


def test_windows_join_the_faces_by_a_tree():
    netlist = netlist_of(random_circuit(5, 6, 40))
    plan = plan_of(netlist, routed(netlist, SQUARE))
    graph = nx.Graph(
        (a, b) for a, around in enumerate(plan.links.tolist()) for b in around if b >= 0
    )
    cycles = len(graph.edges) - len(graph) + nx.number_connected_components(graph)
    windows = np.argwhere(choose_windows(plan))
    assert len(windows) == 2 * cycles > 0
    graph.remove_edges_from((node, plan.links[node, side]) for node, side in windows)
    assert nx.is_forest(graph)


@pytest.mark.parametrize("seed", range(4))
def test_a_player_gets_everywhere(seed):
    library, netlist = (
        cell_library_for(SQUARE.tiling, True),
        netlist_of(random_circuit(seed, 8, 40)),
    )
    board = board_of(netlist, routed(netlist, library), library)
    rounds = play(board.tiling, board.cells, [board.start])
    assert ((rounds == NEVER) == (board.cells == COVERED)).all()


@pytest.mark.parametrize("one_click", [False, True])
def test_bands_give_one_right_board_on_any_number_of_cores(monkeypatch, one_click):
    graph, cuts, boards = random_circuit(3, 8, 60), [], []
    find_cuts = Engine._cuts
    monkeypatch.setattr(engines, "_HEIGHT_FOR_TWO_BANDS", 30)
    monkeypatch.setattr(Engine, "_cuts", lambda *a: cuts.append(found := find_cuts(*a)) or found)
    for cores in 1, 2, 4:
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        boards.append(minewire.compile_circuit(graph, require={}, one_click=one_click, effort=0.02))
    assert max(map(len, cuts)) >= 3
    assert boards[0].rows == boards[1].rows == boards[2].rows
    assert minewire.verify_board(boards[0], graph).ok


@pytest.mark.parametrize("tiling", ["square", "hex", "knight"])
def test_spacing_keeps_wires_straight_and_gives_crowded_nodes_room(tiling):
    library = cell_library_for(minewire.find_tiling(tiling), False)
    netlist = netlist_of(random_circuit(2, 8, 80))
    plan = plan_of(netlist, routed(netlist, library))
    radii, reaches = np.full(len(plan.tiles), 3.0), np.zeros(len(plan.tiles), np.int64)
    places = Spacer(plan, library, radii, reaches).spaced(5 * plan.tiles)
    nodes, sides = np.nonzero(plan.links >= 0)
    before, after = (each[plan.links[nodes, sides]] - each[nodes] for each in (plan.tiles, places))
    assert (np.sign(before) == np.sign(after)).all()
    assert np.abs(after).sum(axis=1)[np.abs(before).sum(axis=1) == 1].mean() > 5.5
    gaps = np.abs(places[:, None] - places).max(axis=2)
    assert gaps[~np.eye(len(places), dtype=bool)].min() >= LEAST_GAP


def test_a_wire_of_a_thousand_sites_is_found():
    netlist = netlist_of(minewire.parse_formula("a"))
    plan = plan_of(netlist, routed(netlist, SQUARE))
    engine = Engine(plan, LibraryRecords(SQUARE), seeded(0))
    engine.load(draft(plan, SQUARE, 1000))
    engine.set_prices(1, 3)
    for _ in range(20):
        engine.count_violations(3)
        engine.improve(20_000, 100, 1, nobody, 0)
    assert engine.count_violations() == 0
