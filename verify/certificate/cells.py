"""Proving that the clues leave each cell no value but the model's."""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

import numpy as np

from minewire.core.board import FLAG
from minewire.core.logic import FALSE, TRUE
from minewire.core.progress import Progress
from minewire.extract.structure import Finding, Structure
from minewire.verify.certificate.gates import CONFLICTS, Gates

_FIRST_CLUES, _TABLE_GATES = 6, 300


class Cells:
    """Cells and clues go by their variables. Cells that are proved equal share a *root*."""

    def __init__(
        self, gates: Gates, model: Structure, clues: list[int], progress: Progress
    ) -> None:
        self._gates, self._model, self._progress = gates, model, progress
        self._script, self._proof = gates.script, gates.script.proof
        board, base = model.board, self._proof.base
        self._flags = (np.flatnonzero(board.cells == FLAG) + base).tolist()
        #: Each covered cell's literal in the equations, which say what should be merged.
        cells, literals = (model.cells + base).tolist(), model.equations.literals.tolist()
        self._classes: dict[int, int] = dict(zip(cells, literals, strict=True))
        self._members = {x >> 1: 2 * cell ^ (x & 1) for cell, x in self._classes.items()}
        #: The roots that each clue still speaks of, and the clues that speak of each root.
        self._reads: dict[int, list[int]] = {}
        self._readers: defaultdict[int, set[int]] = defaultdict(set)
        self._clues, self._dirty, self._is_dirty = clues, deque(clues), set(clues)

    def settle(self) -> None:
        """Make every flag TRUE and every covered cell its literal, and learn the conditions."""
        self._simplify()
        self._settle_flags()
        findings, tables = self._model.findings, self._table_clues()
        for done, finding in enumerate(findings):
            self._progress("certifying the cells", done / len(findings))
            self._follow(finding, tables)
        for cell, literal in zip(self._classes, self._model.literals.tolist(), strict=True):
            if self._proof.resolve(2 * cell) >> 1 >= self._proof.base:
                self._insist(2 * cell, literal, [cell])

    def _simplify(self) -> None:
        """Take all that single clues give: flags, and cells that are equal or opposite."""
        visits = 0
        while self._dirty:
            if not (visits := visits + 1) % 4096:
                self._progress("certifying the wires", 1 - len(self._dirty) / len(self._clues))
                self._script.deadline.check()
            self._is_dirty.remove(clue := self._dirty.popleft())
            missing, mines = self._proof.fact(clue)[0]
            missing -= mines.count(TRUE)
            left = Counter(mines := [mine for mine in mines if mine > TRUE])
            for literal in [x for x in left if x & 1 and x ^ 1 in left]:
                missing -= (pairs := min(left[literal], left[literal ^ 1]))
                left -= Counter({literal: pairs, literal ^ 1: pairs})
            for root in self._reads.pop(clue, ()):
                self._readers[root].discard(clue)
            if left:
                self._reads[clue] = [literal >> 1 for literal in left]
                for literal in left:
                    self._readers[literal >> 1].add(clue)
                self._use(clue, left, missing, is_plain=len(left) == len(mines))

    def _use(self, clue: int, left: Counter[int], missing: int, is_plain: bool) -> None:
        """Where no literal repeats or cancels, the clue is the only hint that a step needs."""
        classes, pairs = self._classes, list[tuple[int, int]]()
        if missing == left.total():
            pairs = [(literal, TRUE) for literal in left if literal >> 1 not in classes]
        elif list(left.values()) == [missing, missing]:
            a, b = sorted(left, key=lambda literal: len(self._readers[literal >> 1]))
            if a >> 1 in classes and classes[a >> 1] ^ (a & 1) == classes.get(b >> 1, 0) ^ (~b & 1):
                pairs = [(a, b ^ 1)]
        for pair in pairs:
            if is_plain:
                self._script.take("same", pair, [clue])
            else:
                self._same(*pair, [clue])
            self._touch(pair[0] >> 1)

    def _touch(self, root: int) -> None:
        fresh = sorted(self._readers[root] - self._is_dirty)
        self._is_dirty.update(fresh)
        self._dirty += fresh

    def _settle_flags(self) -> None:
        """Try few clues for every flag before many for any, since one flag helps the next."""
        size = _FIRST_CLUES
        while flags := [
            flag for flag in self._flags if self._proof.mine(flag - self._proof.base) != TRUE
        ]:
            self._flags, is_stuck = flags[::-1], True
            for done, flag in enumerate(flags):
                self._progress("certifying the flags", done / len(flags))
                if self._proof.resolve(2 * flag) == TRUE:
                    continue
                if size > len(self._clues):
                    self._insist(2 * flag, TRUE, [flag])
                elif not self._same(2 * flag, TRUE, self._near([flag], size)):
                    continue
                self._touch(flag)
                self._simplify()
                is_stuck = False
            size *= 2 if is_stuck else 1

    def _near(self, cells: Sequence[int], size: int) -> list[int]:
        """So many of the clues that are linked to `cells`, by their distance from the first."""
        base, width = self._proof.base, self._proof.board.width
        row, column = divmod(cells[0] - base, width)
        found: list[int] = []
        pending: list[tuple[int, int]] = []
        seen, roots = set[int](), list(cells)
        while len(found) < size:
            for root in roots:
                for clue in self._readers[root] - seen:
                    seen.add(clue)
                    r, c = divmod(clue - base, width)
                    heapq.heappush(pending, ((r - row) ** 2 + (c - column) ** 2, clue))
            if not pending:
                break
            found.append(heapq.heappop(pending)[1])
            roots = self._reads[found[-1]]
        return found

    def _table_clues(self) -> list[list[int]]:
        """For each table, the clues that speak of its variables alone."""
        equations, base = self._model.equations, self._proof.base
        by_last = defaultdict(list)
        for terms, clue in zip(equations.terms.tolist(), equations.clues.tolist(), strict=True):
            by_last[terms[-1] >> 1].append(({term >> 1 for term in terms}, clue + base))
        tables = []
        for variables, _, first in self._model.tables:
            own = {0, *variables}
            clues = [clue for v in variables for used, clue in by_last[v] if used <= own]
            tables.append(sorted({first + base, *clues}))
        return tables

    def _follow(self, finding: Finding, tables: list[list[int]]) -> None:
        proof, (variable, literal, table) = self._proof, finding
        old = self._members[variable] if variable else FALSE
        if variable and proof.resolve(old) >> 1 < proof.base:
            return
        if table is None:
            stops, clues = set[int](), []
        else:
            columns = (self._members[v] for v in self._model.tables[table].variables)
            stops, clues = {proof.resolve(x) >> 1 for x in columns}, tables[table]
        facts, nodes, _ = self._gates.window(
            [literal >> 1], _TABLE_GATES, merged=False, stops=stops
        )
        facts += [node for node in nodes if table is None and node in proof.pins]
        if not self._same(old, literal, clues + facts):
            self._insist(
                old, literal, [root for clue in clues for root in self._reads.get(clue, ())]
            )

    def _insist(self, old: int, new: int, cells: Sequence[int]) -> None:
        is_proved = any(self._same(old, new, *attempt) for attempt in self._ever_more(new, cells))
        assert is_proved, "the clues do not fix a cell"

    def _ever_more(self, new: int, cells: Sequence[int]) -> Iterator[tuple[list[int], int | None]]:
        """Growing sets of facts, each with its conflicts. The last is all of them."""
        proof, size = self._proof, 4 * _FIRST_CLUES
        while cells and size < len(self._reads):
            clues = self._near(cells, size)
            roots = [proof.resolve(2 * root) >> 1 for clue in clues for root in self._reads[clue]]
            roots = [new >> 1, *(root for root in roots if root < proof.base)]
            facts, nodes, _ = self._gates.window(roots, 2 * size, merged=False)
            yield [*clues, *facts, *(node for node in nodes if node in proof.pins)], CONFLICTS
            size *= 3
        roots = [new >> 1, *(self._model.literals >> 1).tolist()]
        facts = self._gates.window(roots, len(self._gates.logic.gates), merged=False)[0]
        yield [*self._clues, *facts, *proof.pins], None

    def _same(
        self, old: int, new: int, facts: list[int], conflicts: int | None = CONFLICTS
    ) -> bool:
        """Try to replace a cell's literal; or if `old` is FALSE, to learn that `new` is."""
        script, proof = self._script, self._proof
        hints: list[int] = []
        for goal in ([old, new ^ 1], [old ^ 1, new]):
            if TRUE not in goal:
                if (found := script.derive(goal, facts, conflicts)) is None:
                    return False
                hints += found.hints
        if old == FALSE:
            self._gates.learn(new ^ 1, script.lemma([new ^ 1], hints))
        else:
            script.take("same", (proof.resolve(old), new), hints)
        return True
