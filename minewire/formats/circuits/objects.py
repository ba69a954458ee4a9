"""Circuits that are objects of other libraries: SymPy, PySAT, and plain lists of clauses.

A library is looked at only if the program has already imported it, so SymPy is no dependency.
"""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from numbers import Integral
from operator import xor
from typing import Any

import numpy as np

from minewire.core.circuit import Circuit
from minewire.core.errors import InputError
from minewire.core.expressions.bus import total
from minewire.core.expressions.counting import at_most
from minewire.core.expressions.gates import circuit_of
from minewire.core.expressions.signal import FALSE, TRUE, Signal, all_of, any_of, gate
from minewire.formats.circuits.netlist import Netlist, check_gates
from minewire.formats.text import excerpt

#: By the name of its class in either library, what an operation makes of its operands.
_OPERATIONS: Mapping[str, Callable[[Sequence[Signal]], Signal]] = {
    "BooleanTrue": lambda _: TRUE,
    "BooleanFalse": lambda _: FALSE,
    "And": all_of,
    "Or": any_of,
    "Nand": lambda bits: ~all_of(bits),
    "Nor": lambda bits: ~any_of(bits),
    **dict.fromkeys(("Not", "Neg"), lambda bits: ~bits[0]),
    **dict.fromkeys(("Xor", "XOr"), lambda bits: reduce(xor, bits, FALSE)),
    "Xnor": lambda bits: reduce(xor, bits, TRUE),
    **dict.fromkeys(("Equivalent", "Equals"), lambda bits: all_of(b == bits[0] for b in bits[1:])),
    "Implies": lambda bits: bits[0].implies(bits[1]),
    "ITE": lambda bits: (bits[0] & bits[1]) | (~bits[0] & bits[2]),
    "Exclusive": lambda bits: at_most(1, bits),
}
#: The attributes in which a PySAT formula has its operands, unless it has a list of them.
_PYSAT_OPERANDS = "subformula", "left", "right", "cond", "cons1", "cons2"


def from_object(source: Any) -> Circuit | None:
    """The circuit of such an object, with the one output `f`; None for any other.

    Its inputs are in the order of their names, with `x2` before `x10`.

    >>> from_object([[1, -2], [2]]).evaluate({"x1": 1, "x2": 1})
    {'f': 1}
    """
    if _is_of(source, "pysat.formula", "WCNF"):
        raise InputError("a board has no weights; give the hard clauses alone, as wcnf.hard")
    translator = _Translator()
    if _is_of(source, "sympy", "Basic") or _is_of(source, "pysat.formula", "Formula"):
        output = translator.signal(source)
    elif isinstance(source, list | tuple | np.ndarray):
        output = translator.clauses(source)
    else:
        return None
    inputs = sorted(translator.inputs.values(), key=lambda signal: _natural(signal.name))
    return circuit_of(output, inputs, Netlist())


def _is_of(source: Any, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(source, getattr(sys.modules[module], name))


def _natural(name: str) -> list[str | int]:
    return [int(part) if i % 2 else part for i, part in enumerate(re.split("([0-9]{1,18})", name))]


class _Translator:
    def __init__(self) -> None:
        self.inputs: dict[str, Signal] = {}
        self._owners: dict[str, Any] = {}

    def signal(self, root: Any) -> Signal:
        """The signal of an expression. It may be deep, so this does not recurse."""
        done: dict[int, Signal] = {}
        pending = [root]
        while pending:
            node = pending[-1]
            operands = _operands(node)
            if waiting := [operand for operand in operands if id(operand) not in done]:
                pending += waiting
            elif id(pending.pop()) not in done:
                done[id(node)] = self._node(node, [done[id(operand)] for operand in operands])
        return done[id(root)]

    def _node(self, node: Any, operands: Sequence[Signal]) -> Signal:
        if _is_of(node, "sympy", "Symbol"):
            return self._input(node.name, node)
        if _is_of(node, "pysat.formula", "Atom"):
            if isinstance(node.object, bool):
                return TRUE if node.object else FALSE
            is_number = isinstance(node.object, int)
            return self._input(f"x{node.object}" if is_number else str(node.object), node.object)
        if _is_of(node, "pysat.formula", "CNF"):
            bounds = [self._bound(*bound) for bound in getattr(node, "atmosts", ())]
            return all_of([self.clauses(node.clauses, node.nv), *bounds])
        if (operation := _OPERATIONS.get(type(node).__name__)) is None:
            cure = "; for 'equals' write Equivalent" * (type(node).__name__ == "Equality")
            raise InputError(f"{excerpt(str(node))} is no boolean variable or operation{cure}")
        return operation(operands)

    def _input(self, name: str, owner: Any) -> Signal:
        if self._owners.setdefault(name, owner) != owner:
            raise InputError(f"two different variables are both named {name}")
        if name not in self.inputs:
            self.inputs[name] = Signal(name)
        return self.inputs[name]

    def clauses(self, clauses: Iterable[Any], variables: int = 0) -> Signal:
        """As in DIMACS, every variable up to the highest is an input, used or not."""
        terms = []
        for number, clause in enumerate(clauses, 1):
            literals: list[Any] = list(clause) if isinstance(clause, Iterable) else [None]
            if not all(isinstance(n, Integral) and not isinstance(n, bool) and n for n in literals):
                cause = "a list of whole numbers other than 0, such as [1, -2]"
                raise InputError(f"clause {number} must be {cause}, not {excerpt(clause)}")
            variables = max([variables, *map(abs, literals)])
            check_gates(variables)
            terms.append(gate("or" if literals else "0", *map(self._literal, literals)))
            terms[-1].name = f"clause {number}"
        check_gates(variables)
        for variable in range(1, variables + 1):
            self._literal(variable)
        return gate("and" if terms else "1", *terms)

    def _literal(self, literal: int) -> Signal:
        variable = self._input(f"x{abs(literal)}", abs(literal))
        return variable if literal > 0 else ~variable

    def _bound(self, literals: Sequence[int], most: int, weights: Sequence[int] = ()) -> Signal:
        """A native cardinality constraint of a `CNFPlus`, which may have weights."""
        bits = list(map(self._literal, literals))
        if not weights or most < 0:
            return at_most(most, bits)
        return total(bit * weight for bit, weight in zip(bits, weights, strict=True)) <= most


def _operands(node: Any) -> Sequence[Any]:
    if type(node).__name__ not in _OPERATIONS:
        return ()
    if _is_of(node, "sympy", "Basic"):
        return tuple(node.args)
    single = [getattr(node, name) for name in _PYSAT_OPERANDS if hasattr(node, name)]
    return single or list(node.subformulas)
