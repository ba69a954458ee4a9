"""Laying out a recipe: part after part, each where its wires are shortest, with some luck."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice, product
from operator import or_

import numpy as np

from minewire.core.deadline import Deadline
from minewire.gadgets.build.needs import JOBS, Need
from minewire.gadgets.build.recipes import Node, with_windows
from minewire.gadgets.build.sheet import SIZE, Block, End, Trail, Wiring, block_of, extended
from minewire.gadgets.check.reach import Outset, out_of_reach, showing_phase
from minewire.gadgets.files.compose import Part, compose
from minewire.gadgets.files.writer import PRIME
from minewire.gadgets.gadget import MAX_SITES, Gadget, Port, Side
from minewire.gadgets.kinds import SPECS
from minewire.gadgets.wires import WIRES

#: How many ends of a wire are looked at: to hang a part on it, to close a ring, and to leave.
_NEAR, _FAR, _OUT = 12, 1_200, 600
#: The layouts that are begun, and the finished ones of which the smallest is kept.
_TRIES, _ENOUGH = 80, 8
#: The periods of straight wire for which every open end is left room.
_RUNWAY = 2
_WIRING = ("wire", "bend", "inverter", "phase-shifter")


def assemble(
    need: Need, recipe: Sequence[Node], stock: Sequence[Gadget], deadline: Deadline
) -> Gadget | None:
    """A gadget for the need, up to the signs of its ports, made of the turned gadgets `stock`."""
    if need.one_click:
        recipe = with_windows(recipe)
        stock = [_padded(gadget) for gadget in stock if gadget.one_click]
    menus = [list(_blocks(node, stock, need.one_click)) for node in recipe]
    if not all(menus):
        return None
    wiring = Wiring([gadget for gadget in stock if gadget.kind in _WIRING], need.one_click)
    tries = (_Draft(wiring, random.Random(seed), deadline) for seed in range(_TRIES))
    done = filter(None, (draft.finished(need, recipe, menus) for draft in tries))
    if need.one_click:
        done = filter(lambda gadget: not out_of_reach(gadget, Outset.WIRES, deadline), done)
    return min(islice(done, _ENOUGH), key=lambda gadget: gadget.covered.size, default=None)


def _padded(gadget: Gadget) -> Gadget:
    """With some wire below and on the right, which a player needs between two gadgets."""
    period, parts = WIRES[gadget.tiling].period, gadget.tiling.parts
    sides = {port.side for port in gadget.ports} if gadget.kind != "wire" else set()
    # A short wire between two such ports would not show which of its cells are clues.
    period *= 1 + (len(showing_phase(gadget)) < len(gadget.ports))
    height, width = (
        gadget.height + period * (Side.S in sides),
        gadget.width + period * (Side.E in sides),
    )
    box = np.s_[period : period + height, period * parts : (period + width) * parts]
    covered, states = gadget.wired(period)
    return replace(gadget, covered=covered[box], states=states[:, *box])


def _blocks(node: Node, stock: Sequence[Gadget], gap: bool) -> Iterator[Block]:
    """The ways in which a gadget can be the node."""
    count, primes = len(node.links), [link.endswith(PRIME) for link in node.links]
    rows = [[v ^ p for v, p in zip(row, primes, strict=True)] for row in SPECS[node.kind].relation]
    for gadget in stock:
        if JOBS.get(gadget.kind, gadget.kind) != node.kind or len(gadget.ports) != count:
            continue
        clockwise = sorted(range(count), key=lambda i: gadget.ports[i].side)
        for turn, flips in product(range(count), product((0, 1), repeat=count)):
            ports = clockwise[turn:] + clockwise[:turn]
            wanted = {tuple(v ^ flip for v, flip in zip(row, flips, strict=True)) for row in rows}
            if wanted == {tuple(row[i] for i in ports) for row in gadget.own_rows}:
                yield block_of(gadget, ports, flips, gap)


def _edges(parts: Sequence[Part]) -> Mapping[Side, int]:
    """The outermost line of sites on each side."""
    return {
        Side.N: min(part.row for part in parts),
        Side.E: max(part.column + part.gadget.width - 1 for part in parts),
        Side.S: max(part.row + part.gadget.height - 1 for part in parts),
        Side.W: min(part.column for part in parts),
    }


class _Draft:
    """One try at a layout."""

    def __init__(self, wiring: Wiring, chance: random.Random, deadline: Deadline) -> None:
        self.wiring, self.chance, self.deadline = wiring, chance, deadline
        self.parts: list[Part] = []
        self.taken = 0
        #: The links that have one end so far.
        self.open: dict[str, End] = {}

    def finished(
        self, need: Need, recipe: Sequence[Node], menus: Sequence[Sequence[Block]]
    ) -> Gadget | None:
        """The gadget, unless the parts get in each other's way."""
        for node, menu in zip(recipe, menus, strict=True):
            self.deadline.check()
            if not self._place([link.removesuffix(PRIME) for link in node.links], menu):
                return None
        spec = SPECS[need.kind]
        names = *spec.inputs, *spec.outputs
        # The recipe's ports lie clockwise, and all its kinds allow them to be renamed so.
        sides = sorted(need.sides, key=lambda side: (side - need.sides[0]) % 4)
        exits = dict(zip(names, sides, strict=True))
        for name in self.chance.sample(names, len(names)):
            if not self._leave(name, exits[name]):
                return None
        return self._boxed(need, names)

    def _reserved(self, but: Sequence[str]) -> int:
        """The sites that are taken, or kept free in front of the other open ends."""
        ends = (end for link, end in self.open.items() if link not in but)
        return reduce(or_, (self.wiring.straight(e, _RUNWAY)[0].sites for e in ends), self.taken)

    def _place(self, links: Sequence[str], menu: Sequence[Block]) -> bool:
        known = [i for i, link in enumerate(links) if link in self.open]
        reserved, luck = self._reserved(links), self.chance.uniform
        options = self._options(links, known, menu, reserved)
        for trail, ends in sorted(
            options, key=lambda option: self._burden(option[0]) * luck(1, 1.2)
        ):
            fresh = {link: ends[i] for i, link in enumerate(links) if i not in known}
            ahead = (self.wiring.straight(end, _RUNWAY)[0].sites for end in fresh.values())
            if not any(sites & (reserved | trail.sites) for sites in ahead):
                self._lay(trail)
                self.open = {link: e for link, e in self.open.items() if link not in links} | fresh
                return True
        return False

    def _burden(self, trail: Trail) -> float:
        """The sites of a trail, and a share of the box round all the parts with it."""
        top, right, bottom, left = _edges([*self.parts, *trail.parts]).values()
        return trail.cost + (bottom - top) * (right - left) / 2

    def _options(
        self, links: Sequence[str], known: Sequence[int], menu: Sequence[Block], reserved: int
    ) -> Iterator[tuple[Trail, list[End]]]:
        """Places for a block, each with the wires to it from the `known` links."""
        if not known:
            block = self.chance.choice(menu)
            middle = block.ends[0]._replace(row=SIZE // 2, column=SIZE // 2)
            yield from filter(None, [extended(Trail(), block, 0, middle)])
            return
        limit = _FAR if len(known) > 1 else self.chance.randint(1, _NEAR)
        first, *others = (
            dict(islice(self.wiring.trails(self.open[links[i]], reserved), limit)) for i in known
        )
        by_end = defaultdict(list)
        for block in menu:
            by_end[block.ends[known[0]].mate[2:]].append(block)
        for end, block in ((e, each) for e in first for each in by_end[e[2:]]):
            back: Trail | None = Trail()
            if others:
                (r, c, *_), (i, j, side, flip) = (block.ends[k] for k in known)
                wanted = End(end.mate.row + i - r, end.mate.column + j - c, side, flip)
                back = others[0].get(wanted.mate)
            if back and (placed := extended(first[end], block, known[0], end.mate)):
                (parts, sites, cost), ends = placed
                if not sites & (reserved | back.sites):
                    yield Trail(back.parts + parts, sites | back.sites, cost + back.cost), ends

    def _lay(self, trail: Trail) -> None:
        self.parts += trail.parts
        self.taken |= trail.sites

    def _leave(self, link: str, side: Side) -> bool:
        """Lead a link to where it can run straight out through that side."""
        reserved = self._reserved([link])
        for end, trail in islice(self.wiring.trails(self.open[link], reserved), _OUT):
            if end.side == side:
                corridor = self.wiring.straight(end, SIZE)[0].sites
                if not corridor & (reserved | trail.sites):
                    self._lay(trail._replace(sites=trail.sites | corridor))
                    self.open[link] = end
                    return True
        return False

    def _boxed(self, need: Need, names: Sequence[str]) -> Gadget | None:
        """The parts in their box, with every port's wire run on to its edge."""
        for name in [*names, *names]:
            end = self.open[name]
            while end[end.side % 2] != _edges(self.parts)[end.side]:
                trail, end = self.wiring.straight(end, 1)
                if not trail.parts:
                    return None
                self._lay(trail)
            self.open[name] = end
        top, right, bottom, left = _edges(self.parts).values()
        if max(size := (bottom - top + 1, right - left + 1)) > MAX_SITES:
            return None
        ends, inputs = [self.open[name] for name in names], SPECS[need.kind].inputs
        ports = tuple(
            Port(
                name, name in inputs, end.side, end.row - top if end.side % 2 else end.column - left
            )
            for name, end in zip(names, ends, strict=True)
        )
        signs = [end.flip ^ port.is_input for end, port in zip(ends, ports, strict=True)]
        rows = tuple(tuple(v ^ s for v, s in zip(row, signs, strict=True)) for row in need.rows)
        parts = [p._replace(row=p.row - top, column=p.column - left) for p in self.parts]
        whole = compose(parts[0].gadget.tiling, size, ports, rows, parts)
        return replace(whole, kind=need.kind, variables=(), one_click=need.one_click)
