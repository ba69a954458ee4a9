"""A figure that is cropped too tightly never passes as something else."""

import re

import pytest

import minewire
from minewire.core.errors import InputError
from minewire.gadgets.files.writer import leaning_rows
from minewire.gadgets.printed.printer import figure_text

from helpers.typed_in import AND, checked, retyped, typed, words


def rows_of(name, tiling="square", margin=2):
    return words(figure_text(minewire.catalogue(tiling)[name], claims=False, margin=margin))


def crops(rows):
    for k in range(1, len(rows)):
        yield from (rows[k:], rows[:-k])
    for k in range(1, len(rows[0])):
        yield from ([row[k:] for row in rows], [row[:-k] for row in rows])


def outline(report):
    return report.kind, len(report.ports), len(report.relation), report.promises


@pytest.mark.parametrize(
    ("tiling", "name"),
    [
        *(("square", name) for name in ("inverter", "phase-shifter", "or", "crossover")),
        *(("hex", name) for name in ["inverter", "false-inverter", "and"]),
        ("tri", "inverter"),
    ],
)
def test_a_crop_that_passes_is_the_same_gadget_or_holds_nothing_but_wire(tiling, name):
    def read(rows):
        geometry = minewire.catalogue(tiling)[name].tiling
        return checked("\n".join(leaning_rows(geometry, rows)), tiling)

    whole, wire = read(rows_of(name, tiling)), read(rows_of("wire", tiling))
    outcomes = set()
    for rows in crops(rows_of(name, tiling)):
        try:
            report = read(rows)
        except InputError:
            outcomes.add("refused")
            continue
        if outline(report) == outline(whole):
            outcomes.add("same")
        elif report.ok:
            assert report.kind == "wire", typed(rows)
            assert set(report.figure.board.cells.flat) <= set(wire.figure.board.cells.flat)
    assert outcomes == {"same", "refused"}


@pytest.mark.parametrize("where", ["on the right", "at the bottom", "on the left", "at the top"])
@pytest.mark.parametrize("promises", [None, "balanced"])
def test_an_inverter_that_ends_at_its_last_clue_ends_too_soon(where, promises):
    rows = [row[:-3] for row in rows_of("false-inverter")]
    assert [row[-1] for row in rows if row[-1] != "0"] == [*"12321"]
    if where in ("on the left", "at the top"):
        rows = [row[::-1] for row in rows]
    if where.startswith("at"):
        rows = zip(*rows, strict=True)
    with pytest.raises(InputError, match=f"ends too soon {where}"):
        checked(typed(rows), promises=promises)


def test_the_command_names_the_file(run, tmp_path):
    (path := tmp_path / "short.txt").write_text(typed(r[:-3] for r in rows_of("false-inverter")))
    ran = run("gadgets", "check", path)
    assert (ran.status, "short.txt: the figure ends too soon on the right" in ran.err) == (2, True)


@pytest.mark.parametrize("lettered", [True, False])
def test_a_crossover_does_not_lose_its_fourth_port(lettered):
    # The west wire is cut off at the clue that joins it to the middle.
    text = typed(row[3:] for row in rows_of("crossover"))
    with pytest.raises(InputError, match="ends too soon on the left"):
        checked(text if lettered else re.sub("[a-z]'?", "?", text))


def test_a_clue_at_a_cut_must_fit_the_wire():
    with pytest.raises(InputError, match=r"on the left: a wire alone does not explain the 3 at"):
        checked(retyped(AND, (7, 0), "3"))


def test_a_flag_whose_proof_is_cropped_is_not_held_against_the_figure():
    with pytest.raises(InputError, match="at the bottom: no clue in it proves the flag"):
        checked(typed(rows_of("inverter")[:-3]))
