"""The sets of numbers for which consistency is in P. docs/reference/census.md has the arguments."""

#: The largest such sets. A board that keeps to a subset keeps to these too.
EASY_SETS = frozenset({0, 7, 8}), frozenset({1, 7, 8})


def is_easy(numbers: frozenset[int]) -> bool:
    """Whether consistency is known to be in P for square boards that keep to these numbers."""
    return any(numbers <= easy for easy in EASY_SETS)
