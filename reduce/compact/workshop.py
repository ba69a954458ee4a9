"""A plan loaded into the compactor's kernels."""

from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from minewire.core.kernels.loading import built
from minewire.reduce.chance import Chance
from minewire.reduce.compact.floor import Floor, Node
from minewire.reduce.compact.kit import PASSING
from minewire.reduce.compact.ledger import Ledger
from minewire.reduce.compact.plan import Plan
from minewire.reduce.compact.seams import RELIEF, SQUASHING, Carver
from minewire.reduce.compact.shuffler import Shuffler
from minewire.reduce.compact.toolbox import Toolbox
from minewire.reduce.compact.tracer import Tracer
from minewire.reduce.place.placer import Array

#: Kernels return after about this much work, so that Ctrl-C is noticed.
_WORK_PER_CALL = 1 << 20
#: A seam is sought in every band of about so many sites.
_BAND = 120
_BATCH = 4096
#: Usually, the pieces that a search for a wire may try, and the sites that a move may add to each
#: stretch that it lifts.
_PATIENCE, _SWEEP = 21, 10


class Listing(NamedTuple):
    """A floor as plain numbers."""

    #: For each body: its form, row, column, turn and flips, and whether it keeps a window.
    bodies: Array
    #: For each straight wire or contact: a body and its port, and those to the right or below.
    links: Array


class Workshop:
    """One floor at a time, in the form in which it can be improved."""

    def __init__(self, plan: Plan, tools: Toolbox, chance: Chance) -> None:
        self.period = tools.kit.period
        jobs = [plan.jobs[job] for job in plan.job[: plan.nodes].tolist()]
        # The nodes of one job share their menu.
        models = {job: built(Node)(tools.menu(job.kind, job.rows), False) for job in set(jobs)}
        nodes = [models[job].twin() for job in jobs]
        floor = built(Floor)(tools.forms, round(2 * tools.kit.lean), tools.kit.lattice)
        tracer = built(Tracer)(floor, tools.real, tools.sketchy)
        self._ledger = built(Ledger)(tracer, nodes, built(Node)(tools.menu("bend", PASSING), True))
        self._carver = built(Carver)(self._ledger, self.period)
        self._shuffler = built(Shuffler)(tracer, nodes, chance)
        #: The frame's height and width.
        self.size = 0, 0

    def load(self, listing: Listing) -> None:
        """Work on this floor from now on."""
        self._ledger.clear()
        for done in range(0, len(listing.bodies), _BATCH):
            for body in listing.bodies[done : done + _BATCH].tolist():
                self._ledger.put_body(*body)
        for done in range(0, len(listing.links), _BATCH):
            for link in listing.links[done : done + _BATCH].tolist():
                self._ledger.put_link(*link)
        self.size = self._ledger.lay(0, 0, 0, 0)

    def listing(self) -> Listing:
        """A copy of the present state. The frame closes in on the footprints."""
        ledger = self._ledger
        numbers = range(ledger.strip())
        bodies = np.fromiter(chain.from_iterable(map(ledger.body, numbers)), np.int64)
        links = np.fromiter(
            (x for n in numbers for link in ledger.links(n) for x in link), np.int64
        )
        self.size = ledger.lay(0, 0, 0, 0)
        return Listing(bodies.reshape(-1, 6), links.reshape(-1, 4))

    def push_wall(self, side: int) -> None:
        """Move the wall on one side of a right floor one site into the footprints."""
        self._ledger.strip()
        self.size = self._ledger.lay(*(-int(other == side) for other in range(4)))

    def open_seams(self, axis: int) -> int:
        """Add room along seams that pass faults, and return how many there were."""
        return self._carve(axis, True, -RELIEF // 3)

    def close_seams(self, axis: int, sites: int) -> int:
        """Close seams that lose at most so many sites of footprint; return how many there were."""
        return self._carve(axis, False, sites * SQUASHING)

    def _carve(self, axis: int, opens: bool, limit: int) -> int:
        bands = max(1, self.size[axis] // _BAND)
        start, end = self._carver.begin(axis, bands)
        for first, last in pairwise(start + (end - start) * n // bands for n in range(bands + 1)):
            self._carver.find(first, last, opens, limit)
        seams = self._carver.shift(self.period if opens else -self.period)
        self.size = self._ledger.lay(0, 0, 0, 0)
        return seams

    def set_costs(self, overlap: float, misfit: float, reach: float = 1) -> None:
        """Set what a site of overlap costs, and a port that fits nothing."""
        self._shuffler.set_costs(
            round(overlap), round(misfit), round(_PATIENCE * reach), round(_SWEEP * reach)
        )

    def survey(self, rise: int = 0, kept: int = 256) -> int:
        """Count the faults and raise their tolls; other sites keep `kept` 256ths of theirs."""
        return self._shuffler.survey(rise, kept)

    def review(self, rise: int) -> int:
        """Raise the tolls of the known faults alone, and count those."""
        return self._shuffler.review(rise)

    def improve(self, work: float, share: int, temperature: float) -> None:
        """Make moves, `share` in 100 of them at the last survey's faults."""
        for done in range(0, round(work), _WORK_PER_CALL):
            self._shuffler.improve(min(round(work) - done, _WORK_PER_CALL), share, temperature)
