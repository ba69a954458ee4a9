import math
import pickle
from itertools import product

import numpy as np
import pytest

import minewire
from minewire.core.errors import InputError
from minewire.core.rules.tiling import HEX, TILINGS, TRI, get_tiling

every_tiling = pytest.mark.parametrize("tiling", TILINGS.values(), ids=TILINGS)


def test_odd_hex_rows_sit_half_a_cell_to_the_right():
    assert set(HEX.neighbours((2, 2), (9, 9))) == {(1, 1), (1, 2), (2, 1), (2, 3), (3, 1), (3, 2)}
    assert set(HEX.neighbours((1, 2), (9, 9))) == {(0, 2), (0, 3), (1, 1), (1, 3), (2, 2), (2, 3)}


def test_a_triangle_points_up_when_row_plus_column_is_even():
    def per_row(cell):
        return [sum(i == row for i, _ in TRI.offsets(*cell)) for row in (-1, 0, 1)]

    assert per_row((2, 4)) == per_row((1, 1)) == [3, 4, 5]
    assert per_row((2, 3)) == per_row((1, 0)) == [5, 4, 3]


@every_tiling
def test_being_neighbours_is_mutual(tiling):
    for cell in product(range(5), range(7)):
        for other in tiling.neighbours(cell, (5, 7)):
            assert cell in set(tiling.neighbours(other, (5, 7)))


@every_tiling
@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (5, 1), (6, 7)])
def test_neighbour_sums_agree_with_counting_one_by_one(tiling, shape):
    values = np.random.default_rng(0).integers(0, 9, shape)
    sums = tiling.neighbour_sums(values)
    for cell in np.ndindex(shape):
        assert sums[cell] == sum(values[other] for other in tiling.neighbours(cell, shape))


@every_tiling
def test_cells_are_regular_polygons(tiling):
    for cell in product(range(2), range(2)):
        corners = tiling.corners(*cell)
        sides = {round(math.dist(a, corners[i - 1]), 9) for i, a in enumerate(corners)}
        radii = {round(math.dist(corner, tiling.centre(*cell)), 9) for corner in corners}
        assert len(sides) == len(radii) == 1


@every_tiling
def test_a_tiling_stays_itself_through_pickle(tiling):
    assert pickle.loads(pickle.dumps(tiling)) is tiling


def test_an_unknown_tiling_is_named():
    with pytest.raises(InputError, match="penrose"):
        get_tiling("penrose")


@pytest.mark.parametrize("extra", ['"wrap": true', '"liar": 1', '"Cells": "hex"', '"weight": []'])
def test_a_rule_file_with_an_unknown_key_is_refused(tmp_path, run, extra):
    rule, path = '{"cells": "square",\n"neighbours": [[0, 1], [0, -1]],\n%s}', tmp_path / "r.json"
    path.write_text(rule % '"name": "row", "comment": "left and right"')
    assert minewire.read_tiling(path).degree == 2
    path.write_text(rule % extra)
    ran = run("compile", "--formula", "a", "--tiling", path, "-o", tmp_path / "b.json")
    assert ran.status == 2
    assert f"r.json:3: the key '{extra.split(chr(34))[1]}' is unknown" in ran.err
