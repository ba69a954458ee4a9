"""The promise `peeks` on gadgets that must fail it, and the search for a peek."""

from dataclasses import replace

import pytest

from minewire import InputError, catalogue, check_gadget, search_gadget
from minewire.core.rules.tiling import TILINGS
from minewire.gadgets.check.checker import find_witnesses


def reason(gadget):
    return find_witnesses(gadget)["peeks"].reason


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_peek_is_not_silent_and_has_a_direction(tiling):
    peek = catalogue(tiling)["peek"]
    assert check_gadget(peek).promises["peeks"]
    assert list(find_witnesses(replace(peek, kind="custom"))) == ["silent"]
    swapped = replace(peek, ports=peek.ports[::-1], relation=tuple(r[::-1] for r in peek.relation))
    assert reason(swapped) == "no cell is safe just when s=0, and shows g"


def test_no_cell_besides_the_guards_may_tell():
    peek = catalogue("square")["peek"]
    covered, states = peek.covered.copy(), peek.states.copy()
    covered[4, 4], states[:, 4, 4] = True, False
    noisy = replace(peek, covered=covered, states=states)
    assert list(find_witnesses(noisy)) == ["peeks"]
    assert reason(noisy).startswith("the cell [4, 4] shows")


def test_other_gadgets_are_no_peeks():
    assert "a peek has two ports" in reason(replace(catalogue("hex")["and"], kind="peek"))
    assert "no cell is safe" in reason(replace(catalogue("hex")["bend"], kind="peek"))


def test_the_search_finds_a_peek_and_knows_where_there_is_none():
    found = search_gadget("6x6", ["g:W", "s:N"], kind="peek", tiling="hex")
    assert check_gadget(found).ok
    assert search_gadget("4x4", kind="peek", tiling="hex") is None
    with pytest.raises(InputError, match="needs the promises parsimonious and peeks"):
        search_gadget("6x6", kind="peek", promises="faithful,peeks")
    with pytest.raises(InputError, match="does not make the promise peeks"):
        search_gadget("6x6", kind="bend", promises="faithful,peeks")
