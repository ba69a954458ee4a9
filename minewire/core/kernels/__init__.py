"""Kernels, the inner loops that the install compiles: what they declare, and how they load."""
