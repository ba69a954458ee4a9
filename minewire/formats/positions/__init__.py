"""Positions as people write them.

`reader` lists the steps, and docs/reference/positions.md the grammar.
"""
