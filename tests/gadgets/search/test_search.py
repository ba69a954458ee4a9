import pytest
from pysat.solvers import Glucose4

import minewire
from minewire.core.deadline import Deadline
from minewire.gadgets.search.finder import GadgetFinder
from minewire.gadgets.search.request import state_goal
from minewire.verify.promises.table import PROMISES


def test_the_search_finds_a_hex_crossover():
    found = minewire.search_gadget(
        "7x7",
        ["x:W", "z:N"],
        ["y:E", "w:S"],
        kind="crossover",
        tiling="hex",
        symmetric=["half-turn"],
    )
    assert minewire.check_gadget(found).ok


def test_the_search_can_ask_for_one_click():
    found = minewire.search_gadget("7x6", ["x:W"], ["y:E"], kind="phase-shifter", one_click=True)
    assert minewire.check_gadget(found).promises["one-click"]


def test_a_table_that_is_no_function_is_declared_to_break_parsimony():
    found = minewire.search_gadget("6x5", ["x:W"], ["y:E"], "00,01,10,11")
    assert found.breaks == {"parsimonious"}
    assert minewire.check_gadget(found).ok


@pytest.mark.parametrize(
    ("dropped", "tiling", "size", "table"),
    [
        ("balanced", "square", "5x5", "00,11"),
        ("silent", "tri", "6x4", "01,10,11"),
        ("self-evident", "tri", "6x4", "01,10,11"),
    ],
)
def test_dropping_a_promise_widens_the_search(dropped, tiling, size, table):
    request = size, ["x:N", "z:S"], [], table
    assert minewire.search_gadget(*request, tiling=tiling) is None
    promises = [name for name in PROMISES if name != dropped]
    found = minewire.search_gadget(*request, tiling=tiling, promises=promises)
    assert found.breaks == {dropped}
    assert minewire.check_gadget(found).ok


def test_spent_effort_is_undecided():
    with pytest.raises(minewire.UndecidedError, match="effort"):
        minewire.search_gadget("7x6", kind="and", effort=1)


def test_excluding_a_candidate_keeps_its_port_elsewhere():
    """The cell of this port is never a mine, so the box's bits do not tell where it is."""
    finder = GadgetFinder(state_goal("2x5", ["x:W"], kind="force-1", tiling="hex"), Deadline())
    offsets = set()
    while gadget := finder.next():
        offsets.add(gadget.ports[0].offset)
        finder.lessons.exclude(finder.sat.model())
    assert offsets == {1, 2, 3}


def test_the_clauses_of_an_empty_box_are_unsatisfiable_alone():
    finder = GadgetFinder(state_goal("5x5", kind="inverter", one_click=True), Deadline())
    assert finder.run() is None
    with Glucose4(bootstrap_with=finder.sat.clauses) as other:
        assert not other.solve()
