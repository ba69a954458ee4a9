"""Each stated limit refuses. Where reaching one would take long, the test lowers it."""

import gzip
import json
import os
import subprocess
import sys

import pytest

from minewire import InputError, read_board, read_layout
from minewire.formats import boards as board
from minewire.formats import limits, text
from minewire.formats.circuits import netlist
from minewire.formats.circuits.graphs import xml_document

MODULE = "module m(input a, output y);\n{}\nendmodule"


def test_a_small_file_that_decompresses_past_the_limit(refused):
    bomb = gzip.compress(b" " * (1 << 20)) * ((limits.MAX_CIRCUIT_BYTES >> 20) + 1)
    refused("bench.gz", bomb, None, "decompressed file is larger than the limit of 64 MiB")


@pytest.mark.parametrize(
    ("extension", "content", "line", "cause"),
    [
        ("cnf", "p cnf 4000000000 1\n1 0", 1, "1,000,000 gates"),
        ("aag", "aag 4000000000 0 0 0 4000000000", 1, "1,000,000 gates"),
        ("aig", "aig 4000000000 4000000000 0 0 0\n", 1, "1,000,000 gates"),
        ("v", MODULE.format("wire [1000000000:0] w;"), 2, "65,536 bits"),
        ("v", MODULE.format("assign y = 1000000000'b0;"), 2, "65,536 bits"),
        ("v", MODULE.format("assign y = {60000{{60000{a}}}};"), 2, "65,536 bits"),
        ("v", MODULE.format(f"assign y = {'(' * 100_001}"), 2, "100,000 levels"),
        ("v", MODULE.format(f"wire {'w' * 1025};"), 2, "1,024 characters"),
        ("bench", "#\n" * 5_000_001, None, "5,000,000 lines"),
        ("formula", "(" * 100_001, 1, "100,000 levels"),
        ("graphml", "<graphml>" + "<a>" * 100_001, 1, "100,000 levels"),
        ("json", '{"nodes": ' + "[" * 100_001, None, "nested too deeply"),
        ("json", '{"nodes": ' + "9" * 5000, None, "4,000 digits"),
        ("bench", f"y = LUT 0x1 ({'a, ' * 16}a)", 1, "16 inputs"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_sizes_that_a_short_file_announces(refused, extension, content, line, cause):
    refused(extension, content, line, cause)


def test_a_hierarchy_that_doubles_at_every_level(refused):
    blif = "".join(f".model m{n}\n.subckt m{n + 1}\n.subckt m{n + 1}\n" for n in range(60))
    refused("blif", f"{blif}.model m60", 126, "1,000,000 gates")
    verilog = "".join(f"module m{n}; m{n + 1} a(), b(); endmodule\n" for n in range(60))
    refused("v", f"{verilog}module m60; endmodule", 42, "1,000,000 gates")


def test_gates_and_connections_are_counted_as_they_come(refused, read, monkeypatch):
    monkeypatch.setattr(netlist, "MAX_GATES", 20)
    monkeypatch.setattr(netlist, "MAX_CONNECTIONS", 30)
    lines = ["INPUT(n0)", *(f"n{i + 1} = NOT(n{i})" for i in range(20))]
    assert len(read("bench", "\n".join(lines[:-1])).nodes) == 20
    refused("bench", "\n".join(lines), 21, "limit of 20 gates")
    wide = [f"n{i} = AND({'a, ' * 15}a)" for i in range(2)]
    refused("bench", "\n".join(wide), 2, "limit of 30 connections")


def test_text_beyond_ascii_has_half_the_room(refused, monkeypatch):
    monkeypatch.setattr(text, "MAX_FILE_BYTES", 2 << 20)
    refused("json", "é" * 600_000, None, "1 MiB for text that is not plain ASCII", read_board)


def test_cells_and_mines(refused, monkeypatch):
    monkeypatch.setattr(board, "MAX_CELLS", 3)
    monkeypatch.setattr(board, "MAX_LAYOUT_MINES", 1)
    content = {"format": "minewire-board", "version": 1, "tiling": "hex", "rows": ["00", "00"]}
    refused("json", json.dumps(content), 1, "limit of 3 cells", read_board)
    content = {"format": "minewire-layout", "version": 1, "mines": [[0, 0], [0, 1]]}
    refused("json", json.dumps(content), None, "limit of 1 mines", read_layout)


@pytest.mark.parametrize(
    ("extension", "gate"),
    [
        ("bench", "y{} = NOT(a)"),
        ("blif", ".names a y{}"),
        ("v", "not (y{}, a);"),
        ("v", "assign y{} = a;"),
        ("formula", "a{} &"),
    ],
)
def test_reading_stops_at_the_limit(read, monkeypatch, extension, gate):
    monkeypatch.setattr(netlist, "MAX_GATES", 20)
    monkeypatch.setattr(netlist, "MAX_CONNECTIONS", 80)
    gates = "\n".join(map(gate.format, range(100)))
    with pytest.raises(InputError, match=r"limit of (20 gates|80 connections)") as caught:
        read(extension, MODULE.format(gates) if extension == "v" else gates)
    assert caught.value.line <= 22


@pytest.mark.parametrize(
    ("extension", "gate", "comment", "whole"),
    [
        ("bench", "y = NOT(a)", "# {}", "OUTPUT(a)\nINPUT(a)\n{}"),
        ("blif", ".names a y", "# {}", ".inputs a\n.outputs a\n{}"),
        ("v", "not (y, a);", "// {}", MODULE.format("buf (y, a);\n{}")),
        ("v", "assign y = a;", "/* {} */", MODULE.format("buf (y, a);\n{}")),
        ("formula", "& a", "// {}", "a\n{}"),
    ],
)
def test_too_many_gates_are_seen_before_parsing_but_not_in_comments(
    read, monkeypatch, extension, gate, comment, whole
):
    monkeypatch.setattr(netlist, "MAX_GATES", 20)
    assert read(extension, whole.format(f"{comment.format(gate)}\n" * 30)).outputs
    with pytest.raises(InputError, match="limit of 20 gates"):
        read(extension, "@ no parser gets past this\n" + f"{gate}\n" * 30)


def test_json_values_are_counted_before_parsing(refused):
    refused("json", "[]," * 3_000_001, None, "12,000,000 JSON values")


def test_xml_that_says_nothing_counts_too(refused, monkeypatch):
    monkeypatch.setattr(xml_document, "MAX_XML_ITEMS", 20)
    refused("graphml", "<graphml>" + '\n<a b=""/>' * 30, 11, "20 elements and attributes")


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap holds on Linux only")
def test_a_file_that_exhausts_the_memory_is_bad_input(save):
    path = save("board.json", '{"rows": [' + "[]," * 20_000_000 + "[]]}")
    script = """
import resource, sys
from minewire.cli import main
resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
sys.exit(main(sys.argv[1:]))
"""
    done = subprocess.run(
        [sys.executable, "-c", script, "export", path, "-o", path.with_suffix(".txt")],
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        check=False,
    )
    assert done.returncode == 2
    assert done.stderr == f"minewire: {path}: the file is too large for the memory at hand\n"
