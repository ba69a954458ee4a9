"""The cell library: a tiling's gadgets, prepared for the layout.

`masters.py` reduces each gadget to its sites and ports, `wire_tables.py` works out what wires cost,
and `cell_library.py` indexes both. `records.py` copies them into the kernels' records.
"""
