"""The site of each instance of a plan. Rows are set from the top, and then columns from the left.

Each takes the first position that fits. A wire's filling lies at the wire's far end: just above the
instance that it leads to, or just left of it.
"""

from collections.abc import Iterable, Sequence
from itertools import count

from minewire.core.board import LABEL_ROWS
from minewire.core.progress import Progress
from minewire.reduce.textbook.cell_library import ACROSS, DOWN, Filling, Master, TextbookLibrary
from minewire.reduce.textbook.plan import Instance, Plan, Track

#: The sites from the start of a gate's block to its next instance, which leave room for a label.
LEAST_BLOCK = 10


def filling_above(instance: Instance, library: TextbookLibrary) -> tuple[Filling, int]:
    """The filling of the wire down to an instance, and a row for it clear of the track."""
    assert instance.above is not None
    assert instance.operand is not None
    length = instance.row - instance.above.bottom
    filling = library.filling(DOWN, length, instance.operand.inverted, _is_second(instance))
    lift = 0
    if filling.before + filling.after > library.plain[DOWN].width:
        lift = max(0, library.above + library.gap - min(instance.master.west, instance.master.east))
    lowest = instance.row - filling.length - lift - -lift % library.period
    if instance.operand.inverted:  # The inverters of a band line up at its top.
        return filling, min(lowest, instance.ceiling + (lowest - instance.ceiling) % library.period)
    return filling, lowest


def _is_second(instance: Instance) -> bool:
    """Whether it is the second of its block, and so has room for an inverter on its left."""
    return instance.before is not None and instance.before.job == "turn-across"


def _extent(instance: Instance, library: TextbookLibrary) -> tuple[int, int]:
    """The columns that an instance and the wire above it need, counted from the left of its box.

    A gate keeps room for an inverter on each operand from a rail, so that all clauses look alike.
    """
    left, right = 0, instance.master.width
    if instance.operand:
        fillings = [filling_above(instance, library)[0]]
        if instance.job != "crossover" and not instance.operand.signal.operands:
            fillings = [
                library.filling(DOWN, n, True, _is_second(instance)) for n in range(library.period)
            ]
        left = min(left, *(instance.master.north - filling.before for filling in fillings))
        right = max(right, *(instance.master.north + filling.after for filling in fillings))
    return left, right


def place(plan: Plan, library: TextbookLibrary, progress: Progress) -> None:
    """Give every instance its gadget, its row and its column."""
    for track in (*plan.rails, *(track for band in plan.bands for track in band)):
        for instance in track.instances:
            instance.master = library[instance.job]
    spacing = _rail_spacing(library)
    for rail in plan.rails:
        for instance in rail.instances:
            instance.row = rail.band * spacing - instance.master.west
    first_free, labelled = (
        bottom((instance for rail in plan.rails for instance in rail.instances), library),
        0,
    )
    for band in plan.bands:
        _set_rows(band, first_free + library.gap, first_free + max(library.gap, labelled), library)
        first_free, labelled = (
            bottom((instance for track in band for instance in track.instances), library),
            LABEL_ROWS,
        )
    _Sweep(plan, library).run(progress)


def _rail_fillings(library: TextbookLibrary) -> list[Filling]:
    """What a rail may need between two columns, which are a whole number of periods apart."""
    masters = library["tap"], library["crossover"]
    return [library.filling(ACROSS, a.south - a.width - b.south) for a in masters for b in masters]


def _rail_pitch(library: TextbookLibrary) -> int:
    """The least distance between two columns that tap the rails, whichever they tap."""
    masters = library["tap"], library["crossover"]
    width = max(s.south for s in masters) + max(s.width - s.south for s in masters)
    drift = abs(masters[1].south - masters[1].north)
    needed = width + max(
        drift + library.gap, *(filling.length for filling in _rail_fillings(library))
    )
    return needed + -needed % library.period


def _rail_spacing(library: TextbookLibrary) -> int:
    """The distance between two rails. A column has its width to itself on all of them."""
    masters, fillings = (library["tap"], library["crossover"]), _rail_fillings(library)
    ends = [library[job] for job in ("variable", "cut-off", "force-0", "force-1")]
    least = library.gap + max(
        max(s.height - s.west for s in masters) + max(f.before for f in fillings),
        max(f.after for f in fillings) + max(s.west for s in masters),
        max(s.height - s.west for s in ends) + max(s.west for s in ends),
    )

    def fits(spacing: int, upper: Master) -> bool:
        length = spacing - (upper.height - upper.west) - masters[1].west
        return library.filling(DOWN, length).length <= length

    return next(n for n in count(least) if all(fits(n, upper) for upper in masters))


