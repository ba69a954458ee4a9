"""The build: the wire, then rounds of searches with rising effort, and composing between them."""

import contextlib
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.files import StrPath, keeping_inputs
from minewire.core.progress import Progress, quiet
from minewire.core.rules.tiling import Tiling
from minewire.formats.rules import AnyTiling, find_tiling
from minewire.gadgets.build.assemble import assemble
from minewire.gadgets.build.folder import Folder
from minewire.gadgets.build.hunt import RULED_OUT, Limits, hunt
from minewire.gadgets.build.needs import SPARE, Need, is_required, needs_of
from minewire.gadgets.build.recipes import RECIPES
from minewire.gadgets.check.checker import find_witnesses
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.orient import orientations, plain_wire, symmetries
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

    @property
    def complete(self) -> bool:
        """Whether any circuit can be compiled with these gadgets."""
        return not self.missing


@keeping_inputs()
def build_library(
    tiling: AnyTiling,
    folder: StrPath,
    *,
    one_click: bool = False,
    timeout: float | None = None,
    effort: int | None = None,
    jobs: int | None = None,
    progress: Progress = quiet,
) -> BuildReport:
    """Fill `folder` with proved gadgets for a rule, for `compile_circuit(library=folder)`.

    It ends when the library is complete, or after `timeout` seconds. With `effort` it ends after
    the round that gives each box so many steps, and until then also looks for smaller gadgets.
    Called again, it goes on where it stopped. `jobs` searches run at once.
    With `one_click`, only gadgets that a player can uncover count, and a window is needed too.
    """
    for name, value in ("effort", effort), ("jobs", jobs):
        if value is not None and value < 1:
            raise InputError(f"{name} must be 1 or more, not {value}")
    rule, deadline = find_tiling(tiling), Deadline(timeout)
    progress("looking for a wire", 0)
    try:
        WIRES[rule]
    except InputError:
        return BuildReport(rule, {}, ("wire",))
    build = _Build(
        Folder(folder, rule), bool(one_click), deadline, jobs or os.cpu_count() or 1, progress
    )
    with contextlib.suppress(UndecidedError):
        build.run(effort)
    return BuildReport(rule, build.folder.gadgets, tuple(build.missing()))


class _Build:
    def __init__(
        self, folder: Folder, one_click: bool, deadline: Deadline, jobs: int, progress: Progress
    ) -> None:
        self.folder, self.deadline, self.jobs, self.progress = folder, deadline, jobs, progress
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
        """One round. Threads are enough, as a solver that has much to do has its own process."""
        deadline = Deadline(self.deadline.remaining)

        def seek(need: Need) -> Gadget | None:
            limits = Limits(effort, _PATIENCE + number, self.folder.best_area(need))
            tried, record = self.folder.tried(need), partial(self.folder.record, need)
            return hunt(self.tiling, need, limits, tried, record, deadline)

        pool = ThreadPoolExecutor(self.jobs)
        try:
            futures = [pool.submit(seek, need) for need in needs]
            for done, (need, future) in enumerate(zip(needs, futures, strict=True)):
                self.progress(f"round {number + 1}: {need}", done / len(needs))
                if gadget := future.result():
                    self.folder.add(gadget, need)
        finally:
            deadline.restart(0)
            pool.shutdown(cancel_futures=True)

    def _compose(self) -> None:
        """Make what is missing of what is there. One composition may allow the next."""
        for need in self.needs:
            for recipe in RECIPES.get(need.kind, ()):
                if need.job in self.missing():
                    self.progress(f"composing: {need.job}", 0)
                    stock = [g for each in self.folder.gadgets.values() for g in orientations(each)]
                    if gadget := assemble(need, recipe, stock, self.deadline):
                        parts = ", ".join(dict.fromkeys(node.kind for node in recipe))
                        self.folder.add(replace(gadget, about=f"Composed of: {parts}."), need)
