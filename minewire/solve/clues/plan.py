"""Kernel: the order in which the counter joins its tables. It decides how large they get.

Variables that no equation tells apart form a box, whose table lists how many of them are 1. Any
other table is the join of two. An equation is *open* in a table while it also has variables
outside, and the table has one state for each set of partial sums of its open equations.
"""

from __future__ import annotations

from minewire.core.kernels.declarations import Check, Small, exported
from minewire.core.kernels.pulse import Pulse
from minewire.solve.clues.splitting import Problem


class TallySum:
    """An equation. A negative term counts the variables that are 0, so that sums only grow."""

    number: Small
    target: Small
    #: What all its terms can add up to.
    capacity: Small
    #: The tables that have it open and are not yet joined.
    holders: list[TallyTable]
    score: float
    #: Scratch: what the tables in hand can add to it. Otherwise 0.
    inside: Small
    #: Its field in a state, or -1 until it has one.
    field: Small

    def __init__(self, number: int, total: int) -> None:
        self.number, self.target, self.field = number, total, -1
        self.capacity = self.inside = 0
        self.score = 0.0
        self.holders = []

    def spread(self, inside: int) -> int:
        """How many partial sums can still reach the target."""
        least = max(0, self.target - self.capacity + inside)
        return max(1, min(self.target, inside) - least + 1)

    def release(self, table: TallyTable) -> None:
        """Take `table` off the holders."""
        for index in range(len(self.holders)):
            if self.holders[index] is table:
                self.holders[index] = self.holders[len(self.holders) - 1]
        self.holders.pop()


class TallyTerm:
    """A table's share in an equation: the most that it can add, and in a box the coefficient."""

    equation: TallySum
    reach: Small
    coefficient: Small

    def __init__(self, equation: TallySum, reach: int, coefficient: int) -> None:
        self.equation, self.reach, self.coefficient = equation, reach, coefficient


class TallyTable:
    """What is known of a table before it is filled."""

    number: Small
    terms: list[TallyTerm]
    #: A bound on the number of its states.
    bound: float
    #: For a box, the number of its variables and the weight of each.
    size: Small
    weight: Small
    #: For a join, the numbers of its two tables.
    left: Small
    right: Small

    def __init__(self, number: int, bound: float) -> None:
        self.number, self.bound = number, bound
        self.size = self.weight = self.left = self.right = 0
        self.terms = []


class TallyOffer:
    """An equation in the planner's queue, with the score that it had then."""

    equation: TallySum
    score: float

    def __init__(self, equation: TallySum) -> None:
        self.equation, self.score = equation, equation.score

    def precedes(self, other: TallyOffer) -> bool:
        """The order of the queue."""
        if self.score != other.score:
            return self.score < other.score
        return self.equation.number < other.equation.number


