"""Kernel: a counter that lets Ctrl-C and time limits interrupt a long loop."""

from minewire.core.kernels.declarations import Check


class Pulse:
    """Counts steps of work, and calls a `Check` after every 512."""

    steps: int

    def __init__(self) -> None:
        self.steps = 0

    def beat(self, check: Check) -> None:
        """Count one more step."""
        self.steps += 1
        if self.steps & 511 == 0:
            check()
