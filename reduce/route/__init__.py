"""Pass 3: global routing. It draws the wires between the gates, on a coarse grid of tiles.

`router.py` runs the pass, and gives a `Drawing` (`drawing.py`). `costs.py` prices the tiles from
the gadget library. The rest are kernels, each of which builds on the one before: `grid.py` holds
the tiles, `search.py` finds a path, `rip_up.py` reroutes a net, and `anneal.py` makes the moves.
"""
