"""How long a ten-million-cell overview takes, and a frame of a million-cell page.

    python benchmarks/drawing.py

The boards are a compiled full adder, repeated. The page needs playwright and Chromium. Exits 1 if
an overview passes 10 s or 1 GB.
"""

import argparse
import dataclasses
import math
import shutil
import sys
import tempfile
from pathlib import Path

from measure import MINEWIRE, elsewhere, run

ADDER = Path(__file__).resolve().parents[1] / "examples" / "full_adder.bench"
TILINGS = "square", "hex", "tri"
MOST_SECONDS, MOST_MEGABYTES = 10, 1000
#: Pixels to a cell: the whole board, the most cells that are drawn in full, and a close view.
SCALES = 0.7, 6.5, 30
FRAMES = 90

MOVE = """async ([scale, frames]) => {
    const { view, board } = page;
    view.lookAt([board.box[2] / 2, board.box[3] / 2], scale);
    const gaps = [];
    for (let frame = 0, last = performance.now(); frame < frames; frame++) {
        frame % 3 ? view.pan(7, 3) : view.zoom(1.003);
        await new Promise(requestAnimationFrame);
        gaps.push(-last + (last = performance.now()));
    }
    return gaps.sort((a, b) => a - b)[frames >> 1];
}"""


def save_repeated(tiling: str, cells: int, path: Path) -> None:
    """Write a square board of at least so many cells."""
    import numpy as np

    import minewire

    board = minewire.compile_circuit(minewire.read_circuit(ADDER), tiling, {})
    tile = np.pad(board.cells, [(0, 2 + side % 2) for side in board.shape])
    repeats = [math.ceil(math.sqrt(cells) / side) for side in tile.shape]
    dataclasses.replace(board, cells=np.tile(tile, repeats), mines=None).save(path)


def frame_times(page: Path) -> list[float]:
    """The median milliseconds from frame to frame while panning and zooming, at each scale."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1280, "height": 800})
        tab.goto(page.as_uri())
        tab.wait_for_selector("body[data-state=ready]")
        return [tab.evaluate(MOVE, [scale, FRAMES]) for scale in SCALES]


def main() -> int:
    """Print the figures, and return the exit status."""
    argparse.ArgumentParser(description=__doc__).parse_args()
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        board, picture, page = (Path(folder, f"b.{suffix}") for suffix in ("json", "png", "html"))
        for tiling in TILINGS:
            elsewhere(save_repeated, tiling, 10_000_000, board)
            done = run([*MINEWIRE, "render", board, "-o", picture], timeout=120)
            missed |= bool(done.status) or done.seconds > MOST_SECONDS
            missed |= done.megabytes > MOST_MEGABYTES
            print(
                f"{tiling} overview: {done.seconds:.1f} s, {done.megabytes:.0f} MB", done.complaint
            )
        for tiling in TILINGS:
            elsewhere(save_repeated, tiling, 1_000_000, board)
            if (done := run([*MINEWIRE, "render", board, "-o", page], timeout=120)).status:
                sys.exit(done.complaint)
            times = zip(frame_times(page), SCALES, strict=True)
            print(f"{tiling} page:", ", ".join(f"{t:.0f} ms at {s} px a cell" for t, s in times))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
