import shutil
from itertools import product

import pytest

import minewire
from minewire.gadgets.tiles.catalogue import SHIPPED


@pytest.fixture(scope="module")
def census():
    return minewire.take_census()


def test_a_set_is_hard_just_if_it_holds_one_with_a_theorem(census):
    least = [set(path.stem.split("-")[2:]) for path in SHIPPED.glob("square-numbers-*")]
    assert len(census) == 512
    assert not any(a < b for a, b in product(least, repeat=2))
    for name, standing in census.items():
        assert (standing.verdict == "NP-complete") == any(each <= set(name) for each in least)
    easy = {name for name, standing in census.items() if standing.verdict == "P"}
    assert easy == {"", "0", "1", "7", "8", "07", "08", "17", "18", "78", "078", "178"}
    assert sum(standing.verdict == "NP-complete" for standing in census.values()) >= 428


def test_a_library_that_does_not_keep_to_its_numbers_decides_nothing(tmp_path, run):
    forged = tmp_path / "square-numbers-3.tiles"
    shutil.copy(SHIPPED / "square-numbers-3-4.tiles", forged)
    forged.write_text(forged.read_text().replace('"numbers": [3, 4]', '"numbers": [3]'))
    ran = run("census", "--library", tmp_path)
    assert ran.status == 2
    assert "wrong number" in ran.err


@pytest.mark.parametrize(("numbers", "cause"), [("7,8", "in P"), ("2", "open"), ("9", "0 to 8")])
def test_compile_says_why_a_set_has_no_boards(tmp_path, run, numbers, cause):
    ran = run("compile", "--formula", "a", "--numbers", numbers, "-o", tmp_path / "b.json")
    assert ran.status == 2
    assert cause in ran.err
