"""Kernel: top-level names that `sample.py` has too."""

N, LIMIT = 1000, 7


def twice(number: int) -> int:
    return number + number + N


def shared_name() -> int:
    return twice(N)