class TallyPlan:
    """Closes one equation after another, always the one that leaves the smallest table.

    Even attempts grow tables everywhere at once, which suits frontiers that branch. Odd attempts
    grow a single table, which sweeps across a solid region with a shorter boundary. From the third
    attempt on, the scores are noisy.
    """

    attempt: int
    noise: int
    equations: list[TallySum]
    #: The boxes, and then the joins, each after its two tables.
    tables: list[TallyTable]
    queue: list[TallyOffer]
    pulse: Pulse

    @exported
    def __init__(self, attempt: int) -> None:
        self.attempt = self.noise = attempt
        self.equations = []
        self.tables = []
        self.queue = []
        self.pulse = Pulse()

    @exported
    def read(self, problem: Problem, check: Check) -> list[list[int]]:
        """Take a connected problem. Gives the variables of each box."""
        equations, weights = problem
        columns = {variable: [weight] for variable, weight in weights.items()}
        for terms, total in equations:
            self.pulse.beat(check)
            for variable, coefficient in terms:
                columns[variable].append(len(self.equations))
                columns[variable].append(coefficient)
            self.equations.append(TallySum(len(self.equations), total))
        boxes: dict[tuple[int, ...], list[int]] = {}
        for variable, column in columns.items():
            self.pulse.beat(check)
            boxes.setdefault(tuple(column), []).append(variable)
        for key, variables in boxes.items():
            self.pulse.beat(check)
            box = TallyTable(len(self.tables), len(variables) + 1.0)
            box.size, box.weight = len(variables), key[0]
            self.tables.append(box)
            for index in range(1, len(key), 2):
                self._enter(box, self.equations[key[index]], key[index + 1])
        return list(boxes.values())

    def _enter(self, box: TallyTable, equation: TallySum, coefficient: int) -> None:
        reach = abs(coefficient) * box.size
        box.terms.append(TallyTerm(equation, reach, coefficient))
        equation.holders.append(box)
        equation.capacity += reach
        if coefficient < 0:
            equation.target += reach

    @exported
    def arrange(self, most_states: float, check: Check) -> float:
        """Plan the joins. Gives a bound on all their states; 0 if a table passes `most_states`."""
        for equation in self.equations:
            self.pulse.beat(check)
            if len(equation.holders) > 1:
                self._offer(equation)
        if self.attempt & 1 and len(self.queue):
            if self.attempt > 1:
                self.queue[0] = self.queue[int(self._random() * len(self.queue))]
            while len(self.queue) > 1:
                self.queue.pop()
        while len(self.queue):
            self.pulse.beat(check)
            offer = self._take()
            if len(offer.equation.holders) > 1 and offer.score == offer.equation.score:
                table = self._close(offer.equation)
                if table.bound > most_states:
                    return 0.0
                for term in table.terms:
                    self._offer(term.equation)
        cost = 0.0
        for table in self.tables:
            cost += table.bound
        return cost

    def _random(self) -> float:
        self.noise = (self.noise * 1103515245 + 12345) & 0x7FFFFFFF
        return self.noise / 2147483648.0

    def _score(self, equation: TallySum) -> float:
        """A bound on the states of the table that would close `equation`."""
        apart = together = 1.0
        for table in equation.holders:
            apart *= table.bound
            for term in table.terms:
                term.equation.inside += term.reach
        for table in equation.holders:
            for term in table.terms:
                if term.equation.inside:
                    together *= term.equation.spread(term.equation.inside)
                    term.equation.inside = 0
        return min(apart, together) * (1.0 + self._random() if self.attempt > 1 else 1.0)

    def _close(self, equation: TallySum) -> TallyTable:
        """Join the tables that hold `equation`, the largest first."""
        joined = self._largest(equation, -1)
        while len(equation.holders):
            joined = self._join(joined, self._largest(equation, joined.number))
        return joined

    def _largest(self, equation: TallySum, besides: int) -> TallyTable:
        best = equation.holders[1 if equation.holders[0].number == besides else 0]
        for table in equation.holders:
            is_tied = table.bound == best.bound and table.number < best.number
            if table.number != besides and (table.bound > best.bound or is_tied):
                best = table
        return best

    def _join(self, left: TallyTable, right: TallyTable) -> TallyTable:
        joined = TallyTable(len(self.tables), 1.0)
        joined.left, joined.right = left.number, right.number
        self.tables.append(joined)
        self._retire(left)
        self._retire(right)
        self._hand_on(left, joined)
        self._hand_on(right, joined)
        joined.bound = min(joined.bound, left.bound * right.bound)
        return joined

    def _retire(self, table: TallyTable) -> None:
        for term in table.terms:
            term.equation.inside += term.reach
            term.equation.release(table)

    def _hand_on(self, table: TallyTable, joined: TallyTable) -> None:
        for term in table.terms:
            equation = term.equation
            if 0 < equation.inside < equation.capacity:
                joined.terms.append(TallyTerm(equation, equation.inside, 0))
                joined.bound *= equation.spread(equation.inside)
                equation.holders.append(joined)
            equation.inside = 0

    def _offer(self, equation: TallySum) -> None:
        equation.score = self._score(equation)
        offer, queue, at = TallyOffer(equation), self.queue, len(self.queue)
        queue.append(offer)
        while at and offer.precedes(queue[(at - 1) >> 1]):
            queue[at] = queue[(at - 1) >> 1]
            at = (at - 1) >> 1
        queue[at] = offer

    def _take(self) -> TallyOffer:
        queue, size, at = self.queue, len(self.queue) - 1, 0
        first, last = queue[0], queue[size]
        while 2 * at + 1 < size:
            child = 2 * at + 1
            if child + 1 < size and queue[child + 1].precedes(queue[child]):
                child += 1
            if not queue[child].precedes(last):
                break
            queue[at] = queue[child]
            at = child
        queue[at] = last
        queue.pop()
        return first
