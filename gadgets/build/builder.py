"""The build: the wire, then rounds of searches with rising effort, and composing between them."""

import contextlib
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.files import StrPath, keeping_inputs
from minewire.core.progress import Progress, quiet
from minewire.core.rules.tiling import NAMED, Tiling
from minewire.core.workers import Workers
from minewire.formats.numbers import AnyNumbers, parse_numbers
from minewire.formats.rules import AnyRules, AnyTiling, find_tiling
from minewire.gadgets.build.assemble import assemble
from minewire.gadgets.build.folder import Folder
from minewire.gadgets.build.hunt import RULED_OUT, Limits, hunt
from minewire.gadgets.build.needs import SPARE, Need, is_required, needs_of
from minewire.gadgets.build.recipes import RECIPES
from minewire.gadgets.check.checker import find_witnesses
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.orient import orientations, plain_wire, symmetries
from minewire.gadgets.tiles.builder import TileFolder, build_tiles
from minewire.gadgets.tiles.tile import Target, TileSet
from minewire.gadgets.wires import WIRES

#: The steps for a box in the first round, and the factor from round to round.
_FIRST_EFFORT, _GROWTH = 24, 4
#: The undecided boxes after which the first round gives a need up. Each round adds one.
_PATIENCE = 3


@dataclass(frozen=True)
class BuildReport:
    """What a build's folder now holds."""

    tiling: Tiling
    gadgets: Mapping[str, Gadget]
    #: The jobs that no gadget does yet, such as "crossover" or "bend NE".
    missing: tuple[str, ...]
    #: Its library of tiles, if it has one. With that, nothing is missing.
    tiles: TileSet | None = None

    @property
    def complete(self) -> bool:
        """Whether any circuit can be compiled with these gadgets."""
        return not self.missing


@keeping_inputs()
def build_library(
    tiling: AnyTiling,
    folder: StrPath,
    *,
    rule: AnyRules = None,
    numbers: AnyNumbers = None,
    one_click: bool = False,
    timeout: float | None = None,
    effort: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress = quiet,
) -> BuildReport:
    """Fill `folder` with proved gadgets for a rule, for `compile_circuit(library=folder)`.

    It ends when the library is complete, or after `timeout` seconds. With `effort` it ends after
    the round that gives each box so many steps, and until then also looks for smaller gadgets.
    Called again, it goes on where it stopped. `jobs` searches run at once, or on an `executor`.
    With `one_click`, only gadgets that a player can uncover count, and a window is needed too.

    A game without a name gets tiles, which are quick to find. Where gadgets with ports can serve it
    too, they are searched for with an `effort`. A variant, or `numbers`, has only tiles.
    """
    for name, value in ("effort", effort), ("jobs", jobs):
        if value is not None and value < 1:
            raise InputError(f"{name} must be 1 or more, not {value}")
    game, workers = find_tiling(tiling, rule), Workers(Deadline(timeout), executor, jobs)
    target, tiles = Target(game, numbers=parse_numbers(numbers, game)), None
    takes_gadgets = game.is_plain and target.numbers is None
    if one_click and not takes_gadgets:
        raise InputError(f"the library for {target.name} has tiles, which no player can uncover")
    if not (one_click or (takes_gadgets and game in NAMED.values())):
        tiles = build_tiles(target, TileFolder(folder), effort, workers, progress)
    if not takes_gadgets or (tiles and effort is None):
        return BuildReport(game, {}, () if tiles else ("tiles",), tiles)
    progress("looking for a wire", 0)
    try:
        WIRES[game]
    except InputError:
        return BuildReport(game, {}, () if tiles else ("wire",), tiles)
    build = _Build(Folder(folder, game), bool(one_click), workers, progress)
    with contextlib.suppress(UndecidedError):
        build.run(effort)
    return BuildReport(game, build.folder.gadgets, () if tiles else tuple(build.missing()), tiles)


def _hunt(
    tiling: Tiling, task: tuple[Need, Limits, Mapping[str, int]], deadline: Deadline
) -> tuple[Gadget | None, dict[str, int]]:
    """A gadget if one is found in time, and the outcome of each search that found none."""
    failed: dict[str, int] = {}
    with contextlib.suppress(UndecidedError):
        return hunt(tiling, *task, failed.__setitem__, deadline), failed
    return None, failed


class _Build:
    def __init__(
        self, folder: Folder, one_click: bool, workers: Workers, progress: Progress
    ) -> None:
        self.folder, self.workers, self.progress = folder, workers, progress
        self.tiling, self.needs = folder.tiling, needs_of(folder.tiling, one_click)
        self.one_click = one_click

    def missing(self) -> list[str]:
        done = self.folder.jobs(self.one_click)
        wanted = dict.fromkeys(need.job for need in self.needs if is_required(need))
        return [job for job in wanted if job not in done]

    def run(self, most: int | None) -> None:
        turns = any(turn.swap for turn in symmetries(self.tiling).values())
        wires = sum(gadget.kind == "wire" for gadget in self.folder.gadgets.values())
        for axis in (1, 0)[wires : 2 - turns]:
            wire = replace(plain_wire(self.tiling, axis), one_click=True)
            self.folder.add(replace(wire, one_click=not find_witnesses(wire)))
        for number in count():
            effort = min(_FIRST_EFFORT * _GROWTH**number, most or 1 << 30)
            needs = self._wanted(number, polish=not number or most is not None)
            before = [self.folder.tried(need) for need in needs], len(self.folder.gadgets)
            self._search(number, effort, needs)
            after = [self.folder.tried(need) for need in needs], len(self.folder.gadgets)
            is_exhausted = before == after and all(
                steps == RULED_OUT for tried in after[0] for steps in tried.values()
            )
            if number or effort == most:
                self._compose()
            if effort == most or (number and is_exhausted) or not (most or self.missing()):
                return

    def _wanted(self, number: int, polish: bool) -> list[Need]:
        """The needs of a round. To `polish` is to look for variants too, and for smaller ones."""
        jobs = set(self.missing())
        if number and jobs & {"and", "xor", "adder-multiplier"}:
            jobs.add(SPARE)
        return [
            need
            for need in self.needs
            if (need.job in jobs and not need.reach) or (polish and need.job != SPARE)
        ]

    def _search(self, number: int, effort: int, needs: Sequence[Need]) -> None:
        """One round. A hunt's failed searches reach the journal when it ends."""
        hunts = [
            (
                need,
                Limits(effort, _PATIENCE + number, self.folder.best_area(need)),
                self.folder.tried(need),
            )
            for need in needs
        ]
        with self.workers.results(partial(_hunt, self.tiling), hunts) as results:
            for done, ((need, *_), (gadget, failed)) in enumerate(results):
                self.progress(f"round {number + 1}: {need}", done / len(needs))
                for box, steps in failed.items():
                    self.folder.record(need, box, steps)
                if gadget:
                    self.folder.add(gadget, need)
        self.workers.deadline.check()

    def _compose(self) -> None:
        """Make what is missing of what is there. One composition may allow the next."""
        for need in self.needs:
            for recipe in RECIPES.get(need.kind, ()):
                if need.job in self.missing():
                    self.progress(f"composing: {need.job}", 0)
                    stock = [g for each in self.folder.gadgets.values() for g in orientations(each)]
                    if gadget := assemble(need, recipe, stock, self.workers.deadline):
                        parts = ", ".join(dict.fromkeys(node.kind for node in recipe))
                        self.folder.add(replace(gadget, about=f"Composed of: {parts}."), need)
