"""Pass 4: compaction. It picks a gadget for every node and wire, and packs them into few sites.

`compactor.py` runs the numbered steps in their order. Steps 3 to 5 work on one floorplan through
`engine.py`, whose inner loops are in `kernels/`. `library/` is the cell library from which they
choose, and `spacing.py` evens out the draft.
"""
