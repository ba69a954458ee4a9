"""An editable XOR-AND graph with structural hashing, on which the mapper optimises.

The verifier has a graph of the same gates, in `core/logic.py`. The two share no code on purpose: if
they did, a fault in folding or hashing could change a circuit and its proof in the same way.
"""

from collections.abc import Callable, Container, Iterable, Reversible

from minewire.reduce.logic.network import FALSE, TRUE

#: The kinds of node. The two kinds of gate come first, so `kind <= XOR` asks for a live gate.
AND, XOR, SOURCE, PORT, DEAD = range(5)

#: The relative area of an AND and of an XOR on the board, with their wires.
AREA = 8, 9
#: An AND and an XOR of the same two signals share one adder-multiplier gadget (a half adder) and
#: the wires that lead to it. That saves this much of their area.
SHARED_AREA = 6

#: A gate's kind and operands, in the normal form by which equal gates are found.
Key = tuple[int, int, int]


class GateGraph:
    """Two-input ANDs and XORs, with no constant operand and no gate twice, even after an edit.

    Node 0 is the constant 0, and the next `inputs` nodes are the inputs. A gate's operands `x` and
    `z` are literals. An output is a PORT node that has its literal as both operands. Levels rise
    along every edge, so no node depends on one of its own level or above.

    >>> graph = GateGraph(inputs=2)
    >>> graph.gate(AND, 2, 5) == graph.gate(AND, 5, 2), graph.gate(XOR, 2, 3) == TRUE
    (True, True)
    """

    def __init__(self, inputs: int) -> None:
        self.inputs = inputs
        self.kind = [SOURCE] * (inputs + 1)
        self.x = [FALSE] * (inputs + 1)
        self.z = [FALSE] * (inputs + 1)
        self.level = [0] * (inputs + 1)
        #: For each node the nodes that read it, as an ordered set.
        self.readers: list[dict[int, None]] = [{} for _ in range(inputs + 1)]
        self.ports: list[int] = []
        #: The circuit's own name for a literal that still computes what that name did.
        self.names: dict[int, str] = {}
        self._hashed: dict[Key, int] = {}

    def gate(self, kind: int, x: int, z: int) -> int:
        """The literal of `x AND z` or `x XOR z`. It adds a node only when it has to."""
        found = self._find(kind, x, z)
        if found is not None:
            return found
        node = self._hashed[_key(kind, x, z)] = self._append(kind, x, z)
        return 2 * node

    def add_output(self, literal: int) -> None:
        """Declare the next output."""
        self.ports.append(self._append(PORT, literal, literal))

    def order(self) -> list[int]:
        """The gates that outputs depend on, depth first and each after its operands."""
        outputs = [self.x[port] for port in self.ports]
        return depth_first(self.inputs, outputs, lambda node: (self.x[node], self.z[node]))

    def siblings(self, node: int) -> list[int]:
        """The gates that could share an adder-multiplier with the gate `node`.

        They are of the other kind, and read the same two signals, negated or not.
        """
        x, z = self.x[node] & ~1, self.z[node] & ~1
        if x > z:
            x, z = z, x
        if self.kind[node] == AND:
            xor = self._hashed.get((XOR, x, z))
            return [] if xor is None else [xor]
        keys = (AND, x, z), (AND, x + 1, z), (AND, x, z + 1), (AND, x + 1, z + 1)
        return [self._hashed[key] for key in keys if key in self._hashed]

    def cost(self) -> int:
        """The area of all gates."""
        return self.saving(self._hashed.values())

    def saving(self, nodes: Iterable[int]) -> int:
        """By how much the area would fall without the gates `nodes`."""
        absent: set[int] = set()
        total = 0
        for node in nodes:
            absent.add(node)
            others = [other for other in self.siblings(node) if other not in absent]
            if others and self.kind[node] == AND:
                # The XOR stays in an adder-multiplier if another AND can take this one's place.
                shared = all(other in absent for other in self.siblings(others[0]))
            else:
                shared = bool(others)
            total += AREA[self.kind[node]] - SHARED_AREA * shared
        return total

    def fanout_free_cone(
        self, roots: list[int], within: Container[int], keep: Container[int] = ()
    ) -> list[int]:
        """`roots`, and the gates that would be unused without them (their maximum fanout-free
        cone).

        Only gates in `within` are taken, and none in `keep`.
        """
        cone = list(roots)
        lost: dict[int, int] = {}
        for member in cone:
            for operand in (self.x[member] >> 1, self.z[member] >> 1):
                count = lost[operand] = lost.get(operand, 0) + 1
                private = count == len(self.readers[operand]) and operand in within
                if private and operand not in keep and operand not in roots:
                    cone.append(operand)
        return cone

    def replace(self, node: int, literal: int) -> None:
        """Make the readers of the gate `node` read `literal`, which must not depend on it.

        A reader that thereby becomes constant, or equal to another gate, is replaced in its turn.
        """
        self._unhash(node)
        moved = {node: literal}
        queue = [node]
        for old in queue:
            new = moved[old]
            while new >> 1 in moved:
                new = moved[new >> 1] ^ (new & 1)
            for negated in (0, 1):
                if (name := self.names.pop(2 * old + negated, None)) is not None:
                    self.names.setdefault(new ^ negated, name)
            for reader in list(self.readers[old]):
                self._rewire(reader, old, new)
                if self.kind[reader] == PORT or reader in moved:
                    continue
                operation = self.kind[reader], self.x[reader], self.z[reader]
                if (same := self._find(*operation)) is None:
                    self._hashed[_key(*operation)] = reader
                else:
                    moved[reader] = same
                    queue.append(reader)
        self.sweep([*queue, literal >> 1])

    def sweep(self, nodes: Iterable[int]) -> None:
        """Remove those of `nodes` that nothing reads, and the gates that only they read."""
        pending = list(nodes)
        while pending:
            node = pending.pop()
            if self.kind[node] <= XOR and not self.readers[node]:
                self._unhash(node)
                self.kind[node] = DEAD
                for operand in (self.x[node] >> 1, self.z[node] >> 1):
                    self.readers[operand].pop(node, None)
                    pending.append(operand)

    def space_levels(self) -> None:
        """Renumber the levels with gaps, so that an edit seldom has to lift the gates above it."""
        level = self.level
        for node in (*self.order(), *self.ports):
            level[node] = max(level[self.x[node] >> 1], level[self.z[node] >> 1]) + 8

    def _find(self, kind: int, x: int, z: int) -> int | None:
        """The literal of a gate, if it folds to a simpler one or already exists."""
        if x > z:
            x, z = z, x
        if kind == AND:
            if x == FALSE or x == z ^ 1:
                return FALSE
            if x in (TRUE, z):
                return z
        elif x <= TRUE or x >> 1 == z >> 1:
            return x ^ z
        node = self._hashed.get(_key(kind, x, z))
        if node is None:
            return None
        return 2 * node + ((x ^ z ^ self.x[node] ^ self.z[node]) & 1 if kind == XOR else 0)

    def _append(self, kind: int, x: int, z: int) -> int:
        node = len(self.kind)
        self.kind.append(kind)
        self.x.append(x)
        self.z.append(z)
        self.level.append(max(self.level[x >> 1], self.level[z >> 1]) + 1)
        self.readers.append({})
        self.readers[x >> 1][node] = self.readers[z >> 1][node] = None
        return node

    def _unhash(self, node: int) -> None:
        key = _key(self.kind[node], self.x[node], self.z[node])
        if self._hashed.get(key) == node:
            del self._hashed[key]

    def _rewire(self, reader: int, old: int, new: int) -> None:
        """Make `reader` read the literal `new` for the node `old`, and raise levels to suit."""
        self._unhash(reader)
        for operands in (self.x, self.z):
            if operands[reader] >> 1 == old:
                operands[reader] = new ^ (operands[reader] & 1)
        del self.readers[old][reader]
        self.readers[new >> 1][reader] = None
        lifts = [(reader, self.level[new >> 1] + 1)]
        for node, level in lifts:
            if self.level[node] < level:
                self.level[node] = level
                lifts += ((above, level + 1) for above in self.readers[node])


def depth_first(
    inputs: int, outputs: list[int], operands: Callable[[int], Reversible[int]]
) -> list[int]:
    """The gates on which the literals `outputs` depend, each after those of its `operands`."""
    order: list[int] = []
    seen = set(range(inputs + 1))
    pending = [literal >> 1 for literal in reversed(outputs)]
    while pending:
        node = pending.pop()
        if node < 0:
            order.append(~node)
        elif node not in seen:
            seen.add(node)
            pending += (~node, *(literal >> 1 for literal in reversed(operands(node))))
    return order


def _key(kind: int, x: int, z: int) -> Key:
    """The negations of an XOR's operands only negate its result, so its key leaves them out."""
    if kind == XOR:
        x, z = x & ~1, z & ~1
    return (kind, x, z) if x < z else (kind, z, x)
