"""A patch of board with ports, and its promises.

Library gadgets, printed figures and the search's candidates are all checked as patches.
"""
