import shutil
from dataclasses import replace

import pytest

import minewire
from minewire.core.errors import InputError, InputWarning
from minewire.core.rules.tiling import SQUARE, TILINGS
from minewire.gadgets.check.own_library import own_gadgets, stock_with
from minewire.gadgets.files.writer import gadget_text

from helpers.typed_in import AND, AND_FILE, checked

CIRCUIT = minewire.parse_formula("(a & b) ^ (b | c)")


def padded(gadget):
    """The gadget in a box with a period more of wire on every port: no library has it."""
    margin = 3 if gadget.tiling is SQUARE else 2
    covered, states = gadget.wired(margin)
    ports = tuple(port._replace(offset=port.offset + margin) for port in gadget.ports)
    return replace(gadget, ports=ports, covered=covered, states=states)


def folder_of(path, *gadgets):
    for index, gadget in enumerate(gadgets):
        minewire.write_gadget(gadget, path / f"mine-{index}.gadget")
    return path


@pytest.mark.parametrize("style", ["compact", "textbook"])
@pytest.mark.parametrize("tiling", ["square", "hex", "tri"])
def test_own_gadgets_take_the_place_of_the_librarys(tmp_path, tiling, style):
    own = [padded(g) for g in minewire.catalogue(tiling).values() if g.kind == "xor"]
    folder, options = folder_of(tmp_path, *own), {"style": style, "effort": 0}
    circuit = minewire.parse_formula("a ^ b")
    board = minewire.compile_circuit(circuit, tiling, {}, library=folder, **options)
    assert minewire.verify_board(board, circuit).ok
    plain = minewire.compile_circuit(circuit, tiling, {}, **options)
    mine, theirs = (next(g for g in b.gadgets if g.kind == "xor") for b in (board, plain))
    assert mine.height * mine.width > theirs.height * theirs.width


def test_a_converted_figure_replaces_only_what_does_its_job(tmp_path):
    folder = folder_of(tmp_path, minewire.convert_figure(checked(AND)))
    gates = stock_with(folder, SQUARE, False, replacing=True)
    names = {gadget.name for kind in ("and", "or") for gadget in gates[kind]}
    assert str(tmp_path / "mine-0.gadget") in names
    assert not names & {"and", "or"}
    board = minewire.compile_circuit(CIRCUIT, library=folder, effort=0)
    assert minewire.verify_board(board, CIRCUIT).ok


def test_own_gadgets_on_a_one_click_board(tmp_path):
    own = [g for g in minewire.catalogue().values() if g.kind == "and" and g.one_click]
    folder = folder_of(tmp_path, *own)
    board = minewire.compile_circuit(CIRCUIT, library=folder, one_click=True, effort=0)
    assert minewire.verify_board(board, CIRCUIT).promises["one-click"]


@pytest.mark.parametrize("tiling", ["hex", "tri"])
def test_a_gadget_that_breaks_a_promise_is_refused_though_it_says_so(tmp_path, tiling):
    folder = folder_of(
        tmp_path, replace(minewire.catalogue(tiling)["false-inverter"], kind="custom")
    )
    with pytest.raises(InputError, match=r"mine-0\.gadget.*not balanced"):
        minewire.compile_circuit(CIRCUIT, TILINGS[tiling], library=folder)


def test_a_wrong_picture_is_refused(tmp_path, run):
    text = gadget_text(minewire.convert_figure(checked(AND)))
    (tmp_path / "and.gadget").write_text(text.replace("p' q'", "q' p'"))
    ran = run("compile", "--formula", "a & b", "--library", tmp_path, "-o", tmp_path / "b.json")
    assert ran.status == 2
    assert "and.gadget" in ran.err
    assert not (tmp_path / "b.json").exists()


def test_what_has_no_job_is_left_out_with_a_warning(tmp_path):
    library = minewire.catalogue()
    folder = folder_of(tmp_path, library["tester-adder"], library["and"])
    with pytest.warns(InputWarning, match="mine-0.*left out"):
        stock_with(folder, SQUARE, False, replacing=True)


def test_the_folder_may_be_laid_out_as_the_library_is_and_hold_boards(tmp_path):
    (tmp_path / "hex").mkdir()
    folder_of(tmp_path / "hex", minewire.catalogue("hex")["and"])
    shutil.copy(AND_FILE.with_name("by_hand.gadget"), tmp_path)
    folder_of(tmp_path, minewire.catalogue()["or"])
    for tiling, file in (("hex", "hex/mine-0.gadget"), ("square", "mine-0.gadget")):
        assert [g.name for g in own_gadgets(tmp_path, TILINGS[tiling], False)] == [
            str(tmp_path / file)
        ]


def test_a_folder_without_a_gadget_for_the_tiling_is_refused(tmp_path):
    folder = folder_of(tmp_path, minewire.catalogue("hex")["and"])
    with pytest.raises(InputError, match="on square"):
        minewire.compile_circuit(CIRCUIT, library=folder)
    with pytest.raises(InputError, match="no folder"):
        minewire.compile_circuit(CIRCUIT, library=folder / "missing")
