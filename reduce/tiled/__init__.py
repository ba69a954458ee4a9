"""Boards made of tiles, for the variants, restricted numbers, and rules whose wires cannot shift.

`routed.py` takes its places from the router, and `textbook.py` from the textbook style's plan.
`sheet.py` turns jobs in their places into cells.
"""
