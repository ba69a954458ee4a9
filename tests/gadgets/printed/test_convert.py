import re

import pytest

import minewire
from minewire.core.errors import InputError, InputWarning
from minewire.core.rules.tiling import HEX, TILINGS
from minewire.gadgets.files.writer import gadget_text
from minewire.gadgets.printed.printer import figure_text

from helpers.typed_in import AND, AND_ROWS, checked, retyped, typed, words


def test_the_printed_and_becomes_a_gadget_with_a_rim(tmp_path):
    minewire.write_gadget(minewire.convert_figure(checked(AND)), tmp_path / "and.gadget")
    gadget = minewire.read_gadget(tmp_path / "and.gadget")
    assert (gadget.kind, gadget.relation, gadget.width, gadget.height) == ("and", AND_ROWS, 7, 6)
    assert minewire.check_gadget(gadget).ok


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("name", ["wire", "variable", "force-0", "bend", "inverter", "xor"])
def test_a_printed_gadget_comes_back(tiling, name):
    gadget = minewire.catalogue(tiling)[name]
    again = minewire.convert_figure(checked(figure_text(gadget)))
    assert (again.kind, set(again.relation)) == (name, set(gadget.relation))
    assert again.covered.size <= gadget.covered.size
    assert minewire.check_gadget(again).ok


def test_a_wire_that_is_cut_short_is_drawn_on():
    short = typed(row[5:12] for row in words(AND)[5:])
    short, whole = (minewire.convert_figure(checked(text)) for text in (short, AND))
    assert gadget_text(short) == gadget_text(whole)


def test_letters_on_the_other_cell_of_a_pair_negate_the_port():
    swapped = re.sub("x'|x ", lambda x: "x " if x[0] == "x'" else "x'", AND)
    with pytest.warns(InputWarning, match="negation of the figure's x"):
        gadget = minewire.convert_figure(checked(swapped))
    assert set(gadget.relation) == set(AND_ROWS)


def test_a_mirrored_figure_is_turned_onto_the_axes():
    rows = words(figure_text(minewire.catalogue(HEX)["and"], claims=False))
    text = "".join("  " * (len(rows) - r) + typed([row[::-1]], 4) for r, row in enumerate(rows))
    gadget = minewire.convert_figure(checked(text))
    assert (gadget.tiling, set(gadget.relation)) == (HEX, set(AND_ROWS))
    assert minewire.check_gadget(gadget).ok


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (retyped(AND, (3, 7), "2"), "only a figure that passes"),
        ("1 1 1 1 1\n? ? 1 ? ?\n1 1 1 1 1\n" * 2, "give its --in"),
        ("0 0 0 0 0\n0 1 1 1 0\n0 1 ? 1 0\n0 1 1 1 0\n0 0 0 0 0", "no wire"),
        (
            typed([[*"3" * 5], [*"*" * 5], ["x", "7", "x'", "7", "x"], [*"*" * 5], [*"3" * 5]]),
            "standard",
        ),
    ],
)
def test_what_cannot_be_converted(text, cause):
    with pytest.raises(InputError, match=cause):
        minewire.convert_figure(checked(text, "square", promises="faithful"))
