"""Kernel: constructs that C would get wrong if they were translated word for word."""

from __future__ import annotations

from math import log

from sample_neighbour import LIMIT, shared_name
from sample_neighbour import twice as other_twice

from minewire.core.kernels.declarations import Big, Check, Small, big, exported, without_lock

N = 3


def twice(N: int) -> int:
    return 2 * N


class Link:
    value: Small
    next: Link | None

    def __init__(self, value: int) -> None:
        self.value, self.next = value, None


class Sample:
    count: int
    small: Small
    numbers: list[Small]
    links: list[Link]
    current: Link

    @exported
    def __init__(self, numbers: list[Small]) -> None:
        self.count, self.small, self.numbers = 0, 100_000, numbers
        self.links = [Link(value) for value in range(3)]
        self.current = self.links[0]

    def _bump(self) -> int:
        self.count += 1
        self.current = self.links[self.count % 3]
        return self.count

    def _new_link(self, value: int) -> Link | None:
        return Link(value) if value > 0 else None

    @exported
    def names(self, arena: int, LIMIT: int) -> tuple[int, ...]:
        int_, new = shared_name(), N
        return twice(arena), other_twice(arena), LIMIT, int_, new

    @exported
    def arithmetic(self, a: int, b: int) -> tuple[float, ...]:
        shift = abs(b) % 50
        rounded = a // b, a % b, a / b, int(a / b), a >> 2, -a, ~a, min(a, b, LIMIT), a or b
        return *rounded, 1 << shift, self.small * self.small, (a < b) + (a > 0), a < b < 5

    @exported
    def order(self, a: int, b: int) -> list[int]:
        seen = [self.count + self._bump(), max(self._bump(), self.count, a), self.count]
        seen.append(min(self._bump() * b, self._bump()))
        self.count += self._bump()
        self.current.value += self._bump()
        self.numbers[self._bump() % 3] += self._bump()
        self.numbers[self._bump() % 3] = self.count
        self.current.next = self.current = self.links[a % 3]
        a, self.numbers[a % 3], b = b, a, a
        seen += [link.value + 100 * (link.next is link) for link in self.links]
        return [*seen, *[n * n * n for n in self.numbers], a, b, self.count]

    @exported
    def lists(self, a: int, b: int) -> list[int]:
        links: list[Link] = []
        holes: list[Link | None] = [None] * (a % 3 + 1)
        empty: list[Small] = [0] * -abs(b)
        links.append(Link(a))
        for link in links:
            if len(links) < 20:
                links.append(Link(link.value + b))
        holes[-1] = self._new_link(a)
        found = [links[-1].value, links.pop().value, links[-N].value, self.numbers[-1], a]
        found += [a * b for a in range(3)] + [a, len(links), len(empty), int(holes[-1] is None)]
        while links:
            if links.pop().value == b:
                break
        else:
            found.append(found[-1])
        return found

    @exported
    def large(self, a: int, b: int) -> tuple[Big, int]:
        total = 0
        for _ in range(3):
            total += big(a) << 80
        return total // b, self._lowest()

    def _lowest(self) -> int:
        return -(1 << 62)

    @without_lock
    def spin(self, turns: int) -> int:
        total = 0
        for turn in range(turns):
            link = self._new_link(turn % 1000 - 998)
            if link is not None:
                total += link.value
        return total

    @exported
    def quotient(self, a: int, b: int) -> int:
        return a // b

    @exported
    def fault(self, which: int, n: int, check: Check) -> int:
        if which == 0:
            return self.numbers[n]  # index
        if which == 1:
            return n * n  # product
        if which == 2:
            self.small = n  # narrow
        if which == 3:
            return 1 << n  # shift
        if which == 4:
            assert n > 0  # assertion
        if which == 5:
            return self.current.next.value  # null
        if which == 6:
            return int(log(n))  # domain
        while which == 7:  # endless
            self.count = 0
        check()
        return 0
