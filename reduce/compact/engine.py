"""The engine on which steps 3 to 5 work: one floorplan in the kernels, and the prices on it.

`kernels/floorplan.py` explains violations and their history, and `kernels/seams.py` seams.
"""

import math
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from minewire.core.kernels.loading import built
from minewire.core.progress import Progress, StageProgress
from minewire.reduce.annealing import HUGE, MODULUS, RandomStream, geometric
from minewire.reduce.compact.kernels.floorplan import Floorplan, Node
from minewire.reduce.compact.kernels.loader import FloorLoader
from minewire.reduce.compact.kernels.moves import FloorAnnealer
from minewire.reduce.compact.kernels.seams import SQUASHING_COST, VIOLATION_REWARD, SeamCarver
from minewire.reduce.compact.kernels.wires import WireRouter
from minewire.reduce.compact.library.cell_library import WIRE_RELATION
from minewire.reduce.compact.library.records import LibraryRecords
from minewire.reduce.compact.step1_plan import Plan
from minewire.reduce.frame import Frame
from minewire.reduce.place.placer import Array
from minewire.reduce.threads import side_by_side

#: The columns of `Snapshot.instances`. `SITE` is the two of the row and the column.
MASTER, SITE, FIRST_PORT, FLIPS, HOLDS_WINDOW = 0, slice(1, 3), 3, 4, 5

#: The annealing schedule from its start to its end, in sites of area: the price of one site of
#: overlap, the price of a mismatched port, and the temperature.
_OVERLAP_PRICE, _MISMATCH_PRICE, _TEMPERATURE = (2, 9), (4, 40), (9.5, 5.9)
#: The last two were tuned for an AND gate of this area, and are scaled for other libraries.
_REFERENCE_GATE_AREA = 46
#: One-click gadgets fit together in fewer ways, so their moves need a temperature this much higher.
_ONE_CLICK_WARMTH = 1.7
#: Ordinarily, the pieces that a wire search may price, and the sites that a larger move may add to
#: each stretch of wire that it rips up.
_SEARCH_LIMIT, _EXTRA_STRETCH = 18, 15
#: A seam is sought in every strip of about so many sites, so a large floorplan gets several.
_STRIP = 120
#: The kernel returns after about this much work, so that Ctrl-C is noticed.
_WORK_PER_CALL = 1 << 20
#: So many rows of a snapshot are turned into Python's lists at once. All would take much memory.
_BATCH = 4096
#: The share of the work that is not done in bands. It mends wires that are longer than a band.
_UNBANDED = 0.1
#: Moves at the edge of a band are hindered, so bands grow with the floorplan. A height of so many
#: rows has two, and four times that height twice as many. Each needs a few violations to work on.
_HEIGHT_FOR_TWO_BANDS, _VIOLATIONS_FOR_A_BAND = 1200, 6


class Snapshot(NamedTuple):
    """A floorplan as plain numbers, without its plain wire."""

    #: For each instance: its master, row, column, first port and flips, and if it holds a window.
    #: The plan's nodes come first, in their order.
    instances: Array
    #: For each straight wire or contact: an instance and its port, and those right of it or below.
    links: Array

    @staticmethod
    def blank_instances(count: int) -> Array:
        """Rows of zeros for so many instances."""
        return np.zeros((count, HOLDS_WINDOW + 1), np.int64)


def _new_router(records: LibraryRecords) -> WireRouter:
    """A wire router on an empty floorplan."""
    library = records.library
    floorplan = built(Floorplan)(records.masters, round(2 * library.row_shift), library.lattice)
    wires = records.real_wires, records.placeholder_wires
    return built(WireRouter)(floorplan, *wires, library.window_delay)


