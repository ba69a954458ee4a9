"""The compactor's inner loops. Each of these kernels builds on those before it:

1. `masters.py` holds the cell library: every gadget in every orientation.
2. `floorplan.py` lays instances of them on the grid of sites, and prices their violations.
3. `wires.py` finds the cheapest wire between two ports.
4. `nodes.py` finds the best gadget and site for a gate, a splitter or a crossing.
5. `moves.py` makes annealing moves from those two searches.
6. `loader.py` turns a floorplan into plain numbers and back.
7. `seams.py` cuts through a floorplan, to add room or to remove it.

`springs.py` stands apart. It spaces the draft, before there is a floorplan.
"""
