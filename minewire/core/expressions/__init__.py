"""Circuits written as Python expressions: `signal.py` has the bits, `bus.py` the numbers, and
`counting.py` says how many of some signals are true. `gates.py` makes a circuit of them.
"""
