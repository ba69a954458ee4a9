"""The netlist with its pins numbered, and the trees of gates that the layout may regroup.

`wiring.py` explains parts, sockets, nets and trees.
"""

from collections import Counter
from typing import NamedTuple

from minewire.core.kernels.loading import built
from minewire.gadgets.kinds import CLAUSE, COUNTING
from minewire.reduce.logic.netlist import Netlist
from minewire.reduce.place.wiring import Wiring

#: For each kind of part that can be in a tree, what such a tree computes.
_TREES = {"and": "and", "xor": "xor"} | {
    kind: "and" if family == CLAUSE else "sum" for kind, (family, _) in COUNTING.items()
}


class Connections(NamedTuple):
    """A `Wiring` as plain numbers. Pins are numbered net by net, and nets by their signals."""

    #: For each part, the pin in each socket.
    sockets: list[list[int]]
    #: For each pin, its net; and for each net, how many nets it stands for.
    net_of: list[int]
    weights: list[int]
    #: The operands of each tree, by its last gate.
    trees: dict[int, list[int]]
    #: For each inner gate of a tree, the pin that reads its result.
    readers: dict[int, int]

    def wiring(self) -> Wiring:
        """A copy of these connections that the kernels can edit."""
        return built(Wiring)(*self)

    def as_in(self, wiring: Wiring) -> "Connections":
        """These connections, with every pin in the socket that it now has in `wiring`."""
        return self._replace(sockets=wiring.sockets())

    def ends(self) -> list[list[tuple[int, int]]]:
        """For each net, the part and the socket of each of its pins."""
        ends: list[list[tuple[int, int]]] = [[] for _ in self.weights]
        for part, pins in enumerate(self.sockets):
            for socket, pin in enumerate(pins):
                ends[self.net_of[pin]].append((part, socket))
        return ends


def connect(netlist: Netlist) -> Connections:
    """The connections of a netlist, with every pin in the socket that the netlist gives it."""
    parts = netlist.parts
    ends = sorted(
        (literal >> 1, index, socket)
        for index, part in enumerate(parts)
        for socket, literal in enumerate(part.literals)
    )
    sockets = [[0] * len(part.literals) for part in parts]
    nets: dict[int, int] = {}
    net_of = []
    for pin, (signal, index, socket) in enumerate(ends):
        sockets[index][socket] = pin
        net_of.append(nets.setdefault(signal, len(nets)))
    last_gate: dict[int, int] = {}
    operands: dict[int, set[int]] = {}
    readers = {}
    for gate, (reader, socket) in sorted(_sole_readers(netlist).items(), reverse=True):
        if parts[gate].literals[-1] >> 1 in netlist.rigid:
            continue
        last_gate[gate] = last_gate.get(reader, reader)
        readers[gate] = sockets[reader][socket]
        for member in gate, reader:
            held = sockets[member][: parts[member].operands]
            operands.setdefault(last_gate[gate], set()).update(held)
    trees = {gate: sorted(operands[gate]) for gate in sorted(operands)}
    return Connections(sockets, net_of, [1] * len(nets), trees, readers)


def _sole_readers(netlist: Netlist) -> dict[int, tuple[int, int]]:
    """For each inner gate of a tree, the gate that reads it and the socket in which it does.

    An AND that is read negated is not inner, since regrouping across it would change the function.
    """
    parts = netlist.parts
    pins = Counter(literal >> 1 for part in parts for literal in part.literals)
    pins.update(literal >> 1 for literal in netlist.outputs.values())
    gates = [(index, part) for index, part in enumerate(parts) if part.kind in _TREES]
    drivers = {part.literals[-1] >> 1: index for index, part in gates if part.results}
    return {
        drivers[literal >> 1]: (index, operand)
        for index, part in gates
        for operand, literal in enumerate(part.literals[: part.operands])
        if literal >> 1 in drivers
        and pins[literal >> 1] == 2
        and _TREES[parts[drivers[literal >> 1]].kind] == _TREES[part.kind]
        and (part.kind == "xor" or literal % 2 == 0)
    }


def regrouped(netlist: Netlist, original: Connections, swapped: Connections) -> Netlist:
    """The netlist with its trees regrouped as in `swapped`.

    The inner signals of a changed tree compute something else now, so they lose their names.
    """
    literal_of: dict[int, int] = {}
    moved: set[int] = set()
    for part, before, after in zip(netlist.parts, original.sockets, swapped.sockets, strict=True):
        literal_of.update(zip(before, part.literals, strict=True))
        moved.update(set(before) - set(after))
    parts = tuple(
        part._replace(literals=tuple(literal_of[pin] for pin in pins))
        for part, pins in zip(netlist.parts, swapped.sockets, strict=True)
    )
    changed = {
        pin: last_gate
        for last_gate, operands in swapped.trees.items()
        if moved.intersection(operands)
        for pin in operands
    }
    names = list(netlist.names)
    for gate, reader in swapped.readers.items():
        if reader in changed:
            last = parts[changed[reader]]
            whole = netlist.names[last.literals[-1] >> 1] if last.results else last.label
            names[parts[gate].literals[-1] >> 1] = f"part of {whole or 'a constraint'}"
    return Netlist(parts, netlist.inputs, netlist.outputs, tuple(names))
