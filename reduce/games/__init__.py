"""Boards for problems of the game itself, which docs/reference/games.md describes.

Each is an ordinary layout of a changed network. `pose.py` picks the change for a problem.
`inference.py` and `crossings.py` make sure that no covered cell is constant, with the help of
`simulation.py`. `peeks.py` adds the gadgets that reveal values, and `peek_cells.py` lets the
compactor use them. `builder.py` adds gates for all of these.
"""
