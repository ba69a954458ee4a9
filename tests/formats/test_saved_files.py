"""Files as people save them read the same as clean ones."""

import gzip
import io
import re
import sys

import pytest

from minewire import InputError
from minewire.formats.circuits.load import load_circuit
from minewire.formats.text import numbered_lines

from helpers.format_samples import BINARY_AIGER, SAMPLES, TABLE, table

WAYS = {
    "clean": str.encode,
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "blank-lines": lambda text: f"\n{text}".replace("\n", " \n\n  ").encode(),
    "no-final-newline": lambda text: text.rstrip().encode(),
    "ctrl-z": lambda text: f"{text}\x1a".encode(),
    "latin-1-comment": lambda text: text.replace("sample", "Müller ©").encode("latin-1"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("extension", SAMPLES)
def test_by_extension_and_by_content(read, extension, way):
    clean = read(extension, SAMPLES[extension])
    assert table(clean) == TABLE
    saved = WAYS[way](SAMPLES[extension])
    assert read(extension, saved) == clean
    assert read("txt", saved) == clean


@pytest.mark.parametrize("name", ["сумма", "入力", "हिंदी", "α₁", "é", "שלום"])
@pytest.mark.parametrize("extension", sorted(SAMPLES.keys() - {"cnf", "bristol"}))
def test_names_in_any_script(read, extension, name):
    circuit = read(extension, re.sub(r"\ba\b", name, SAMPLES[extension]))
    assert list(circuit.inputs) == [name, "b"]
    assert table(circuit) == TABLE


@pytest.mark.parametrize("extension", sorted(SAMPLES.keys() - {"cnf", "bristol"}))
def test_a_name_in_another_encoding_is_not_guessed(read, extension):
    with pytest.raises(InputError, match="save the file as UTF-8"):
        read(extension, re.sub(r"\ba\b", "сумма", SAMPLES[extension]).encode("cp1251"))


@pytest.mark.parametrize("content", [*map(str.encode, SAMPLES.values()), BINARY_AIGER])
def test_gzipped_standard_input(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(content))))
    assert table(load_circuit("-")) == TABLE


def test_the_format_overrides_the_extension(save):
    path = save("circuit.BENCH.gz", gzip.compress(SAMPLES["blif"].encode()))
    assert table(load_circuit(path, "blif")) == TABLE
    with pytest.raises(InputError, match="expected INPUT"):
        load_circuit(path)
    with pytest.raises(InputError, match="unknown circuit format 'vhdl'; the formats are aiger, "):
        load_circuit(path, "vhdl")


@pytest.mark.parametrize("text", ["c & p", "module & input", "aag | b", "{a | b} & c", "p\n& cnf"])
def test_formulas_that_look_like_other_formats(read, text):
    assert list(read("txt", text).outputs) == ["f"]


@pytest.mark.parametrize(
    ("extension", "content", "line", "cause"),
    [
        ("bench", b"", None, "empty"),
        ("bench", b"INPUT(a)\nOUTPUT(a)\n\0", 3, "NUL"),
        ("bench", "INPUT(a)".encode("utf-16")[:-1], 1, "INPUT"),
        ("formula", "сумма & b".encode("utf-16-le"), 1, "if it is UTF-16, save it as UTF-8"),
        ("bench.gz", gzip.compress(b"INPUT(a)", mtime=0)[:-3], None, "cut short"),
        ("bench", b'/* c */ strict digraph "c" {\n a -> y }', None, "this is a Graphviz file"),
        ("txt", b"// c\ngraph { a -- b }", None, "this is a Graphviz file"),
        ("graphml", b'<?xml version="1.0"?>\n<project source="2.7.1">', None, "Logisim circuit"),
        ("vhd", b"entity adder is", 1, "name its format with --format"),
    ],
)
def test_refusals(refused, extension, content, line, cause):
    refused(extension, content, line, cause)


def test_missing_file_and_folder(tmp_path):
    for path in (tmp_path / "missing.bench", tmp_path):
        with pytest.raises(InputError, match="cannot read"):
            load_circuit(path)


def test_lines_keep_their_numbers_across_chunks():
    lines = [f"{number:0500}" if number % 3 else "" for number in range(1, 9001)]
    numbered = [entry for entry in numbered_lines("\n".join(lines)) if entry[1]]
    assert numbered == [entry for entry in enumerate(lines, 1) if entry[1]]
