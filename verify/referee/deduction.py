"""The three rules of inference: propagation, replacement and truth tables.

A certificate is divided into sections. Each section assumes something about the variables, and the
values that agree with that and with the gates are its *cases*. A *fact* is something that is true
in every case. The rules turn facts into facts, and know nothing of Minesweeper.

A step names the facts that it uses by numbers, its *hints*. The hint -n is the nth lemma of the
certificate, a gate's variable is that gate's definition, and any other hint is an assumption.
"""

from collections.abc import Sequence

from .notation import (
    FALSE,
    TRUE,
    Clause,
    Constraint,
    LinearForm,
    Sum,
    need,
    normal_form,
    subset_sums,
)
from .subject import Circuit

#: The most that the coefficients of a sum may add up to, if all its values are to be listed.
MAX_SUM = 1 << 13
#: The most variables that a truth table ranges over, and the most hints and terms in it.
MAX_LEAVES, MAX_TABLE_ITEMS = 16, 4096


class Counters:
    """What is counted through all sections. The limit on work plays no part in the argument."""

    def __init__(self, allowed_work: int) -> None:
        self.lemmas = 0
        self.work_left = allowed_work

    def spend(self, work: int) -> None:
        self.work_left -= work
        need(self.work_left >= 0, "the steps take more work than a board of this size is allowed")


class Section:
    """The facts of one section. It starts with none but the gates and its own assumptions."""

    #: The word that begins the section, and those of its steps. `take_WORD` checks such a step.
    name: str
    steps: tuple[str, ...] = ()

    def __init__(self, circuit: Circuit, counters: Counters) -> None:
        self.circuit, self.counters = circuit, counters
        #: Clauses that are true in every case, by their hints.
        self.lemmas: dict[int, Clause] = {}
        #: For some variables, a literal that is equal to it in every case.
        self.replacements: dict[int, int] = {}
        #: For a guard and a linear form, constants c with form + c = 0 where the guard is true.
        self.sums: dict[tuple[int, LinearForm], set[int]] = {}
        #: For a guard and a linear form, values among which the form is where the guard is true.
        self.ranges: dict[tuple[int, LinearForm], frozenset[int]] = {}

    def assumption(self, hint: int) -> list[Constraint]:
        """What this section assumes under that number, if anything."""
        return []

    def conclude(self) -> None:
        """Check the claims that this section is there to prove, once its steps are over."""

    def fact(self, hint: int) -> list[Constraint]:
        """The constraints that a hint names."""
        if hint in self.lemmas:
            return [(1, [self.resolve(literal) for literal in self.lemmas[hint]])]
        if hint in self.circuit.gates:
            return self.circuit.definition(hint)
        constraints = self.assumption(hint)
        need(constraints, "%d is no fact that may be used here", hint)
        return constraints

    # Rule 1: propagation.

    def follows(self, clause: Clause, hints: Sequence[int]) -> bool:
        """Whether the clause is shown to be true in every case, by contradiction.

        Suppose a case in which all its literals are false, and collect literals that must be false
        in that case. A fact says that at least k of some literals are true. If fewer than k of
        them are not known to be false, there is no such case. If just k are, those must all be
        true, and so their negations are false.
        """
        false = {FALSE, *map(self.resolve, clause)}
        for literal in false:
            if literal ^ 1 in false:
                return True
        for hint in hints:
            for least, literals in self.fact(hint):
                self.counters.spend(len(literals))
                negations = [literal ^ 1 for literal in literals if literal not in false]
                if len(negations) < least:
                    return True
                if len(negations) == least:
                    false.update(negations)
        return False

    def take_lemma(self, clause: Clause, hints: Sequence[int]) -> None:
        need(self.follows(clause, hints), "the lemma does not follow")
        self.add_lemma(clause)

    def add_lemma(self, clause: Clause) -> None:
        self.counters.lemmas += 1
        self.lemmas[-self.counters.lemmas] = clause

    # Rule 2: replacement.

    def replace(self, old: int, new: int, hints: Sequence[int]) -> None:
        """Prove two resolved literals equal, and from now on write `new` in place of `old`.

        Each implies the other, so they are equal in every case, and a fact stays a fact when one
        stands for the other. Neither has been replaced before, so no circle of replacements forms.
        """
        need(old >> 1 != new >> 1, "a cell cannot replace itself")
        need(self.follows([old, new ^ 1], hints), "the cell may be false where the other is true")
        need(self.follows([old ^ 1, new], hints), "the cell may be true where the other is false")
        self.replacements[old >> 1] = new ^ (old & 1)

    def resolve(self, literal: int) -> int:
        """The literal at the end of the chain of replacements that starts at this one."""
        if literal >> 1 not in self.replacements:
            return literal
        chain = []
        while literal >> 1 in self.replacements:
            chain.append(literal)
            literal = self.replacements[literal >> 1] ^ (literal & 1)
        for link in chain:  # All these are equal to the end. Noting that shortens the next walk.
            self.replacements[link >> 1] = literal ^ (link & 1)
        return literal

    # Rule 3: truth tables.

    def failing_rows(
        self, guard: int, terms: Sum, hints: Sequence[int], values: Sequence[int] = (0,)
    ) -> int:
        """The rows of a table in which the guard and the hinted lemmas are true, but not sum = 0.

        The *leaves* are all variables that occur, but for the hinted gates. The table has a row for
        each way to give them values, and computes the hinted gates from those. Every case agrees
        with one of the rows, and makes the lemmas true there. So if no row fails, the sum is 0 in
        every case in which the guard is true. The result has a bit for each row.

        With other `values` than 0, a row fails if the sum is none of them.
        """
        gates = {hint for hint in hints if hint in self.circuit.gates}
        lemmas = set(hints) - gates
        need(lemmas <= self.lemmas.keys(), "a table takes gates and lemmas")
        premises = [[guard], *(self.lemmas[hint] for hint in lemmas)]

        literals = [literal for _, literal in terms]
        literals += [literal for clause in premises for literal in clause]
        literals += [literal for gate in gates for literal in self.circuit.gates[gate][1:]]
        leaves = sorted({literal >> 1 for literal in literals} - gates - {0})
        is_small = len(leaves) <= MAX_LEAVES and len(hints) + len(terms) <= MAX_TABLE_ITEMS
        need(is_small, "a huge table")
        # In every row the sum, less any of the values, is under 2 ** digits in absolute value.
        size = sum(abs(coefficient) for coefficient, _ in terms) + max(map(abs, values), default=0)
        digits = size.bit_length()
        work = len(literals) + len(values) * len(terms) * digits
        self.counters.spend(work << max(0, len(leaves) - 10))

        columns = self.circuit.evaluate(leaf_columns(leaves), gates)
        failing = (1 << (1 << len(leaves))) - 1
        for value in values:
            failing &= rows_where_not_zero([*terms, (-value, TRUE)], columns, digits)
        for clause in premises:
            rows_where_true = 0
            for literal in clause:
                rows_where_true |= columns[literal]
            failing &= rows_where_true
        return failing

    def check_sum(self, guard: int, terms: Sum, hints: Sequence[int]) -> None:
        need(not self.failing_rows(guard, terms, hints), "the sum is not always 0")

    def take_sum(self, numbers: Sequence[int], hints: Sequence[int]) -> None:
        guard, terms = numbers[0], as_terms(numbers[1:])
        self.check_sum(guard, terms, hints)
        form, constant = normal_form(terms)
        self.sums.setdefault((guard, form), set()).add(constant)

    def take_among(self, numbers: Sequence[int], hints: Sequence[int]) -> None:
        guard, count, *rest = numbers
        values, terms = rest[:count], as_terms(rest[count:])
        need(not self.failing_rows(guard, terms, hints, values), "the sum may have another value")
        form, constant = normal_form(terms)
        self.ranges[guard, form] = self.values(guard, form) & {v - constant for v in values}

    def values(self, guard: int, form: LinearForm) -> frozenset[int]:
        """Values among which the form is known to be, in every case in which the guard is true."""
        if (guard, form) in self.ranges:
            return self.ranges[guard, form]
        need(sum(abs(coefficient) for coefficient, _ in form) <= MAX_SUM, "a huge sum")
        return subset_sums(tuple(coefficient for coefficient, _ in form))

    # The questions that the claims ask about a sum.

    def possible_values(self, terms: Sum, guard: int = TRUE) -> set[int]:
        """Values among which the sum is known to be, in every case in which the guard is true."""
        known = {guard: TRUE, guard ^ 1: FALSE}
        form, constant = normal_form([(c, known.get(literal, literal)) for c, literal in terms])
        return set() if guard == FALSE else {v + constant for v in self.values(guard, form)}

    def is_zero(self, terms: Sum, guard: int = TRUE) -> bool:
        """Whether the sum is known to be 0 in every case in which the guard is true."""
        form, constant = normal_form(terms)
        cancels = not form and constant == 0
        return cancels or constant in self.sums.get((guard, form), ())

    def is_steady(self, terms: Sum, guard: int) -> bool:
        """Whether the sum is known to have one value in all cases in which the guard is true.

        The guard's own variable has one value in those cases, so its terms are left out.
        """
        form, _ = normal_form([(c, literal) for c, literal in terms if literal >> 1 != guard >> 1])
        return guard == FALSE or not form or (guard, form) in self.sums