def bottom(instances: Iterable[Instance], library: TextbookLibrary) -> int:
    """The first row below these instances, whatever fillings the wires between them will get."""
    return max(
        max(instance.bottom, instance.row + instance.master.west + library.below)
        for instance in instances
    )


def _set_rows(
    band: Sequence[Track], fillings_from: int, stops_from: int, library: TextbookLibrary
) -> None:
    """Put a band as high as the wires from above allow, with all its signals leaving on one line.

    A gate's output may lie higher than its input, so a long chain starts further down.
    """
    levels: dict[Instance, int] = {}
    for track in band:
        level = 0
        for instance in reversed(track.instances):
            levels[instance] = level
            level += instance.master.west - instance.master.east

    def fits(instance: Instance, line: int) -> bool:
        instance.row, instance.ceiling = line - instance.master.east, fillings_from
        if min(instance.row, line - library.above) < stops_from:
            return False
        return instance.above is None or filling_above(instance, library)[1] >= fillings_from

    line = stops_from
    while not all(fits(instance, line + level) for instance, level in levels.items()):
        line += 1


class _Sweep:
    """Sets the columns from left to right. Each band's *frontier* is its first free column."""

    def __init__(self, plan: Plan, library: TextbookLibrary) -> None:
        self.plan, self.library, self.pitch = plan, library, _rail_pitch(library)
        self.frontier = [0] * (len(plan.rails) + len(plan.bands))
        crossover = library["crossover"]
        #: A wire moves this far right at each crossover, and so do the columns on the rails.
        self.drift = crossover.south - crossover.north

    def run(self, progress: Progress) -> None:
        """Set every instance's column."""
        library, rails = self.library, self.plan.rails
        # Where the next column may leave the first rail, in phase with the variables.
        lead = library["variable"].width + library["tap"].south
        for index, instances in enumerate(self.plan.columns):
            if index % 64 == 0:
                progress("laying out", index / len(self.plan.columns))
            if (band := instances[0].track.band) < len(rails):
                offset = self.drift * band - instances[0].master.south
                lead = self._set(instances, lead + offset, library.period) - offset + self.pitch
            else:
                self._set(instances, 0, 1)
        for tracks, bands in ((rails, len(rails)), (self.plan.outputs.values(), None)):
            edge = max(self.frontier[:bands]) + library.gap + library.filling(ACROSS, 0).length
            for *_, last, end in (track.instances for track in tracks):
                self._set([end], edge + (last.right - edge) % library.period, library.period)

    def _set(self, instances: Sequence[Instance], least: int, step: int) -> int:
        """Put a column at the first place that fits, of `least` and each `step` beyond it."""
        library, frontier, plain = self.library, self.frontier, self.library.plain[DOWN]
        offsets, start = [0], least
        for instance in instances[1:]:
            assert instance.above is not None
            middle = offsets[-1] + instance.above.master.south
            passed = frontier[instance.above.track.band + 1 : instance.track.band]
            if passed:
                start = max(start, max(passed) + library.gap + plain.north - middle)
            offsets.append(middle - instance.master.north)
        for instance, offset in zip(instances, offsets, strict=True):
            start = max(start, self._first_free(instance) - offset)
        start += (least - start) % step
        spans = [n - s.before.right for s, n in zip(instances, offsets, strict=True) if s.before]
        while any(library.filling(ACROSS, start + span).length > start + span for span in spans):
            start += step
        for instance, offset in zip(instances, offsets, strict=True):
            instance.column, band = start + offset, instance.track.band
            frontier[band] = max(frontier[band], instance.column + _extent(instance, library)[1])
            if instance.above:
                first = instance.above.track.band + 1
                beyond = instance.column + instance.master.north - plain.north + plain.width
                frontier[first:band] = [beyond] * (band - first)
        return start

    def _first_free(self, instance: Instance) -> int:
        """The first column at which an instance clears all that is in its band so far."""
        free = (
            self.frontier[instance.track.band]
            + self.library.gap
            - _extent(instance, self.library)[0]
        )
        if (
            instance.before
            and not instance.above
            and instance.row - self.library.gap >= instance.before.row
        ):
            free = instance.before.right
        if instance.before and _is_second(instance):
            free = max(free, instance.before.column + LEAST_BLOCK)
        return free
