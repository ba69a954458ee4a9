"""How much work the compactor does for each node, and how densely it can pack with that."""

from minewire.reduce.compact.library.cell_library import CellLibrary

#: The work for each node at an effort of 1, and the least with which legalisation ends quickly.
USUAL_WORK, _LEAST_WORK = 7500, 600
#: A floorplan with more nodes than this gets no more work in all, so its time grows more slowly.
#: But each node keeps at least this share of its work.
LARGE_FLOORPLAN, LEAST_SHARE = 6000, 0.2
#: The share of the first floorplan that gadgets and wires should fill, with the usual work. It is
#: highest if there are many variants to choose from, and lowest for one-click gadgets.
_DENSE_UTILISATION, _SPARSE_UTILISATION, _ONE_CLICK_UTILISATION = 0.73, 0.55, 0.44


def _share(nodes: int) -> float:
    return min(1, max(LARGE_FLOORPLAN / nodes, LEAST_SHARE))


def work_per_node(asked: float, nodes: int) -> float:
    """The work that each of so many nodes gets, if the budget has `asked` for that much."""
    return max(_LEAST_WORK, asked * _share(nodes))


def utilisation(library: CellLibrary, asked: float, nodes: int) -> float:
    """The share of the first floorplan to fill. With less work, it has to start a little looser."""
    usual = _DENSE_UTILISATION if library.has_many_variants else _SPARSE_UTILISATION
    looseness: float = min(1, max(_LEAST_WORK, asked) / USUAL_WORK) ** 0.1 * _share(nodes) ** 0.03
    return (_ONE_CLICK_UTILISATION if library.one_click else usual) * looseness
