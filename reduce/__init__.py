"""The compiler, which turns a circuit into a board. `compiler.py` runs its passes in this order:

1. `logic/` maps the circuit to the gates that gadgets exist for, and optimises it.
2. `place/` gives every gate a position, so that wires are short.
3. `route/` draws the wires on a coarse grid of tiles, and so fixes where they split and cross.
4. `compact/` picks a gadget for every gate and piece of wire, and packs the gadgets closely.
5. `stamp.py` writes the gadgets' cells into a board, and `trim.py` drops needless edges.

`layout.py` runs passes 2 to 4 several times and keeps the smallest result. For another problem than
consistency, `games/` adds gates after pass 1. For the textbook style, `textbook/` takes the place
of passes 1 to 4.
"""
