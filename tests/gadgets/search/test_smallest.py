import re
import runpy
import time
from itertools import product
from pathlib import Path

import pytest

import minewire
from minewire.gadgets.check.checker import check_gadgets
from minewire.gadgets.files.writer import gadget_text
from minewire.gadgets.kinds import SPECS
from minewire.gadgets.search import smallest

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("tiling", "ports"), [("square", ("x", "y")), ("hex", ("x:W", "y:S")), ("hex", ("x:N", "y:S"))]
)
def test_the_walk_agrees_with_searching_every_box(tiling, ports):
    request = [ports[0]], [ports[1]], "00,11"
    report = minewire.smallest_gadget(*request, tiling=tiling)
    area = report.gadget.width * report.gadget.height
    smaller = {(w, h) for w, h in product(range(2, area), repeat=2) if w * h < area}
    assert (report.proved, report.lower_bound, set(report.ruled_out)) == (True, area, smaller)
    assert minewire.check_gadget(report.gadget).ok
    for width, height in smaller:
        assert minewire.search_gadget(f"{width}x{height}", *request, tiling=tiling) is None


def test_the_number_of_jobs_changes_nothing():
    one, three = (
        minewire.smallest_gadget(kind="variable", tiling="hex", effort=2, jobs=n) for n in (1, 3)
    )
    assert gadget_text(one.gadget) == gadget_text(three.gadget)
    assert (one.ruled_out, one.undecided) == (three.ruled_out, three.undecided)


def test_an_undecided_box_is_never_ruled_out(monkeypatch):
    search, efforts = smallest.search, []

    def stubborn(goal, deadline, effort, drat):
        if (goal.width, goal.height) == (4, 3):
            efforts.append(effort)
            time.sleep(0.05)  # Later boxes finish first.
            raise minewire.UndecidedError("hard")
        return search(goal, deadline, effort=effort)

    monkeypatch.setattr(smallest, "search", stubborn)
    report = minewire.smallest_gadget(kind="bend", effort=200, jobs=2)
    assert (report.gadget.width, report.proved, report.lower_bound) == (4, False, 12)
    assert (report.undecided, efforts) == (((4, 3), (3, 4)), [32, 128, 200])
    assert (5, 3) in report.ruled_out


def test_a_symmetry_that_needs_a_square_box():
    report = minewire.smallest_gadget(["x:W"], ["y:N"], "01,10", symmetric=["transposed"])
    assert report.gadget.width == report.gadget.height
    assert report.conditions["symmetric"] == "transposed"


@pytest.mark.parametrize(
    ("more", "status", "found", "bound"),
    [((), 0, True, 16), (("--max-area", 15), 1, False, 16), (("--timeout", 0), 3, None, 4)],
)
def test_the_command(run, tmp_path, more, status, found, bound):
    path = tmp_path / "turn.gadget"
    ran = run("gadgets", "search", "--smallest", "--kind", "bend", "-o", path, "--json", *more)
    assert (ran.status, ran.json["found"], ran.json["lower_bound"]) == (status, found, bound)
    assert (path.exists(), ran.json["proved"]) == (bool(found), bool(found))
    assert ("5x3" in ran.json["ruled_out"]) == (found is not None)


@pytest.mark.parametrize("box", [("--size", "4x3"), ("--smallest", "--max-area", 12)])
def test_no_such_gadget_states_its_conditions(run, box):
    ran = run("gadgets", "search", *box, "--kind", "bend", "--promises", "silent,faithful")
    assert ran.status == 1
    for words in ("no such gadget", "faithful, silent;", "standard", "adjacent sides", "00,11"):
        assert words in " ".join(ran.out.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--kind bend", "either --size or --smallest"),
        ("--kind bend --smallest --size 4x4", "either --size or --smallest"),
        ("--kind bend --size 4x4 --jobs 2", "go with --smallest"),
        ("--kind bend --smallest --promises silent", "needs the promise faithful"),
        ("--kind bend --smallest --promises faithful,quiet", "unknown promise quiet"),
        ("--kind inverter --smallest --in x:W --out y:N", "one line"),
        ("--kind and --smallest --in x --out y --table 00,11", "not that of the kind"),
        ("--kind bend --smallest --symmetric transposed", "the side of every port"),
        ("--kind wire --size 4x4", "cannot be 4 sites long"),
    ],
)
def test_a_bad_request_gets_one_message(run, arguments, cause):
    ran = run("gadgets", "search", *arguments.split())
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert cause in ran.err


def test_the_scripts(monkeypatch):
    refind = runpy.run_path(str(ROOT / "scripts" / "refind_gadgets.py"))
    library = minewire.catalogue("hex")
    for name in ("bend", "false-inverter", "peek"):
        assert refind["outcome"](library[name], 50, None) == "found"
    assert refind["outcome"](library["and"], 1, None) == "undecided"
    monkeypatch.setattr(minewire, "search_gadget", lambda *words, **options: None)
    assert refind["outcome"](library["bend"], 50, None) == "WRONG"
    table = runpy.run_path(str(ROOT / "scripts" / "smallest_gadgets.py"))
    assert table["entry"]("bend", "hex", 32, 1, None) == "4x4 = 16 | 16"


def test_the_table_in_the_docs_is_backed_by_gadgets_and_refuted_by_none():
    examples = [minewire.read_gadget(path) for path in (ROOT / "examples" / "smallest").iterdir()]
    assert all(report.ok and not report.witnesses for report in check_gadgets(examples))
    text = (ROOT / "docs/reference/gadgets.md").read_text("utf-8").split("## The smallest boxes")[1]
    rows = re.findall(r"^\| `([\w-]+)` (\| \d+x.*)", text, re.MULTILINE)
    assert len(rows) >= 13
    for kind, row in rows:
        entries = re.findall(r"= (\d+) \| (\d+)(, undecided)?", row)
        for tiling, (area, bound, undecided) in zip(("square", "hex", "tri"), entries, strict=True):
            areas = {
                gadget.width * gadget.height
                for gadget in (*examples, *minewire.catalogue(tiling).values())
                if (gadget.kind, gadget.tiling.name) == (kind, tiling)
                and set(gadget.relation) == set(SPECS[kind].relation)
                # The table is about bends that turn, and not about steps aside.
                and (kind != "bend" or sum(port.side for port in gadget.ports) % 2)
            }
            assert int(area) in areas, (kind, tiling)
            assert int(bound) <= min(areas), (kind, tiling)
            assert bool(undecided) == (bound != area)
