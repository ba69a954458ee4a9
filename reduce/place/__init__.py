"""Pass 2: placement. It gives every gate a position, so that wires are short.

`placer.py` runs the pass, on a netlist with numbered pins from `connections.py`. The kernel
`wiring.py` holds that netlist while it changes, and the kernel `anneal.py` makes the moves.
"""
