"""Formulas as text that leaves nothing to precedence or to style."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple
from unicodedata import decomposition

from minewire.core.circuit import Circuit
from minewire.formats.circuits.formula.letters import letters
from minewire.formats.circuits.formula.parser import Operation
from minewire.formats.circuits.formula.tokens import INPUTS, KINDS, NAMES, WORD, Token
from minewire.formats.circuits.formula.words import CONSTANT, JOINED_BY_V

#: What goes before, between and after the operands of each operation.
_SHAPES = {
    "not": ("~", "", ""),
    "prime": ("~", "", ""),
    "and": ("(", " & ", ")"),
    "nand": ("~(", " & ", ")"),
    "xor": ("(", " ^ ", ")"),
    "xnor": ("~(", " ^ ", ")"),
    "or": ("(", " | ", ")"),
    "nor": ("~(", " | ", ")"),
    "implies": ("(", " -> ", ")"),
    "iff": ("(", " <-> ", ")"),
    "equal": ("Equal(", ", ", ")"),
    "unequal": ("Unequal(", ", ", ")"),
    "ite": ("ITE(", ", ", ")"),
    "atmost": ("AtMost(", ", ", ")"),
    "atleast": ("AtLeast(", ", ", ")"),
    "exactly": ("Exactly(", ", ", ")"),
    "majority": ("Majority(", ", ", ")"),
}


class Equation(NamedTuple):
    """A statement's head, and the operations of its formula."""

    head: list[Token]
    operations: list[Operation]


@dataclass(frozen=True)
class Formula(Circuit):
    """A circuit that was read from formulas, with their lists of pins and their equations."""

    lists: dict[str, list[Token]] = field(default_factory=dict, compare=False, repr=False)
    equations: list[Equation] = field(default_factory=list, compare=False, repr=False)

    def reading(self) -> str:
        """The formulas as they were understood, on one line that has no other reading.

        >>> from minewire.formats.circuits.load import formula_circuit
        >>> formula_circuit("A'B + AB' -> C").reading()
        '((~A & B) | (A & ~B)) -> C'
        """
        stated = {name.text for head, _ in self.equations for name in head}
        names = {*self.inputs, *stated}

        @cache
        def spell(name: str) -> str:
            if INPUTS in self.lists:  # An equation file has no doubts, and no quotes.
                return name
            in_doubt = name not in stated and _could_be_doubted(name, names)
            return f'"{name}"' if in_doubt or not _is_plain(name) else name

        pieces = [
            f"{key} = {' '.join(spell(name.text) for name in listed)}"
            for key, listed in sorted(self.lists.items())
        ]
        for head, operations in self.equations:
            result, *parameters = [spell(name.text) for name in head] or [""]
            result += f"({', '.join(parameters)})" if parameters else ""
            pieces.append((f"{result} = " if head else "") + _infix(operations, spell))
        return "; ".join(pieces)


def _is_plain(name: str) -> bool:
    """Whether a name is one word, with no bar and no meaning of its own."""
    is_word = WORD.fullmatch(name) and not any("<super>" in decomposition(sign) for sign in name)
    return bool(is_word) and name.lower() not in KINDS and not any(letters(name).bars)


def _could_be_doubted(name: str, names: set[str]) -> bool:
    """Whether a word could be taken for something else among `names`, even between signs."""
    spelling = letters(name)
    could_split = bool(spelling.run()) or names.issuperset(spelling.factors)
    is_other = bool(CONSTANT.fullmatch(name) or JOINED_BY_V.fullmatch(name))
    return is_other or (len(spelling.factors) > 1 and could_split)


def _infix(operations: list[Operation], spell: Callable[[str], str]) -> str:
    """The text is built from its end, where postfix order has each operator before its operands."""
    pieces: list[str] = []
    #: For each unfinished operation, the text that goes before each of its remaining operands.
    pending: list[list[str]] = []
    for token, arity in reversed(operations):
        if arity:
            kind = "equal" if token.kind == "iff" and arity != 2 else token.kind
            before, between, after = _SHAPES[kind]
            if before == "(" and not pending:
                before = after = ""
            pieces.append(after)
            pending.append([before, *[between] * (arity - 1)])
            continue
        plain = token.text if token.kind == "number" else token.kind
        pieces.append(spell(token.text) if token.kind in NAMES else plain)
        while pending:
            pieces.append(pending[-1].pop())
            if pending[-1]:
                break
            pending.pop()
    return "".join(reversed(pieces))
