"""Damaged files are refused with their place, and files as people save them are read."""

import gzip
from pathlib import Path

import pytest

from helpers.printed_referee import NOT, Case, verdict
from helpers.referee_cases import SIDEWAYS, rule

FALSE_PROOFS = Path(__file__).parent / "false_proofs"


@pytest.mark.parametrize(
    ("name", "ending", "cause"),
    [("comment", "aag", "comment.cert:"), ("no_ports", "formula", "the name says a formula")],
)
def test_a_proof_about_a_misread_circuit_is_refused(name, ending, cause):
    status, out = verdict(*(FALSE_PROOFS / f"{name}.{end}" for end in ("json", ending, "cert")))
    assert (status, cause in out) == (1, True), out


def test_a_formula_is_no_circuit_under_any_name(tmp_path):
    (circuit := tmp_path / "circuit").write_text((FALSE_PROOFS / "no_ports.formula").read_text())
    status, out = verdict(FALSE_PROOFS / "no_ports.json", circuit, FALSE_PROOFS / "no_ports.cert")
    assert (status, "no INPUT and no OUTPUT" in out) == (1, True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"rows"', '"rows": ["0"], "rows"'),
        ('"a":', '"a": [0, 2], "a":'),
        ('"cells"', '"cells": 1, "cells"'),
    ],
)
def test_a_key_that_occurs_twice_is_refused(tmp_path, old, new):
    board, *others = Case(more=rule(*SIDEWAYS)).write(tmp_path)
    Path(board).write_text(Path(board).read_text().replace(old, new))
    status, out = verdict(board, *others)
    assert (status, "defined twice" in out) == (1, True)


def test_mere_notes_are_accepted(tmp_path):
    notes = {"author": "A", "comment": "wrap", "gadgets": [[]], "labels": [], "msb_first": ["p"]}
    assert Case(more=notes | rule(*SIDEWAYS, name="row")).verdict(tmp_path)[0] == 0


@pytest.mark.parametrize("gate", ["f = AND(a, f)", "f = NOT(a)\nunread = NOT(unread)"])
def test_a_cycle_is_refused(tmp_path, gate):
    case = Case("is undriven or a cycle", circuit=NOT.replace("f = NOT(a)", gate))
    assert case.is_refused_by(case.verdict(tmp_path))


@pytest.mark.parametrize(
    "steps",
    ["and 2", "xor 2 2 2", "clues 1", "clues; same 4", "clues; sum", "clues; sum 1 1", "\0", "é"],
)
def test_a_malformed_step_is_refused_with_its_line(tmp_path, steps):
    status, out = Case(steps=f"{steps}; end").verdict(tmp_path)
    assert status == 1
    assert f"certificate:{2 + steps.count(';')}: " in out


@pytest.mark.parametrize("index", range(3))
@pytest.mark.parametrize(
    "content",
    [None, b"", b"\xff\x00\xfe", b"\x1f\x8b\x08", b"[" * 100_000, b"{}", b"aag 1", b"p cnf"],
    ids=lambda content: repr(content)[:20],
)
def test_an_unreadable_file_is_refused(tmp_path, index, content):
    paths = Case().write(tmp_path)
    Path(paths[index]).unlink() if content is None else Path(paths[index]).write_bytes(content)
    status, out = verdict(*paths)
    assert status == 1
    assert out.startswith(f"NOT PROVED: {paths[index]}")


def test_a_bomb_is_not_unpacked(tmp_path):
    paths = Case().write(tmp_path)
    Path(paths[2]).write_bytes(gzip.compress(bytes(1 << 22)) * 5000)  # 20 GB
    status, out = verdict(*paths)
    assert status == 1
    assert "past the limit" in out


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", " \r").encode("utf-16"),
        lambda text: gzip.compress((text.replace(" ", "\t") + "\n\n").encode()),
    ],
)
def test_files_as_people_save_them(tmp_path, save):
    paths = Case().write(tmp_path)
    for path in map(Path, paths):
        path.write_bytes(save(path.read_text()))
    assert verdict(*paths)[0] == 0
