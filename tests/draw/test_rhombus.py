"""Hexagons in other arrangements are drawn where their tiling puts them."""

import numpy as np
import pytest

from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import HEX_ARRANGEMENTS
from minewire.draw.figures.grid import CellCanvas, centres


@pytest.mark.parametrize("tiling", HEX_ARRANGEMENTS.values())
def test_cells_and_their_overview(tiling):
    cells = np.random.default_rng(1).choice(np.array([0, COVERED], np.uint8), (9, 7))
    rows, columns = np.indices(cells.shape).reshape(2, -1)
    places = centres(tiling, rows, columns)
    assert np.allclose(places, [tiling.centre(*cell) for cell in np.ndindex(cells.shape)])
    canvas = CellCanvas(tiling, cells)
    image = canvas.overview(8)
    pixels, box = image.pixels, image.box
    xs, ys = ((places - box[:2]) * 8).astype(int).T
    tones = pixels[ys, xs].sum(axis=1)
    assert ((tones == tones.min()) == (cells.flatten() == COVERED)).all()
