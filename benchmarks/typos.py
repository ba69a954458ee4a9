"""Print every library gadget as a figure, read it back, and then mistype each number in turn.

    python benchmarks/typos.py [--tiling T]... [--principal] [--bare]

The exit status is 1 if a figure reads back otherwise or, unless --bare, a wrong number passes.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator

from minewire import Gadget, InputError, catalogue, check_figure
from minewire.core.rules.shapes import Cell
from minewire.core.rules.tiling import TILINGS
from minewire.formats.figures.reader import parse_figure
from minewire.gadgets.printed.printer import figure_text


def reads_back(gadget: Gadget) -> bool:
    """Whether the grid alone gives the gadget's tiling, relation and promises."""
    report = check_figure(parse_figure(figure_text(gadget, claims=False)))
    names = [port.name for port in report.ports]
    if sorted(names) != sorted(port.name for port in gadget.ports):
        return False
    rows = {tuple(row[names.index(port.name)] for port in gadget.ports) for row in report.relation}
    found = report.figure.tiling, rows, set(report.witnesses), report.fault
    return found == (gadget.tiling, set(gadget.relation), gadget.breaks, None)


def typos(text: str) -> Iterator[tuple[Cell, str]]:
    """The text with one number off by one, for each but the zeros and those at a cut."""
    figure, lines = parse_figure(text), text.splitlines()
    for row, number in enumerate(figure.lines):
        line, first = lines[number - 1], int(figure.drawn[row].argmax())
        for column, word in enumerate(re.finditer(r"\S+", line), first):
            if word[0].isdigit() and word[0] != "0" and (row, column) not in figure.board.left_out:
                wrong = int(word[0]) + (1 if (row + column) % 2 and word[0] != "12" else -1)
                changed = f"{line[: word.start()]}{wrong:<2}{line[word.start() + 2 :]}"
                yield (row, column), "\n".join([*lines[: number - 1], changed, *lines[number:]])


def outcome(cell: Cell, text: str) -> str:
    """What the check makes of a wrong number."""
    try:
        report = check_figure(parse_figure(text), promises="faithful")
    except InputError:
        return "refused"
    return "passed" if report.ok else "named" if cell in report.suspects else "refuted"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiling", action="append", choices=TILINGS)
    parser.add_argument("--principal", action="store_true", help="mistype only one of each kind")
    parser.add_argument("--bare", action="store_true", help="state neither tiling nor table")
    options, faults = parser.parse_args(), 0
    for tiling in options.tiling or TILINGS:
        tally = Counter[str]()
        for gadget in catalogue(tiling).values():
            tally["read back" if reads_back(gadget) else "misread"] += 1
            if gadget.name == gadget.kind or not options.principal:
                for cell, text in typos(figure_text(gadget, claims=not options.bare)):
                    tally[found := outcome(cell, text)] += 1
                    if found != "named":
                        print(f"{tiling} {gadget.name} {list(cell)}: {found}", flush=True)
        print(f"{tiling}: {', '.join(f'{n:,} {what}' for what, n in tally.items())}", flush=True)
        faults += tally["misread"] + tally["passed"] * (not options.bare)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
