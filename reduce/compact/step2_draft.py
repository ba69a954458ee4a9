"""Step 2: the first floorplan. It spreads the plan's tiles over the sites, with placeholders."""

import math

import numpy as np

from minewire.reduce.budget import COMPACTING
from minewire.reduce.compact.engine import FIRST_PORT, HOLDS_WINDOW, MASTER, SITE, Snapshot
from minewire.reduce.compact.library.cell_library import CellLibrary
from minewire.reduce.compact.spacing import LEAST_GAP, Spacer
from minewire.reduce.compact.step1_plan import Plan, choose_windows
from minewire.reduce.place.placer import Array
from minewire.reduce.sides import EAST_SIDE, SOUTH_SIDE, opposite
from minewire.reduce.stamp import refuse_past_limit

#: The share of the draft that gadgets and wires should fill, with the usual work. It is higher if
#: there are many variants to choose from, and no one-click player has to get through them.
_DENSE_FILL, _SPARSE_FILL = 0.86, 0.63
#: The fill that can be made legal grows with this power of the work, up to so many times the usual.
_FILL_BY_WORK, _MOST_WORK = 0.1, 3


def pitch_for(plan: Plan, library: CellLibrary, work: float) -> float:
    """The sites from one tile to the next, as close as so much work for each node can mend."""
    fill = _DENSE_FILL if library.has_many_variants and not library.one_click else _SPARSE_FILL
    fill *= min(work / COMPACTING.usual, _MOST_WORK) ** _FILL_BY_WORK
    # Macros are left out, since `draft` adds room for them.
    areas = [
        0
        if function.kind in library.macros
        else library.area(function.kind, function.shape.bit_count())
        for function in plan.functions
    ]
    node_area = float(np.array(areas)[plan.function_of].sum())
    if library.window_area:
        node_area += library.window_area * int(choose_windows(plan).sum()) / 2
    # Each wire is listed at both its ends.
    lengths = np.abs(plan.tiles[plan.links] - plan.tiles[:, None]).sum(axis=2)[plan.links >= 0]
    wire_area = library.wire_pitch * float((lengths - 1).sum()) / 2
    rows, columns = plan.tiles.T
    tiles = fill * (np.ptp(rows) + 1) * (np.ptp(columns + library.row_shift * rows) + 1)
    # This solves tiles * pitch**2 = wire_area * pitch + node_area.
    pitch = (wire_area + math.sqrt(wire_area**2 + 4 * tiles * node_area)) / (2 * tiles)
    return max(LEAST_GAP, pitch)


def draft(plan: Plan, library: CellLibrary, pitch: float) -> Snapshot:
    """A placeholder for each node, on average `pitch` sites from tile to tile, evenly spaced."""
    refuse_past_limit(round(len(plan.tiles) * pitch**2))
    keys = [(library.macros.get(function.kind, 1), function.shape) for function in plan.functions]
    sizes = np.array([size for size, _ in keys])[plan.function_of]
    instances = Snapshot.blank_instances(len(plan.tiles))
    masters = np.array([library.node_placeholders[key] for key in keys])
    instances[:, MASTER] = masters[plan.function_of]
    middles = np.empty_like(plan.tiles)
    for axis, lines in enumerate(plan.tiles.T):
        # Each row and column is widened to hold its largest placeholder, with a site on each side.
        extra = np.zeros(lines.max() + 1)
        np.maximum.at(extra, lines, sizes + 2 - pitch)
        middles[:, axis] = lines * pitch + (np.cumsum(extra) - extra / 2)[lines]
    areas = [library.area(function.kind, function.shape.bit_count()) for function in plan.functions]
    radii = np.maximum(np.sqrt(areas)[plan.function_of], sizes) / 2
    middles = Spacer(plan, library, radii, sizes // 2).spaced(middles)
    instances[:, SITE] = middles - sizes[:, None] // 2
    is_wired = plan.links >= 0
    port_at = np.cumsum(is_wired, axis=1) - 1
    first, side = np.nonzero(is_wired & np.isin(range(4), (EAST_SIDE, SOUTH_SIDE)))
    second, facing = plan.links[first, side], np.array([opposite(each) for each in range(4)])[side]
    links = np.column_stack([first, port_at[first, side], second, port_at[second, facing]])
    snapshot = Snapshot(instances, links)
    if not library.one_click:
        return snapshot
    return _with_windows(snapshot, library, choose_windows(plan)[first, side], side, sizes)


def _with_windows(
    snapshot: Snapshot, library: CellLibrary, has_window: Array, sides: Array, sizes: Array
) -> Snapshot:
    """The draft with a placeholder of one site, which holds a window, at the start of some links.

    Whenever such a wire is laid again, the search has to put a window into it. `has_window` and
    `sides` are for each link, and `sizes` for each instance.
    """
    instances, links = snapshot
    chosen = has_window > 0
    is_across, cut = sides[chosen] == EAST_SIDE, links[chosen]
    holders = Snapshot.blank_instances(len(cut))
    holders[:, HOLDS_WINDOW] = 1
    for axis, side in enumerate((SOUTH_SIDE, EAST_SIDE)):
        master = library.placeholder_wires.pieces[side][0][0].master
        # Its ports are listed clockwise, so a wire that runs across enters by the second.
        entry, along = library.masters[master].ports[axis], is_across == axis
        holders[along, MASTER], holders[along, FIRST_PORT] = master, axis
        holders[along, SITE] = 1 - axis - entry.row, axis - entry.column
    # So far the sites count from the port of the node before, in the middle of its side.
    half = sizes[cut[:, 0], None] // 2
    to_port = half * (1 + np.column_stack([~is_across, is_across]))
    holders[:, SITE] += instances[cut[:, 0], SITE] + to_port
    numbers, entries = len(instances) + np.arange(len(cut)), np.zeros(len(cut), np.int64)
    before = np.column_stack([cut[:, :2], numbers, entries])
    after = np.column_stack([numbers, entries + 1, cut[:, 2:]])
    return Snapshot(
        np.concatenate([instances, holders]), np.concatenate([links[~chosen], before, after])
    )