def as_terms(numbers: Sequence[int]) -> Sum:
    """A sum from the numbers of a step: a coefficient, a literal, a coefficient, and so on."""
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def leaf_columns(leaves: Sequence[int]) -> dict[int, int]:
    """A column for each leaf, such that every way to give them values is one row."""
    columns: dict[int, int] = {}
    rows = 1
    for leaf in leaves:
        # Write the table so far twice. The new leaf is 0 in the first copy, and 1 in the second.
        for earlier in columns:
            columns[earlier] |= columns[earlier] << rows
        columns[leaf] = ((1 << rows) - 1) << rows
        rows *= 2
    return columns


def rows_where_not_zero(terms: Sum, columns: dict[int, int], digits: int) -> int:
    """The rows in which a sum is not 0, given that it is less than 2 ** digits in absolute value.

    Such a number is 0 exactly when it is 0 modulo 2 ** digits. So add the terms in binary as at
    school, in all rows at once, and drop the last carry. The binary digits that Python gives for
    a negative coefficient are those of its remainder modulo any power of two.
    """
    total = [0] * digits
    for coefficient, literal in terms:
        carry = 0
        for place, old in enumerate(total):
            added = columns[literal] if (coefficient >> place) & 1 else 0
            total[place] = old ^ added ^ carry
            carry = (old & added) | (carry & (old ^ added))
    rows = 0
    for digit in total:
        rows |= digit
    return rows
