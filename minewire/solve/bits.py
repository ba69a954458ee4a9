"""Sets of layouts or of cells, as integers with a bit for each."""

import numpy as np

from minewire.core.rules.cells import Mask


def pack(members: Mask) -> int:
    """The set of the indices at which `members` is true.

    >>> unpack(pack(np.array([True, False, True])), 3).tolist()
    [True, False, True]
    """
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")


def unpack(members: int, size: int) -> Mask:
    """For each index below `size`, whether it is in the set."""
    data = np.frombuffer(members.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(data, count=size, bitorder="little").view(np.bool_)
