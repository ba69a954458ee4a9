"""Plot how boards grow with their circuits, and proofs with their boards.

    python benchmarks/growth.py out/benchmarks/boards.json... -o growth.png

boards.py draws this itself; run it by hand to join several runs, or for another format.
"""

import argparse
import json
import math
import statistics
from pathlib import Path

from measure import Record

#: Each panel's two fields of a Record, with their labels.
PANELS = [
    (("gates", "gates"), ("cells", "cells")),
    (("gates", "gates"), ("crossings", "crossings")),
    (("gates", "gates"), ("compile_seconds", "compile time, s")),
    (("gates", "gates"), ("compile_megabytes", "compile memory, MB")),
    (("cells", "cells"), ("verify_seconds", "verify time, s")),
    (("cells", "cells"), ("verify_megabytes", "verify memory, MB")),
]
STYLES = {"square": ("s", "#0072b2"), "hex": ("h", "#d55e00"), "tri": ("^", "#009e73")}
#: Below this many gates a command's start-up hides its growth, so slopes leave those out.
FITTED_GATES = 100


def slope(points: list[tuple[float, float]]) -> float | None:
    """The exponent of the power law that fits best, if the points span a factor of 4."""
    xs, ys = ([math.log(point[axis]) for point in points] for axis in (0, 1))
    if not xs or max(xs) - min(xs) < math.log(4):
        return None
    return statistics.linear_regression(xs, ys).slope


def decades(low: float, high: float) -> tuple[float, float]:
    """The powers of ten that enclose a range."""
    return 10.0 ** math.floor(math.log10(low)), 10.0 ** math.ceil(math.log10(high))


def plot_growth(records: list[Record], path: Path) -> None:
    """Draw the proved boards among `records` on logarithmic axes."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 6.5), layout="constrained")
    for axes, ((x, x_label), (y, y_label)) in zip(figure.subplots(2, 3).flat, PANELS, strict=True):
        axes.set(xlabel=x_label, ylabel=y_label)
        for tiling, (marker, colour) in STYLES.items():
            proved = [r for r in records if (r.tiling, r.verdict) == (tiling, "proved")]
            points = [(getattr(r, x), getattr(r, y), r.gates) for r in proved]
            if points := [point for point in points if all(point)]:
                exponent = slope([(a, b) for a, b, gates in points if gates >= FITTED_GATES])
                label = tiling if exponent is None else f"{tiling}, slope {exponent:.2f}"
                xs, ys, _ = zip(*points, strict=True)
                axes.loglog(xs, ys, marker, color=colour, label=label, fillstyle="none")
        if axes.lines:
            axes.set(xlim=decades(*axes.get_xlim()), ylim=decades(*axes.get_ylim()))
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_minor_formatter("")
            axes.legend(fontsize="small")
            axes.grid(alpha=0.3)
    figure.suptitle(f"Proved boards; slopes are fitted to circuits of {FITTED_GATES} gates or more")
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("results", nargs="+", type=Path, help="JSON from boards.py or suite.py")
    parser.add_argument("-o", "--output", type=Path, required=True, help="SVG, PNG or PDF")
    given = parser.parse_args()
    rows = [row for path in given.results for row in json.loads(path.read_text())["records"]]
    plot_growth([Record(**row) for row in rows], given.output)


if __name__ == "__main__":
    main()
