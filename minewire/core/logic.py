"""Boolean functions as one shared graph of AND and XOR gates.

A literal is twice a node's number, plus one when it is negated. Node 0 is FALSE.
"""

from collections.abc import Container, Iterable, Mapping, Sequence

from minewire.core.circuit import GATES, Circuit

FALSE, TRUE = 0, 1
FREE, AND, XOR = "free", "and", "xor"

#: An operation and its two literals, the lower first. A free node has FALSE for both.
Gate = tuple[str, int, int]

# Truth tables over two nodes, as four bits.
_FIRST, _SECOND, _ALWAYS = 0b1010, 0b1100, 0b1111


class Logic:
    """Gates in topological order. No gate is built twice.

    Gates that only combine two nodes and other gates of those two collapse into one, so every way
    of spelling an XOR gives the same literal.

    >>> logic = Logic()
    >>> a, b = logic.free(), logic.free()
    >>> logic.both(logic.either(a, b), logic.both(a, b) ^ 1) == logic.xor(a, b)
    True
    """

    def __init__(self) -> None:
        self.gates: list[Gate] = [(FREE, FALSE, FALSE)]
        self._literals: dict[Gate, int] = {}

    def copy(self) -> "Logic":
        """The same gates, in a graph that grows apart from this one."""
        twin = Logic()
        twin.gates, twin._literals = self.gates.copy(), self._literals.copy()
        return twin

    def free(self) -> int:
        """A new node that depends on nothing."""
        self.gates.append((FREE, FALSE, FALSE))
        return 2 * len(self.gates) - 2

    def both(self, a: int, b: int) -> int:
        """a AND b."""
        a, b = (a, b) if a < b else (b, a)
        if a == FALSE or a == b ^ 1:
            return FALSE
        return b if a in (TRUE, b) else self._shared(AND, a, b)

    def either(self, a: int, b: int) -> int:
        """a OR b."""
        return self.both(a ^ 1, b ^ 1) ^ 1

    def xor(self, a: int, b: int) -> int:
        """a XOR b."""
        a, b = (a, b) if a < b else (b, a)
        if a <= TRUE or a >> 1 == b >> 1:
            return a ^ b
        return self._shared(XOR, a & ~1, b & ~1) ^ ((a ^ b) & 1)

    def apply(self, operation: str, a: int, b: int) -> int:
        """The gate of that operation."""
        return self.both(a, b) if operation == AND else self.xor(a, b)

    def choose(self, selector: int, low: int, high: int) -> int:
        """`high` where `selector` is true, and `low` elsewhere."""
        if low >> 1 == high >> 1:
            return low if low == high else self.xor(selector, low)
        if TRUE in (low, high):
            return self.choose(selector, low ^ 1, high ^ 1) ^ 1
        return self.either(self.both(selector, high), self.both(selector ^ 1, low))

    def fold(self, operation: str, literals: Iterable[int]) -> int:
        """The AND or XOR of any number of literals, as a shallow tree."""
        level = list(literals) or [TRUE if operation == AND else FALSE]
        while len(level) > 1:
            pairs = zip(level[::2], level[1::2], strict=False)
            level = [self.apply(operation, a, b) for a, b in pairs] + level[len(level) & ~1 :]
        return level[0]

    def any_of(self, literals: Iterable[int]) -> int:
        """The OR of any number of literals."""
        return self.fold(AND, (literal ^ 1 for literal in literals)) ^ 1

    def _shared(self, operation: str, a: int, b: int) -> int:
        gate = (operation, a, b)
        if (literal := self._literals.get(gate)) is not None:
            return literal
        _, p, q = self.gates[b >> 1]
        if p and (first := self._table(a, p & ~1, q & ~1)) is not None:
            second = self._table(b, p & ~1, q & ~1)
            assert second is not None
            table = first & second if operation == AND else first ^ second
            literal = self._from_table(table, p & ~1, q & ~1)
        else:
            literal = 2 * len(self.gates)
            self.gates.append(gate)
        self._literals[gate] = literal
        return literal

    def _table(self, literal: int, p: int, q: int) -> int | None:
        """The truth table of `literal` over `p` and `q`, if it is one of them or a gate of both."""
        operation, a, b = self.gates[literal >> 1]
        if literal & ~1 in (p, q):
            table = _FIRST if literal & ~1 == p else _SECOND
        elif (a & ~1, b & ~1) == (p, q):
            first, second = _FIRST ^ _ALWAYS * (a & 1), _SECOND ^ _ALWAYS * (b & 1)
            table = first & second if operation == AND else first ^ second
        else:
            return None
        return table ^ _ALWAYS * (literal & 1)

    def _from_table(self, table: int, p: int, q: int) -> int:
        halves = (FALSE, p ^ 1, p, TRUE)
        return self.choose(q, halves[table & 3], halves[table >> 2])

    def gate(self, kind: str, drivers: Iterable[int]) -> int:
        """A circuit's gate of a type in `GATES`."""
        operation, negated = GATES[kind]
        literal = self.any_of(drivers) if operation == "or" else self.fold(operation, drivers)
        return literal ^ negated

    def add_circuit(self, circuit: Circuit, inputs: Mapping[str, int]) -> dict[str, int]:
        """The outputs of `circuit` when its inputs are the literals given."""
        literals: list[int] = []
        for name, kind, fanin in circuit.nodes:
            if kind == "input":
                literals.append(inputs[name])
                continue
            literals.append(self.gate(kind, [literals[i] for i in fanin]))
        return {name: literals[node] for name, node in circuit.outputs.items()}

    def cone(self, literals: Iterable[int], known: Container[int] = ()) -> list[int]:
        """The nodes of `literals` and those they depend on, short of `known` nodes, in order."""
        found = {literal >> 1 for literal in literals if literal >> 1 not in known}
        pending = list(found)
        while pending:
            _, a, b = self.gates[pending.pop()]
            for node in (a >> 1, b >> 1):
                if node not in found and node not in known:
                    found.add(node)
                    pending.append(node)
        return sorted(found - {0})

    def replace(self, literals: Sequence[int], meanings: Mapping[int, int]) -> list[int]:
        """`literals` with some free nodes, given by their plain literals, replaced."""
        new = {0: FALSE}
        for node in self.cone(literals):
            operation, a, b = self.gates[node]
            if operation == FREE:
                new[node] = meanings.get(2 * node, 2 * node)
            else:
                new[node] = self.apply(operation, new[a >> 1] ^ (a & 1), new[b >> 1] ^ (b & 1))
        return [new[literal >> 1] ^ (literal & 1) for literal in literals]

    def simulate(self, words: Mapping[int, int], width: int = 1) -> list[int]:
        """Every node's value on `width` vectors at once, one vector a bit.

        `words` has the values of the free nodes by their plain literals; those left out are 0.
        """
        ones = (1 << width) - 1
        values: list[int] = []
        for operation, a, b in self.gates:
            if operation == AND:
                x, y = values[a >> 1], values[b >> 1]
                values.append((x ^ ones if a & 1 else x) & (y ^ ones if b & 1 else y))
            elif operation == XOR:
                values.append(values[a >> 1] ^ values[b >> 1])
            else:
                values.append(words.get(2 * len(values), 0))
        return values
