"""The section `clues`: proving that the clues leave each cell no value but the model's.

First come the replacements that a single clue gives, which merge the cells of a wire. Then come the
flags, and then the cells that each cluster of clues defines, from the inputs forward.
"""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from minewire.core.logic import FALSE, TRUE
from minewire.core.progress import Progress
from minewire.core.rules.cells import FLAG
from minewire.core.rules.constraint import Constraint
from minewire.extract.structure import Finding, Structure
from minewire.verify.certificate.reasoning.gates import CONFLICTS, GateProver

#: The clues that the first attempt at a flag uses, and the gates that an attempt at a table uses.
_FIRST_CLUES, _TABLE_GATES = 6, 300


@lru_cache(maxsize=1 << 12)
def _implied(
    weights: tuple[int, ...], totals: frozenset[int]
) -> tuple[list[int], list[tuple[int, int, int]]]:
    """The places in a sum that must be 1, and those that are equal or opposite."""
    constraint = Constraint(tuple(enumerate(weights)), totals)
    ones = [place for place, bit in constraint.forced().items() if bit]
    return ones, constraint.pairs()


class CellProver:
    """Replaces each cell by its literal in the model.

    Cells and clues are named by their variables. A *root* is a cell that has not been replaced.
    """

    def __init__(
        self, gates: GateProver, model: Structure, clues: list[int], progress: Progress
    ) -> None:
        self._gates, self._model, self._progress = gates, model, progress
        self._script, self._section = gates.script, gates.script.checker.clues
        board, first_cell = model.board, self._section.first_cell
        self._flags = (np.flatnonzero(board.cells == FLAG) + first_cell).tolist()
        #: Each covered cell's literal in the equations, which say what should be merged.
        cells, literals = (model.cells + first_cell).tolist(), model.equations.literals.tolist()
        self._classes: dict[int, int] = dict(zip(cells, literals, strict=True))
        #: For each variable of the equations, the literal of one cell that equals it.
        self._members = {x >> 1: 2 * cell ^ (x & 1) for cell, x in self._classes.items()}
        #: The roots that each clue still mentions, and the clues that mention each root.
        self._roots_of: dict[int, list[int]] = {}
        self._clues_of: defaultdict[int, set[int]] = defaultdict(set)
        self._clues = clues
        #: The clues to look at again, because one of their cells has been replaced.
        self._queue, self._queued = deque(clues), set(clues)

    def fix_all_cells(self) -> None:
        """Make every flag TRUE and every covered cell its literal, and learn the conditions."""
        self._use_single_clues()
        self._fix_flags()
        findings, tables = self._model.findings, self._table_clues()
        for done, finding in enumerate(findings):
            self._progress("certifying the cells", done / len(findings))
            self._prove_finding(finding, tables)
        for cell, literal in zip(self._classes, self._model.literals.tolist(), strict=True):
            if self._section.resolve(2 * cell) >> 1 >= self._section.first_cell:
                self._replace_at_any_cost(2 * cell, literal, [cell])

    def _use_single_clues(self) -> None:
        """Make the replacements that single clues give: flags, and equal or opposite cells."""
        visits = 0
        while self._queue:
            visits += 1
            if visits % 4096 == 0:
                self._progress("certifying the wires", 1 - len(self._queue) / len(self._clues))
                self._script.deadline.check()
            self._queued.remove(clue := self._queue.popleft())
            if not self._section.board.grid.is_plain:
                self._use_variant_clue(clue)
                continue
            missing, mines = self._section.fact(clue)[0]
            missing -= mines.count(TRUE)
            mines = [mine for mine in mines if mine > TRUE]
            left = Counter(mines)
            # A literal and its negation count as one mine together.
            for literal in [x for x in left if x & 1 and x ^ 1 in left]:
                pairs = min(left[literal], left[literal ^ 1])
                missing -= pairs
                left -= Counter({literal: pairs, literal ^ 1: pairs})
            self._note_roots(clue, [literal >> 1 for literal in left])
            if left:
                self._use_clue(clue, left, missing, is_plain=len(left) == len(mines))

    def _note_roots(self, clue: int, roots: list[int]) -> None:
        for root in self._roots_of.pop(clue, ()):
            self._clues_of[root].discard(clue)
        if roots:
            self._roots_of[clue] = roots
        for root in roots:
            self._clues_of[root].add(clue)

    def _use_variant_clue(self, clue: int) -> None:
        """Make the same replacements by what a cell says under a variant."""
        section, classes = self._section, self._classes
        said = section.said_by(clue - section.first_cell)
        constraints = [Constraint(tuple((v, c) for c, v in form), totals) for form, totals in said]
        constraints = [each for each in constraints if not each.always_holds]
        self._note_roots(clue, sorted({v for each in constraints for v in each.unknowns}))
        for constraint in constraints:
            roots = constraint.unknowns
            forced, related = _implied(constraint.weights, constraint.totals)
            pairs = [(2 * roots[place], TRUE) for place in forced if roots[place] not in classes]
            for first, second, is_opposite in related:
                a, b = sorted((roots[first], roots[second]), key=lambda v: len(self._clues_of[v]))
                if a in classes and classes[a] ^ is_opposite == classes.get(b):
                    pairs.append((2 * a, 2 * b + is_opposite))
            for old, new in pairs:
                if section.resolve(old) == old and section.resolve(new) >> 1 != old >> 1:
                    self._try_to_replace(old, new, [clue])
                    self._revisit_clues_of(old >> 1)

    def _use_clue(self, clue: int, left: Counter[int], missing: int, is_plain: bool) -> None:
        """Make the replacements that follow if `missing` of the literals `left` are true.

        A clue `is_plain` if no literal repeats or cancels. It is then the only hint that is needed.
        """
        classes = self._classes
        pairs: list[tuple[int, int]] = []
        if missing == left.total():
            # All are true. Only flags are replaced here, since covered cells follow the model.
            pairs = [(literal, TRUE) for literal in left if literal >> 1 not in classes]
        elif list(left.values()) == [missing, missing]:
            # Just one of two literals is true. They are merged if the equations merge them too.
            a, b = sorted(left, key=lambda literal: len(self._clues_of[literal >> 1]))
            if a >> 1 in classes and classes[a >> 1] ^ (a & 1) == classes.get(b >> 1, 0) ^ (~b & 1):
                pairs = [(a, b ^ 1)]
        for pair in pairs:
            if is_plain:
                self._script.take("same", pair, [clue])
            else:
                self._try_to_replace(*pair, [clue])
            self._revisit_clues_of(pair[0] >> 1)

    def _revisit_clues_of(self, root: int) -> None:
        fresh = sorted(self._clues_of[root] - self._queued)
        self._queued.update(fresh)
        self._queue += fresh

    def _fix_flags(self) -> None:
        """Try a few clues for every flag before many for any, since each flag helps the next."""
        size = _FIRST_CLUES
        while flags := [
            flag
            for flag in self._flags
            if self._section.mine(flag - self._section.first_cell) != TRUE
        ]:
            self._flags, is_stuck = flags[::-1], True
            for done, flag in enumerate(flags):
                self._progress("certifying the flags", done / len(flags))
                if self._section.resolve(2 * flag) == TRUE:
                    continue
                if size > len(self._clues):
                    self._replace_at_any_cost(2 * flag, TRUE, [flag])
                elif not self._try_to_replace(2 * flag, TRUE, self._clues_near([flag], size)):
                    continue
                self._revisit_clues_of(flag)
                self._use_single_clues()
                is_stuck = False
            size *= 2 if is_stuck else 1

    def _clues_near(self, cells: Sequence[int], size: int) -> list[int]:
        """Up to `size` clues that are connected to `cells`, the nearest to the first cell first."""
        first_cell, width = self._section.first_cell, self._section.board.grid.width
        row, column = divmod(cells[0] - first_cell, width)
        found: list[int] = []
        pending: list[tuple[int, int]] = []
        seen, roots = set[int](), list(cells)
        while len(found) < size:
            for root in roots:
                for clue in self._clues_of[root] - seen:
                    seen.add(clue)
                    r, c = divmod(clue - first_cell, width)
                    heapq.heappush(pending, ((r - row) ** 2 + (c - column) ** 2, clue))
            if not pending:
                break
            found.append(heapq.heappop(pending)[1])
            roots = self._roots_of[found[-1]]
        return found

    def _table_clues(self) -> list[list[int]]:
        """For each table, the clues that mention only its variables."""
        equations, first_cell = self._model.equations, self._section.first_cell
        by_last = defaultdict(list)
        for constraint, clue in zip(equations.constraints, equations.clues, strict=True):
            used = set(constraint.unknowns)
            by_last[max(used, default=0)].append((used, clue + first_cell))
        tables = []
        for variables, _, first in self._model.tables:
            own = {0, *variables}
            clues = [clue for v in variables for used, clue in by_last[v] if used <= own]
            tables.append(sorted({first + first_cell, *clues}))
        return tables

    def _prove_finding(self, finding: Finding, tables: list[list[int]]) -> None:
        """Prove one finding of the model, from the clues of the table that it was read from."""
        section, (variable, literal, table) = self._section, finding
        old = self._members[variable] if variable else FALSE
        if variable and section.resolve(old) >> 1 < section.first_cell:
            return
        if table is None:
            stops, clues = set[int](), []
        else:
            columns = (self._members[v] for v in self._model.tables[table].variables)
            stops, clues = {section.resolve(x) >> 1 for x in columns}, tables[table]
        facts, nodes, _ = self._gates.facts_below(
            [literal >> 1], _TABLE_GATES, use_merges=False, stops=stops
        )
        facts += [node for node in nodes if table is None and node in section.pins]
        if not self._try_to_replace(old, literal, clues + facts):
            self._replace_at_any_cost(
                old, literal, [root for clue in clues for root in self._roots_of.get(clue, ())]
            )

    def _replace_at_any_cost(self, old: int, new: int, cells: Sequence[int]) -> None:
        """Replace `old` by `new`, with however many facts around `cells` that takes."""
        attempts = self._growing_fact_sets(new, cells)
        is_proved = any(
            self._try_to_replace(old, new, facts, conflicts) for facts, conflicts in attempts
        )
        assert is_proved, "the clues do not fix a cell"

    def _growing_fact_sets(
        self, new: int, cells: Sequence[int]
    ) -> Iterator[tuple[list[int], int | None]]:
        """Ever larger sets of facts to try, each with a limit on conflicts. The last has all."""
        section, size = self._section, 4 * _FIRST_CLUES
        while cells and size < len(self._roots_of):
            clues = self._clues_near(cells, size)
            roots = [
                section.resolve(2 * root) >> 1 for clue in clues for root in self._roots_of[clue]
            ]
            roots = [new >> 1, *(root for root in roots if root < section.first_cell)]
            facts, nodes, _ = self._gates.facts_below(roots, 2 * size, use_merges=False)
            yield [*clues, *facts, *(node for node in nodes if node in section.pins)], CONFLICTS
            size *= 3
        roots = [new >> 1, *(self._model.literals >> 1).tolist()]
        facts = self._gates.facts_below(roots, len(self._gates.logic.gates), use_merges=False)[0]
        yield [*self._clues, *facts, *section.pins], None

    def _try_to_replace(
        self, old: int, new: int, facts: list[int], conflicts: int | None = CONFLICTS
    ) -> bool:
        """Try to replace a cell's literal; or if `old` is FALSE, to prove `new` false."""
        script, section = self._script, self._section
        hints: list[int] = []
        for goal in ([old, new ^ 1], [old ^ 1, new]):
            if TRUE not in goal:
                if (found := script.derive(goal, facts, conflicts)) is None:
                    return False
                hints += found.hints
        if old == FALSE:
            self._gates.learn_unit(new ^ 1, script.lemma([new ^ 1], hints))
        else:
            script.take("same", (section.resolve(old), new), hints)
        return True
