"""Kernel: the states of a plan's tables, and which pairs of states make them.

A state is one integer, with a field for the partial sum of each open equation. So a few operations
on it add and test all those sums at once.
"""

from minewire.core.kernels.declarations import Big, Check, Small, big, exported
from minewire.core.kernels.pulse import Pulse
from minewire.solve.clues.plan import TallyPlan, TallySum, TallyTable

# The states of one table, which keeps the memory near a gigabyte.
_MOST_TALLY_STATES = 4_000_000


class FilledTable:
    """A table with its states, which are numbered from 0."""

    table: TallyTable
    states: int
    #: For a box and each of its states, how many of the variables are 1.
    amounts: list[Small]
    #: For a join, so many pairs of states of its two tables fit together. Each gives a state.
    pairs: int
    lefts: list[Small]
    rights: list[Small]
    joined: list[Small]

    def __init__(self, table: TallyTable, room: int) -> None:
        self.table = table
        self.states = self.pairs = 0
        self.amounts = [0] * (table.size + 1)
        self.lefts = [0] * room
        self.rights = [0] * room
        self.joined = [0] * room


class TallyJoiner:
    """Fills the tables of a plan, and gives up after trying `budget` pairs of states."""

    plan: TallyPlan
    budget: int
    filled: list[FilledTable]
    #: The bits of a field. The highest is a guard, which no partial sum reaches.
    width: int
    pulse: Pulse

    @exported
    def __init__(self, plan: TallyPlan, budget: int) -> None:
        self.plan, self.budget, self.width, self.pulse = plan, budget, 1, Pulse()
        self.filled = []
        for equation in plan.equations:
            while equation.capacity >> self.width - 1:
                self.width += 1

    @exported
    def fill(self, check: Check) -> bool:
        """Whether all tables could be filled. Only the pairs that lead to a solution are kept."""
        self._share_fields(check)
        states: dict[int, list[Big]] = {}
        for table in self.plan.tables:
            self.pulse.beat(check)
            if table.size:
                states[table.number] = self._fill_box(table)
                continue
            lefts, rights = states.pop(table.left), states.pop(table.right)
            states[table.number] = self._fill_join(table, lefts, rights, check)
            if self.budget < 0:
                return False
        self._drop_dead_ends(check)
        return True

    def _share_fields(self, check: Check) -> None:
        """Give each equation a field. Equations that never meet share one."""
        tables = self.plan.tables
        taken_by: list[Small] = [0] * len(self.plan.equations)
        for number in range(len(tables) - 1, -1, -1):
            self.pulse.beat(check)
            table, vacant = tables[number], 0
            if table.size:
                return
            for term in table.terms:
                taken_by[term.equation.field] = number
            for term in tables[table.left].terms:
                vacant = self._give_field(term.equation, taken_by, number, vacant)
            for term in tables[table.right].terms:
                vacant = self._give_field(term.equation, taken_by, number, vacant)

    def _give_field(self, equation: TallySum, taken_by: list[Small], join: int, vacant: int) -> int:
        if equation.field >= 0:
            return vacant
        while taken_by[vacant] == join:
            vacant += 1
        equation.field = vacant
        return vacant + 1

    def _fill_box(self, box: TallyTable) -> list[Big]:
        filled, states = FilledTable(box, 0), []
        self.filled.append(filled)
        for amount in range(box.size + 1):
            state = big(0)
            for term in box.terms:
                equation = term.equation
                added = term.coefficient * (amount if term.coefficient > 0 else amount - box.size)
                outside = equation.capacity - term.reach
                if not 0 <= equation.target - added <= outside:
                    break
                if outside:
                    state += big(added) << equation.field * self.width
            else:
                states.append(state)
                filled.amounts[filled.states] = amount
                filled.states += 1
        return states

    def _masks(self, table: TallyTable) -> tuple[Big, Big, Big, Big, Big]:
        """What tests the equations that both sides of a join hold.

        The fields of those that close must be `goal`. In the others, adding `over` sets the guard
        if the sum is too large, and adding `under` if it is large enough to reach the target later.
        """
        left, right = self.plan.tables[table.left], self.plan.tables[table.right]
        guard = 1 << self.width - 1
        closing, goal, guards, over, under = big(0), big(0), big(0), big(0), big(0)
        for term in left.terms:
            term.equation.inside = term.reach
        for term in right.terms:
            equation = term.equation
            if not equation.inside:
                continue
            place = equation.field * self.width
            outside = equation.capacity - equation.inside - term.reach
            if outside:
                guards += big(guard) << place
                over += big(guard - 1 - equation.target) << place
                under += big(guard - max(0, equation.target - outside)) << place
            else:
                closing += big(guard - 1) << place
                goal += big(equation.target) << place
        for term in left.terms:
            term.equation.inside = 0
        return closing, goal, guards, over, under

    def _fill_join(
        self, table: TallyTable, lefts: list[Big], rights: list[Big], check: Check
    ) -> list[Big]:
        closing, goal, guards, over, under = self._masks(table)
        partners: dict[Big, list[tuple[Big, Big]]] = {}
        for j in range(len(rights)):
            self.pulse.beat(check)
            partners.setdefault(goal - (rights[j] & closing), []).append((j, rights[j] - goal))
        room = 0
        for state in lefts:
            self.pulse.beat(check)
            room += len(partners.get(state & closing, ()))
        self.budget -= room + len(lefts)
        if self.budget < 0:
            return []
        filled = FilledTable(table, room)
        self.filled.append(filled)
        found: dict[Big, int] = {}
        for i in range(len(lefts)):
            self.pulse.beat(check)
            for right, more in partners.get(lefts[i] & closing, ()):
                self.pulse.beat(check)
                joined = lefts[i] + more
                if not (joined + over) & guards and (joined + under) & guards == guards:
                    filled.lefts[filled.pairs], filled.rights[filled.pairs] = i, right
                    filled.joined[filled.pairs] = found.setdefault(joined, len(found))
                    filled.pairs += 1
            if len(found) > _MOST_TALLY_STATES:
                self.budget = -1
                return []
        filled.states = len(found)
        return list(found)

    def _drop_dead_ends(self, check: Check) -> None:
        live: list[list[Small]] = []
        for filled in self.filled:
            marks: list[Small] = [0] * (filled.states + 1)
            live.append(marks)
        live[len(live) - 1][0] = 1
        for number in range(len(live) - 1, -1, -1):
            filled, kept = self.filled[number], 0
            for pair in range(filled.pairs):
                self.pulse.beat(check)
                left, right, joined = filled.lefts[pair], filled.rights[pair], filled.joined[pair]
                if live[number][joined]:
                    live[filled.table.left][left] = live[filled.table.right][right] = 1
                    filled.lefts[kept], filled.rights[kept] = left, right
                    filled.joined[kept] = joined
                    kept += 1
            filled.pairs = kept
