"""Files that the release wrote open whole, and the gadgets that they may name are kept."""

import gzip
import json
from pathlib import Path

import pytest

import minewire
from minewire.core.board import Placed
from minewire.core.rules.cells import COVERED, FLAG

HERE = Path(__file__).parent
PROMISES = ["faithful", "parsimonious", "balanced", "silent", "self-evident"]
#: Each compiled board's tiling and requirement.
COMPILED = {
    "square.board.json": ("square", {}),
    "hex.board.json": ("hex", {}),
    "tri.board.json.gz": ("tri", {}),
    "one-click.board.json": ("square", {}),
    "required.board.json": ("square", {"sum": 1}),
    "textbook.board.json.gz": ("square", {}),
    "knight.board.json": ("knight", {}),
    "tri-3.board.json.gz": ("tri-3", {}),
}


def content(path):
    data = path.read_bytes()
    return json.loads(gzip.decompress(data) if path.suffix == ".gz" else data)


@pytest.mark.parametrize("copy", ["copy.json", "copy.json.gz"])
@pytest.mark.parametrize("name", [*COMPILED, "position.board.json"])
def test_a_board_opens_whole(tmp_path, name, copy):
    board, stored = minewire.read_board(HERE / name), content(HERE / name)
    assert board.rows == stored["rows"]
    assert [list(placed) for placed in board.gadgets] == stored["gadgets"]
    board.save(tmp_path / copy)
    assert content(tmp_path / copy) == stored


@pytest.mark.parametrize("name", COMPILED)
def test_a_board_keeps_its_promises(name):
    board = minewire.read_board(HERE / name)
    assert (board.tiling.name, board.require) == COMPILED[name]
    report = minewire.verify_board(board, minewire.read_circuit(HERE / "half_adder.bench"))
    promised = [*PROMISES, "one-click"] if name.startswith("one-click") else PROMISES
    assert report.promises == dict.fromkeys(promised, True)


@pytest.mark.parametrize("problem", ["inference", "solvability", "best-move", "best-play"])
def test_a_board_for_another_problem_opens_whole(tmp_path, problem):
    file = HERE / "certificates" / f"{problem}.json"
    minewire.read_board(file).save(tmp_path / "copy.json")
    assert content(tmp_path / "copy.json") == content(file)


def test_a_rule_file_opens_whole():
    tiling = minewire.read_tiling(HERE / "slanted.rule.json")
    assert tiling is minewire.make_tiling("square", [(0, 1), (0, -1), (1, 2), (-1, -2)])


def test_every_key_of_a_board():
    board = minewire.read_board(HERE / "position.board.json")
    assert (board.tiling.name, board.rows, board.mines) == ("square", ["*101?", "1101?"], 2)
    assert list(board.inputs.items()) == [("z", (0, 4)), ("a", (0, 4))]
    assert list(board.outputs.items()) == [("é[0]", (1, 4)), ("one", (0, 0))]
    assert (board.require, board.start) == ({"one": 1}, (0, 2))
    assert list(board.gadgets) == [Placed("wire", 0, 3, 2, 2, "z")]
    assert board.extra == {"author": {"note": "an unknown key", "list": [1, 2.5, None]}}


@pytest.mark.parametrize("name", ["square.layout.json", "tri.layout.json.gz"])
def test_a_layout_opens_whole_and_solves_its_board(run, name):
    layout, board = minewire.read_layout(HERE / name), HERE / name.replace("layout", "board")
    assert [list(cell) for cell in layout] == content(HERE / name)["mines"]
    assert layout == minewire.assign(minewire.read_board(board), {"a": 1, "b": 0})
    assert run("verify", board, HERE / "half_adder.bench", "--solution", HERE / name).status == 0


def test_a_picture_opens_whole_and_passes():
    gadget = minewire.read_gadget(HERE / "picture.gadget")
    assert (gadget.name, gadget.kind, gadget.about) == ("turn", "bend", "Turns a wire downward.")
    assert gadget.cells.tolist() == [
        [1, 1, 1, 0],
        [2, FLAG, 2, 1],
        [COVERED, 3, FLAG, 1],
        [2, COVERED, 2, 1],
    ]
    report = minewire.check_gadget(gadget)
    assert report.ok
    assert report.promises["one-click"]


def test_a_composition_of_library_gadgets_opens_whole_and_passes():
    gadget = minewire.read_gadget(HERE / "composition.gadget")
    assert outline(gadget) == "22x24 in:x:W7 in:z:N7 out:y:E7 out:w:S12 0000,0101,1010,1111"
    assert minewire.check_gadget(gadget).ok


def outline(gadget):
    ports = [
        f"{'in' if p.is_input else 'out'}:{p.name}:{p.side.name}{p.offset}" for p in gadget.ports
    ]
    rows = sorted("".join(map(str, row)) for row in gadget.relation)
    return " ".join([f"{gadget.width}x{gadget.height}", *ports, ",".join(rows)])


@pytest.mark.parametrize("tiling", ["square", "hex", "tri", "square-4", "knight", "cross", "tri-3"])
def test_every_library_gadget_keeps_its_box_ports_and_relation(tiling):
    lines = [line.split(" ", 2) for line in (HERE / "gadgets.txt").read_text().splitlines()]
    released = {name: rest for its_tiling, name, rest in lines if its_tiling == tiling}
    assert len(released) > (40 if tiling in ("square", "hex", "tri") else 25)
    library = minewire.catalogue(tiling)
    assert {name: outline(library[name]) for name in released if name in library} == released
