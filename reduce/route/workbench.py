"""A drawing loaded into the router's kernels."""

import numpy as np

from minewire.core.kernels.loading import built
from minewire.reduce.chance import Chance
from minewire.reduce.place.placer import Array
from minewire.reduce.route.costs import Costs
from minewire.reduce.route.drawing import Drawing
from minewire.reduce.route.moves import Mover
from minewire.reduce.route.tiles import DOWN, TileGrid
from minewire.reduce.stamp import refuse_past_limit

#: Kernels return after about this much work, so that Ctrl-C is noticed.
_WORK_PER_CALL = 1 << 22
#: No large board comes out with fewer cells for each tile, so a grid can be refused early.
_CELLS_PER_TILE = 16


class Workbench:
    """One drawing at a time, in the form in which it can be improved."""

    def __init__(self, costs: Costs, chance: Chance) -> None:
        self.costs, self._chance = costs, chance

    def load(self, drawing: Drawing) -> None:
        """Work on this drawing from now on. It starts without tolls."""
        refuse_past_limit(int(drawing.inside.sum()) * _CELLS_PER_TILE)
        vars(self).pop("_mover", None)  # Two large grids need not be held at once.
        self.inside, self.connections = drawing.inside, drawing.connections
        self._wiring = drawing.connections.wiring()
        grid = built(TileGrid)(self.inside.tolist(), list(self.costs.shapes), self.costs.crossing)
        grid.set_bulks(*self.costs.bulks)
        self._mover = built(Mover)(grid, self._wiring, self._chance)
        for number, (row, column) in enumerate(drawing.parts.tolist()):
            self._mover.put_part(number, row, column)
        for batch in np.array_split(drawing.wires, len(self.inside)):
            for wire in batch.tolist():
                self._mover.put_wire(*wire)

    def drawing(self) -> Drawing:
        """A copy of the present state."""
        rows = (self._mover.wires_in(row) for row in range(len(self.inside)))
        wires = np.concatenate([np.array(row, np.int64).reshape(-1, 4) for row in rows])
        parts = np.array(self._wiring.places(), np.int64)
        return Drawing(self.inside, parts, wires, self.connections.traded(self._wiring))

    def set_penalty(self, crossings: float) -> None:
        """Make a clash cost as much as that many tiles with a crossing."""
        tile = self.costs.crossing + 2 * self.costs.shapes[DOWN]
        self._mover.set_clash_cost(round(crossings * tile))

    def complete(self) -> bool:
        """Route whatever is not connected, clashes or not. False if the grid is far too crowded."""
        return all(self._mover.complete(net) for net in range(len(self.connections.weights)))

    def survey(self, rise: int = 0, keep: int = 0) -> int:
        """Count the clashes and raise their tolls; other tiles keep `keep` 256ths of theirs."""
        return self._mover.survey(rise, keep)

    def clash_places(self) -> Array:
        """The row and column of each clash in the last survey."""
        return np.array(self._mover.clash_places(), np.int64)

    def improve(self, work: int, share: int, heat: float) -> None:
        """Make moves, `share` in 100 of them at the last survey's clashes.

        The temperature is `heat` times the cost of a tile of straight wire.
        """
        temperature = heat * self.costs.shapes[DOWN]
        for done in range(0, work, _WORK_PER_CALL):
            self._mover.improve(min(work - done, _WORK_PER_CALL), share, temperature)
