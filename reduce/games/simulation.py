"""Bit-parallel random simulation, to find out which combinations of values two signals take."""

from random import Random

_VECTORS = 4096
_ALL = (1 << _VECTORS) - 1
#: A combination that so many vectors show is common enough for the verifier's simulation to find.
_OFTEN = _VECTORS // 64


class Simulation:
    """The values of each signal under many random input vectors, as one bit for each vector.

    A signal that has not been given values counts as an input, and gets random ones.
    """

    def __init__(self) -> None:
        self._random = Random(0)
        self.words = {0: 0}

    def of(self, literal: int) -> int:
        """The values of a literal."""
        if literal >> 1 not in self.words:
            self.words[literal >> 1] = self.coin()
        return self.words[literal >> 1] ^ _ALL * (literal & 1)

    def coin(self) -> int:
        """Random values, for an input."""
        return self._random.getrandbits(_VECTORS)

    def often_zero(self) -> int:
        """Values for an error input: random in half of the vectors, and 0 in the rest.

        So half of the vectors have no error at all, and show what the circuit itself does.
        """
        return self._random.getrandbits(_VECTORS // 2)

    def run(self, kind: str, x: int, z: int, results: tuple[int, ...]) -> None:
        """Work out the values of the signals that a gate drives."""
        product, parity = self.of(x) & self.of(z), self.of(x) ^ self.of(z)
        values = {"and": [product], "xor": [parity], "adder": [product, parity]}[kind]
        self.words.update(zip(results, values, strict=True))


def show_all_rows(x: int, z: int) -> bool:
    """Whether two signals with these values often take each of 00, 01, 10 and 11."""
    return all((a & b).bit_count() >= _OFTEN for a in (x, x ^ _ALL) for b in (z, z ^ _ALL))
