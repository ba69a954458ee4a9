"""One formula's tokens as operations in postfix order."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise

from minewire.formats.circuits.formula.statements import BOUNDS, FUNCTIONS
from minewire.formats.circuits.formula.tokens import NAMES, STOP, Token, misplaced_number
from minewire.formats.text import excerpt

#: A name, a constant or an operator, and how many of the values before it are its operands.
Operation = tuple[Token, int]

STRENGTHS = {"iff": 1, "implies": 2, "or": 3, "nor": 3, "xor": 4, "xnor": 4, "and": 5, "nand": 5}
_PAIRS = frozenset({"()", "[]", "{}"})
_ARITIES = {"implies": 2, "ite": 3}


@dataclass(slots=True)
class _Pending:
    """An opening bracket, or an operator that waits for the last of its `arity` operands."""

    token: Token
    arity: int
    #: For a bracket: the function that it holds the arguments of, and its latest operator.
    function: Token | None = None
    operator: Token | None = None


class Parser:
    """Operator precedence parsing on explicit stacks, so that depth costs no recursion."""

    def __init__(self) -> None:
        self._operations: list[Operation] = []
        self._pending: list[_Pending] = []
        self._brackets = [_Pending(STOP, 1)]
        self._wants_operand = True
        self._function: Token | None = None
        self._last = STOP

    def parse(self, tokens: Iterable[Token]) -> list[Operation]:
        """The operations of a formula."""
        for token, following in pairwise(chain(tokens, [STOP])):
            self._feed(token, following)
            self._last = token
        if self._wants_operand:
            raise self._last.error(f"the formula ends after {self._last.text!r}")
        self._reduce(0)
        if self._pending:
            raise self._pending[-1].token.error(f"{self._pending[-1].token.text!r} is never closed")
        return self._operations

    def _feed(self, token: Token, following: Token) -> None:
        function = self._brackets[-1].function
        if function and function.kind in BOUNDS and self._last.kind == "open":
            if token.kind not in ("0", "1", "number") or following.kind != "comma":
                cause = f"takes a number and then the signals, as in {function.text}(1, a, b, c)"
                raise function.error(f"{function.text} {cause}")
            self._operations.append((token._replace(kind="number"), 0))
            self._wants_operand = False
        elif token.kind == "number":
            raise misplaced_number(token)
        elif self._wants_operand:
            self._operand(token, following)
        elif token.kind in STRENGTHS:
            self._operator(token)
        elif token.kind == "close":
            self._close(token)
        elif token.kind == "prime":
            self._operations.append((token, 1))
        elif token.kind == "comma":
            self._reduce(0)
            if (bracket := self._brackets[-1]).function is None:
                raise token.error("a comma belongs between the arguments of a function such as And")
            bracket.arity, bracket.operator, self._wants_operand = bracket.arity + 1, None, True
        else:
            self._check_product(token, following)
            self._operator(token._replace(kind="and", text=" "))
            self._operand(token, following)

    def _operand(self, token: Token, following: Token) -> None:
        if token.kind in NAMES or token.kind in ("0", "1"):
            self._operations.append((token, 0))
            self._wants_operand = False
        elif token.kind == "not":
            self._pending.append(_Pending(token, 1))
        elif token.kind == "open":
            self._pending.append(_Pending(token, 1, self._function))
            self._brackets.append(self._pending[-1])
            self._function = None
        elif following.kind == "open" and token.text.isalpha():
            self._function = token._replace(kind=FUNCTIONS.get(token.text.lower(), token.kind))
        else:
            raise token.error(f"expected a name, a constant or a bracket, not {token.text!r}")

    def _check_product(self, token: Token, following: Token) -> None:
        """Operands side by side are a product, unless that may well mean something else."""
        last, expected = self._last, f"expected an operator before {excerpt(token.text)}"
        if token.gap == "\n":
            raise token.error(f"{expected}; for several formulas, name each, as in Y = a & b")
        if last.kind in NAMES and token.text == "(" and following.kind in ("0", "1"):
            raise token.error(f"{expected}; write an index as in a[0]")
        is_index = token.text == "[" and last.kind != "close"
        if is_index or {last.kind, token.kind} & {"0", "1", "function"}:
            raise token.error(expected)
        # `a! b` may be a postfix NOT, and `a ~ b` an equivalence.
        if (
            token.kind == "not"
            and following.gap
            and (len(token.text) == 1 or token.text == "\\sim")
        ):
            cure = "for AND NOT put * before it; for NOT after a name write ', and for 'equals' <->"
            raise token.error(f"'{token.text}' goes before what it negates; {cure}")

    def _close(self, token: Token) -> None:
        self._reduce(0)
        if not self._pending or self._pending.pop().token.text + token.text not in _PAIRS:
            raise token.error(f"{token.text!r} has no matching opening bracket")
        bracket = self._brackets.pop()
        if function := bracket.function:
            if (arity := _ARITIES.get(function.kind, bracket.arity)) != bracket.arity:
                raise function.error(
                    f"{function.text} takes {arity} arguments, not {bracket.arity}"
                )
            self._operations.append((function, arity))

    def _operator(self, token: Token) -> None:
        strength, bracket = STRENGTHS[token.kind], self._brackets[-1]
        if bracket.operator and ">>" in (bracket.operator.text, token.text):
            reason = "since it binds tighter than & in Python and looser in logic"
            raise token.error(f"'>>' beside another operator needs brackets, {reason}")
        bracket.operator, self._wants_operand = token, True
        self._reduce(strength)
        before = self._pending[-1].token if self._pending else None
        if before and STRENGTHS.get(before.kind) == strength:
            if before.kind == token.kind and token.kind in ("and", "or", "xor"):
                self._pending[-1].arity += 1
                return
            if token.kind in ("xor", "xnor"):  # Every grouping of these gives the same value.
                self._operations.append((before, self._pending.pop().arity))
            elif token.kind != "implies" or token.text.lower() != before.text.lower():
                cure = "; for 'all are equal' write Equal(a, b, c)" * (token.kind == "iff")
                raise token.error(
                    f"{before.text!r} followed by {token.text!r} needs brackets{cure}"
                )
        self._pending.append(_Pending(token, 2))

    def _reduce(self, strength: int) -> None:
        """Apply the operators since the last open bracket that bind tighter than `strength`."""
        while self._pending:
            token = self._pending[-1].token
            if token.kind != "not" and STRENGTHS.get(token.kind, 0) <= strength:
                return
            self._operations.append((token, self._pending.pop().arity))
