"""Tiles: square pieces of one size, from which a board is laid under any rule.

A gadget with ports relies on counting clues in a sea of zeros. A tile relies on nothing but its
rule's definition, so the variants and the restricted numbers have libraries of tiles.
docs/internals/tiles.md has the method.
"""
