"""Gates as clauses: Tseitin's encoding."""

from minewire.core.logic import AND, FREE, Logic
from minewire.core.sat.solver import Sat


class Encoder:
    """Hands a SAT solver the clauses of those gates that it is asked about, each once."""

    def __init__(self, logic: Logic, sat: Sat) -> None:
        self.logic, self.sat = logic, sat
        self._variables = {0: sat.variable()}
        self._free: list[int] = []
        sat.add([-self._variables[0]])

    def encode(self, literal: int) -> int:
        """The solver's literal for `literal`."""
        pending: list[int] = []
        encoded = self._name(literal, pending)
        while pending:
            node = pending.pop()
            operation, a, b = self.logic.gates[node]
            if operation == FREE:
                self._free.append(node)
                continue
            x, y, z = self._name(a, pending), self._name(b, pending), self._variables[node]
            if operation == AND:
                clauses = [[-z, x], [-z, y], [z, -x, -y]]
            else:
                clauses = [[-z, x, y], [-z, -x, -y], [z, -x, y], [z, x, -y]]
            for clause in clauses:
                self.sat.add(clause)
        return encoded

    def _name(self, literal: int, pending: list[int]) -> int:
        node = literal >> 1
        if node not in self._variables:
            self._variables[node] = self.sat.variable()
            pending.append(node)
        return -self._variables[node] if literal & 1 else self._variables[node]

    def model(self) -> dict[int, int]:
        """The solution just found, as values of free nodes for `Logic.simulate`."""
        true = self.sat.model()
        return {2 * node: int(self._variables[node] in true) for node in self._free}
