"""Boolean formulas and equations. docs/reference/circuits.md states the grammar.

`tokens` or `latex` cuts the text up, `statements` finds the formulas in it, `words` decides what
each word means, `parser` orders the operations, and `reader` makes gates of them.
"""