class Engine:
    """Holds one floorplan of a plan at a time, and makes moves and seams on it."""

    def __init__(self, plan: Plan, records: LibraryRecords, random: RandomStream) -> None:
        library = records.library
        self.nodes, self.random, self._period = plan.nodes, random, library.period
        #: The height and width within the walls.
        self.size = 0, 0
        self._scale = library.area("and", 3) / _REFERENCE_GATE_AREA
        self._warmth = self._scale * (_ONE_CLICK_WARMTH if library.one_click else 1)
        functions = [plan.functions[index] for index in plan.function_of[: plan.nodes].tolist()]
        models = {
            function: built(Node)(records.match_groups(function.kind, function.relation), False)
            for function in set(functions)
        }
        nodes = [models[function].copy() for function in functions]
        bend = built(Node)(records.match_groups("bend", WIRE_RELATION), True)
        self._records, router = records, _new_router(records)
        self._loader = built(FloorLoader)(router, nodes, bend)
        self._carver = built(SeamCarver)(self._loader, library.period)
        self._annealer = built(FloorAnnealer)(router, nodes, random)
        self._bands: list[FloorAnnealer] = []

    def load(self, snapshot: Snapshot) -> None:
        """Work on this floorplan from now on. It starts without history."""
        self._loader.clear()
        for done in range(0, len(snapshot.instances), _BATCH):
            for instance in snapshot.instances[done : done + _BATCH].tolist():
                self._loader.put_instance(*instance)
        for done in range(0, len(snapshot.links), _BATCH):
            for link in snapshot.links[done : done + _BATCH].tolist():
                self._loader.put_link(*link)
        self.size = self._loader.lay(0, 0, 0, 0)

    def snapshot(self) -> Snapshot:
        """A copy of the present state. Afterwards the walls just enclose the footprints."""
        loader = self._loader
        numbers = range(loader.take_up_plain_wire())
        instances = np.fromiter(chain.from_iterable(map(loader.instance, numbers)), np.int64)
        links = np.fromiter(
            (field for n in numbers for link in loader.links(n) for field in link), np.int64
        )
        self.size = loader.lay(0, 0, 0, 0)
        return Snapshot(instances.reshape(-1, HOLDS_WINDOW + 1), links.reshape(-1, 4))

    def set_prices(self, done: float, range_factor: float = 1) -> float:
        """Price the violations for a point of the schedule, and return the temperature there.

        `done` is 0 at the start and 1 at the end. Beyond that the prices go on rising, and the
        temperature stays. Moves may search and rip up `range_factor` times as much as usual.
        """
        self._annealer.set_costs(
            round(geometric(*_OVERLAP_PRICE, done)),
            round(self._scale * geometric(*_MISMATCH_PRICE, done)),
            round(_SEARCH_LIMIT * range_factor),
            round(_EXTRA_STRETCH * range_factor),
        )
        return self._warmth * geometric(*_TEMPERATURE, min(done, 1))

    def count_violations(self, rise: int = 0, kept: int = 256) -> int:
        """Count the violations, and add `rise` to their history. Other sites keep `kept` / 256."""
        return self._annealer.count_violations(rise, kept)

    def recount_violations(self, rise: int) -> int:
        """The same for only the known violations, without a pass over the whole floorplan."""
        return self._annealer.recount_violations(rise)

    def improve(
        self, work: float, focus: int, temperature: float, progress: StageProgress, done: float
    ) -> None:
        """Make moves, `focus` percent of them at the violations of the last count.

        Most are made in bands, side by side. The rest can reach from one band into another.
        Meanwhile `progress` is told that the part `done` is done.
        """
        rows, whole = sorted(self._annealer.violation_rows()), self._annealer
        cuts = self._cuts(rows)
        while len(self._bands) <= len(cuts):
            random = built(RandomStream)(1 + self.random.below(MODULUS - 1))
            self._bands.append(built(FloorAnnealer)(_new_router(self._records), [], random))
        bands = self._bands[: len(cuts) + 1] if cuts else []
        shares = [
            (1 - _UNBANDED) * band.take_band(whole, top, bottom) / len(rows)
            for band, (top, bottom) in zip(bands, pairwise([-HUGE, *cuts, HUGE]), strict=False)
        ]

        def spend(annealer: FloorAnnealer, share: float, report: Progress) -> None:
            for left in range(round(share * work), 0, -_WORK_PER_CALL):
                report("", done)
                annealer.improve(min(left, _WORK_PER_CALL), focus, temperature)

        def report(stage: str, done: float) -> None:
            progress(done)

        side_by_side([partial(spend, *each) for each in zip(bands, shares, strict=True)], report)
        for band in bands:
            band.hand_back(whole)
        spend(whole, _UNBANDED if bands else 1, report)

    def _cuts(self, rows: list[int]) -> list[int]:
        """The rows between bands that have about equally many of the violations in these `rows`."""
        bands = 2 * round(math.sqrt(self.size[0] / _HEIGHT_FOR_TWO_BANDS))
        bands = min(bands, len(rows) // _VIOLATIONS_FOR_A_BAND)
        # The cuts wander, so that no place is always at one.
        wander = self.random.below(61) - 30
        return [rows[(100 * n + wander) * len(rows) // (100 * bands)] for n in range(1, bands)]

    def axis_to_shrink(self, frame: Frame) -> int:
        """The axis that is too long for the frame. One time in four it is the other one."""
        return frame.longer_axis(self.size) ^ (self.random.below(4) == 0)

    def grow(self, frame: Frame) -> None:
        """Add room at the violations, mostly along the axis that is too short for the frame."""
        size, axis = self.size, 1 - self.axis_to_shrink(frame)
        self.open_seams(axis)
        if self.size == size:
            self.open_seams(1 - axis)

    def push_wall(self, side: int) -> None:
        """Move the wall on one side a site into the footprints, which makes overlaps there."""
        self._loader.take_up_plain_wire()
        self.size = self._loader.lay(*(-int(other == side) for other in range(4)))

    def open_seams(self, axis: int) -> int:
        """Add room along seams that pass violations, and return how many seams there were."""
        # A seam must keep at least a third of the reward for one violation.
        return self._carve(axis, True, -VIOLATION_REWARD // 3)

    def close_seams(self, axis: int, sites: int) -> int:
        """Close seams that squash at most so many sites of footprint, and return their number."""
        return self._carve(axis, False, sites * SQUASHING_COST)

    def _carve(self, axis: int, opens: bool, limit: int) -> int:
        """Open or close the cheapest seam of each strip, where that costs at most `limit`."""
        strips = max(1, self.size[axis] // _STRIP)
        start, end = self._carver.begin(axis, strips)
        for first, last in pairwise(start + (end - start) * n // strips for n in range(strips + 1)):
            self._carver.find(first, last, opens, limit)
        seams = self._carver.shift(self._period if opens else -self._period)
        self.size = self._loader.lay(0, 0, 0, 0)
        return seams
