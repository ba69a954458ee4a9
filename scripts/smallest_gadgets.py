"""Print the table of smallest boxes in docs/reference/gadgets.md, an entry at a time.

For each kind and tiling, it searches all boxes below the smallest one that the library has.
"""

import argparse
import os
from dataclasses import replace
from pathlib import Path

import minewire
from minewire.core.rules.tiling import TILINGS
from minewire.gadgets.kinds import SPECS

KINDS = (
    *("wire", "force-0", "force-1", "variable", "bend", "splitter", "phase-shifter", "inverter"),
    *("crossover", "and", "or", "xor", "adder-multiplier"),
)


def in_library(kind: str, tiling: str) -> minewire.Gadget:
    """The library's smallest gadget with the kind's exact table."""
    spec = SPECS[kind]
    exact = (
        gadget
        for gadget in minewire.catalogue(tiling).values()
        if gadget.kind == kind and set(gadget.relation) == set(spec.relation)
    )
    return min(exact, key=lambda gadget: gadget.width * gadget.height)


def entry(kind: str, tiling: str, effort: int, jobs: int | None, folder: Path | None) -> str:
    """The best box and the lower bound. A gadget that beats the library's is saved in `folder`."""
    known = in_library(kind, tiling)
    area = known.width * known.height
    report = minewire.smallest_gadget(
        kind=kind, tiling=tiling, max_area=area - 1, effort=effort, jobs=jobs
    )
    best = report.gadget or known
    if not minewire.check_gadget(best).ok:
        raise SystemExit(f"the {kind} on {tiling} fails its check")
    if report.gadget and folder:
        name = f"{tiling}-{kind}"
        minewire.write_gadget(replace(best, name=name), folder / f"{name}.gadget")
    bound = f"{report.lower_bound}, undecided" if report.undecided else report.lower_bound
    return f"{best.width}x{best.height} = {best.width * best.height} | {bound}"


def main() -> None:
    """Run from the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS, metavar="KIND")
    parser.add_argument("--tiling", action="append", choices=list(TILINGS))
    parser.add_argument("--effort", type=int, default=128, help="steps for each box")
    parser.add_argument("--jobs", type=int, help="boxes to search at once")
    parser.add_argument("-o", dest="folder", type=Path, help="where to save new gadgets")
    options = parser.parse_args()
    if unknown := set(options.kinds) - set(KINDS):
        parser.error(f"the kinds are {', '.join(KINDS)}, not {min(unknown)}")
    if options.folder:
        options.folder.mkdir(parents=True, exist_ok=True)
    tilings = options.tiling or list(TILINGS)
    print("| kind |" + "".join(f" {tiling} | lower bound |" for tiling in tilings))
    print("|---|" + "--:|--:|" * len(tilings))
    for kind in options.kinds:
        print(f"| `{kind}` |", end="")
        for tiling in tilings:
            cells = entry(kind, tiling, options.effort, options.jobs, options.folder)
            print(f" {cells} |", end="", flush=True)
        print()
    print(f"\n{sum(os.times()[:4]):.0f} CPU-seconds")


if __name__ == "__main__":
    main()
