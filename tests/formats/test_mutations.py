"""Damaged files of every format give a result or a clear error, and nothing else."""

import gzip
import re
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minewire import InputError, read_board, read_layout
from minewire.formats.circuits.load import as_circuit, load_circuit, to_graph
from minewire.formats.circuits.verilog import reader as verilog
from minewire.formats.circuits.yosys import netlists

from helpers.format_samples import BINARY_AIGER, BOARD_FILE, LAYOUT_FILE, SAMPLES, TABLE, table

pytestmark = pytest.mark.filterwarnings("ignore::minewire.InputWarning")

FILES = {f"circuit.{extension}": text.encode() for extension, text in SAMPLES.items()} | {
    "circuit.aig": BINARY_AIGER,
    "circuit.bench.gz": gzip.compress(SAMPLES["bench"].encode(), mtime=0),
    "circuit.txt": SAMPLES["blif"].encode("utf-16"),
    "board": BOARD_FILE.read_bytes(),
    "layout": LAYOUT_FILE.read_bytes(),
}
SPLINTERS = (
    b"""0 -1 99999999999999999999 1e999 null true [] {} "" [[ ( ) \\ ' " \xff \xc2\xb2""".split()
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with (
        mock.patch.object(verilog, "has_yosys", return_value=False),
        mock.patch.object(netlists, "has_yosys", return_value=False),
    ):
        yield tmp_path_factory.mktemp("mutations")


def attempt(folder, name, content):
    """What the reader makes of the content, or None after a proper refusal."""
    path = folder / name
    path.write_bytes(content)
    reader = {"board": read_board, "layout": read_layout}.get(name, load_circuit)
    try:
        return reader(path)
    except InputError as error:
        refusal = error
    assert refusal.file == str(path)
    assert refusal.cause
    assert refusal.line is None or refusal.line >= 1
    return None


@st.composite
def mutants(draw, content):
    pieces = re.findall(rb"\w+|.", content, re.DOTALL)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(pieces)))
        piece = st.sampled_from(sorted({*pieces, *SPLINTERS})) | st.binary(max_size=2)
        pieces[start : start + draw(st.integers(0, 3))] = draw(st.lists(piece, max_size=2))
    return b"".join(pieces)


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=100)
@given(data=st.data())
def test_mutations(folder, name, data):
    result = attempt(folder, name, data.draw(mutants(FILES[name])))
    if result is not None and name.startswith("circuit"):
        again = as_circuit(to_graph(result))
        assert (list(again.inputs), list(again.outputs)) == (
            list(result.inputs),
            list(result.outputs),
        )


@pytest.mark.parametrize("name", FILES)
def test_every_truncation(folder, name):
    results = [attempt(folder, name, FILES[name][:size]) for size in range(len(FILES[name]) + 1)]
    assert results[0] is None
    assert results[-1] is not None
    # These formats show where they end, so a part of a file is never taken for another circuit.
    if name.endswith((".aig", ".cnf", ".bristol", ".v", ".json", ".graphml", ".gz")):
        assert all(table(result) == TABLE for result in results if result is not None)
