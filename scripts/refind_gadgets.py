"""Find the library's gadgets again from their specifications alone.

A specification is the box, the ports' places, the table and the promises; the cells found may
differ from the library's. Exit status: 0 all found, 1 the search denies one, 3 some undecided.
"""

import argparse
import os
from collections import Counter
from pathlib import Path

import minewire
from minewire.core.rules.tiling import TILINGS
from minewire.gadgets.kinds import PEEK
from minewire.verify.promises.table import Traits, promises_for

FOUND, UNDECIDED, SKIPPED, WRONG = "found", "undecided", "too large", "WRONG"


def find_again(gadget: minewire.Gadget, effort: int) -> minewire.Gadget | None:
    """A gadget that can take this one's place. Its cells are not looked at."""
    ports = [(port.is_input, f"{port.name}:{port.side.name}{port.offset}") for port in gadget.ports]
    made = promises_for(Traits(peeks=gadget.kind == PEEK))
    return minewire.search_gadget(
        f"{gadget.width}x{gadget.height}",
        [text for is_input, text in ports if is_input],
        [text for is_input, text in ports if not is_input],
        gadget.relation,
        kind=gadget.kind,
        tiling=gadget.tiling,
        promises=[promise.name for promise in made if promise.name not in gadget.breaks],
        one_click=gadget.one_click,
        effort=effort,
    )


def outcome(gadget: minewire.Gadget, effort: int, folder: Path | None) -> str:
    """Search for one gadget, check what is found, and save it in `folder`."""
    try:
        found = find_again(gadget, effort)
    except minewire.UndecidedError:
        return UNDECIDED
    if found is None or found.ports != gadget.ports or not minewire.check_gadget(found).ok:
        return WRONG
    if folder:
        minewire.write_gadget(found, folder / f"{gadget.tiling.name}-{gadget.name}.gadget")
    return FOUND


def main() -> int:
    """Run from the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default all")
    parser.add_argument("--tiling", action="append", choices=list(TILINGS))
    parser.add_argument("--effort", type=int, default=200, help="steps for each gadget")
    parser.add_argument("--max-area", type=int, default=72, help="skip boxes of more sites")
    parser.add_argument("-o", dest="folder", type=Path, help="where to save what is found")
    options = parser.parse_args()
    gadgets = [
        gadget
        for tiling in options.tiling or TILINGS
        for name, gadget in minewire.catalogue(tiling).items()
        if name in options.names or not options.names
    ]
    if unknown := set(options.names) - {gadget.name for gadget in gadgets}:
        parser.error(f"the library has no gadget named {min(unknown)}")
    if options.folder:
        options.folder.mkdir(parents=True, exist_ok=True)
    tally: Counter[str] = Counter()
    for gadget in sorted(gadgets, key=lambda gadget: gadget.states.size):
        fits = gadget.width * gadget.height <= options.max_area
        word = outcome(gadget, options.effort, options.folder) if fits else SKIPPED
        tally[word] += 1
        size = f"{gadget.width}x{gadget.height}"
        print(f"{gadget.tiling.name:<7}{gadget.name:<20}{size:<7}{word}", flush=True)
    counts = ", ".join(f"{count} {word}" for word, count in tally.items())
    print(f"{counts}; {sum(os.times()[:4]):.0f} CPU-seconds")
    return 1 if tally[WRONG] else 3 if tally[UNDECIDED] else 0


if __name__ == "__main__":
    raise SystemExit(main())
