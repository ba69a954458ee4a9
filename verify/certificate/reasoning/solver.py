"""A small clause-learning solver that says which constraints each of its conclusions rests on.

CaDiCaL gives no such hints. The problems here are mostly about one gadget or a few gates, and the
same ones come up again and again, so the answers to small ones are cached.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from minewire.core.deadline import Deadline

#: At least so many of the literals are true. Variable 0 is false, and the rest have no gaps.
Constraint = tuple[int, tuple[int, ...]]


class Lemma(NamedTuple):
    """A clause, and the indices of constraints and earlier lemmas that give it by propagation."""

    clause: tuple[int, ...]
    hints: tuple[int, ...]


#: The reason of a literal that was decided or assumed, and not propagated.
_GIVEN = -1
#: A problem is cached if it has at most so many constraints, and takes at most so many conflicts.
_CACHED_CONSTRAINTS, _CACHED_CONFLICTS = 120, 300
_CONFLICTS_A_RESTART = 100


def refute(
    constraints: tuple[Constraint, ...],
    goal: tuple[int, ...],
    conflicts: int | None,
    deadline: Deadline,
) -> list[Lemma | None] | None:
    """Lemmas that end in the clause `goal` or a subclause; None if none is found in `conflicts`.

    Hints number the lemmas after the constraints. A lemma that the last does not need is None.

    >>> refute(((1, (2, 4)), (1, (2, 5))), (2, 6), None, Deadline())
    [Lemma(clause=(2,), hints=(0, 1))]
    """
    deadline.check()
    if len(constraints) <= _CACHED_CONSTRAINTS:
        is_settled, lemmas = _cached_search(constraints, goal)
        if is_settled:
            return lemmas
    return _Search(constraints, goal).run(conflicts, deadline)[1]


@lru_cache(maxsize=1 << 13)
def _cached_search(
    constraints: tuple[Constraint, ...], goal: tuple[int, ...]
) -> tuple[bool, list[Lemma | None] | None]:
    return _Search(constraints, goal).run(_CACHED_CONFLICTS, Deadline())


class _Search:
    """Conflict-driven clause learning, with watched literals and a move-to-front decision queue.

    The goal's literals are assumed false at level 0. Each lemma includes those that it rests on, so
    that it holds without the assumption. The trail lists the literals that are false.
    """

    def __init__(self, constraints: Sequence[Constraint], goal: Sequence[int]) -> None:
        size = 2 + max((max(group, default=0) for _, group in [*constraints, (0, goal)])) | 1
        self._given, self._goal = len(constraints), goal
        self._false = [False] * size
        self._trail: list[int] = []
        self._level_starts: list[int] = []
        self._head = 0
        # By variable: where on the trail and at what level it was set, and by which constraint
        # with which false literals.
        self._place, self._level = [0] * (size // 2), [0] * (size // 2)
        self._reason: list[tuple[int, Sequence[int]]] = [(_GIVEN, ())] * (size // 2)
        self._last_false = list(range(0, size - 1, 2))
        # Variables, the most recently useful last; an entry counts only at the variable's stamp.
        self._queue = list(range(size // 2))[::-1]
        self._stamp = self._queue.copy()
        self._cursor = len(self._queue) - 1
        self._watches: list[list[tuple[int, list[int]]]] = [[] for _ in range(size)]
        self._counts: list[list[tuple[int, int, Sequence[int]]]] = [[] for _ in range(size)]
        self._lemmas: list[Lemma] = []
        self._premises: list[set[int]] = []
        for index, (least, literals) in enumerate(constraints):
            if least == 1 and len(literals) == len(set(literals)) > 1:
                self._watch(index, list(literals))
            else:
                for literal in {0, *literals}:
                    self._counts[literal].append((index, least, literals))

    def run(
        self, conflicts: int | None, deadline: Deadline
    ) -> tuple[bool, list[Lemma | None] | None]:
        """Whether the question is settled, and the lemmas if the goal follows."""
        for literal in (0, *self._goal):
            if self._false[literal ^ 1]:
                return True, [Lemma((literal, literal ^ 1), ())]
            if not self._false[literal]:
                self._set_false(literal, _GIVEN, ())
        while conflicts is None or len(self._lemmas) <= conflicts:
            if (conflict := self._propagate()) is None:
                if not self._decide():
                    return True, None
            elif self._level_starts:
                self._learn(conflict)
                if not len(self._lemmas) % _CONFLICTS_A_RESTART:
                    deadline.check()
                    self._backtrack(0)
            else:
                self._explain([], conflict)
                return True, self._needed()
        return False, None

    def _watch(self, index: int, clause: list[int]) -> None:
        for literal in clause[:2]:
            self._watches[literal].append((index, clause))

    def _set_false(self, literal: int, index: int, because: Sequence[int]) -> None:
        variable = literal >> 1
        self._false[literal], self._last_false[variable] = True, literal
        self._place[variable], self._level[variable] = len(self._trail), len(self._level_starts)
        self._reason[variable] = index, because
        self._trail.append(literal)

    def _propagate(self) -> tuple[int, Sequence[int]] | None:
        false, trail, watches = self._false, self._trail, self._watches
        while self._head < len(trail):
            literal = trail[self._head]
            self._head += 1
            for index, least, literals in self._counts[literal]:
                because = [other for other in literals if false[other]]
                if len(literals) - len(because) < least:
                    return index, because
                if len(literals) - len(because) == least:
                    for other in literals:
                        if not false[other] and not false[other ^ 1]:
                            self._set_false(other ^ 1, index, because)
            waiting, watches[literal] = watches[literal], []
            for done, watch in enumerate(waiting):
                index, clause = watch
                if clause[0] == literal:
                    clause[:2] = clause[1], literal
                first = clause[0]
                for place in () if false[first ^ 1] else range(2, len(clause)):
                    if not false[other := clause[place]]:
                        clause[1], clause[place] = other, literal
                        watches[other].append(watch)
                        break
                else:
                    if false[first]:
                        watches[literal] += waiting[done:]
                        return index, clause
                    watches[literal].append(watch)
                    if not false[first ^ 1]:
                        self._set_false(first ^ 1, index, clause[1:])
        return None

    def _decide(self) -> bool:
        while self._cursor >= 0:
            literal = self._last_false[variable := self._queue[self._cursor]]
            if self._stamp[variable] == self._cursor and not self._false[literal]:
                self._level_starts.append(len(self._trail))
                self._set_false(literal, _GIVEN, ())
                return True
            self._cursor -= 1
        return False

    def _backtrack(self, level: int) -> None:
        if level < len(self._level_starts):
            self._head = self._level_starts[level]
            for literal in self._trail[self._head :]:
                self._false[literal] = False
                self._cursor = max(self._cursor, self._stamp[literal >> 1])
            del self._trail[self._head :], self._level_starts[level:]

    def _learn(self, conflict: tuple[int, Sequence[int]]) -> None:
        """Learn the clause of the first unique implication point, and jump back."""
        level, top = self._level, len(self._level_starts)
        seen, place = set(conflict[1]), len(self._trail)
        left = sum(level[literal >> 1] == top for literal in seen)
        while left:
            place -= 1
            if self._trail[place] in seen and (left := left - 1):
                fresh = set(self._reason[self._trail[place] >> 1][1]) - seen
                left += sum(level[literal >> 1] == top for literal in fresh)
                seen |= fresh
        lower = (x for x in seen if 0 < level[x >> 1] < top and not self._is_implied(x, seen))
        clause = [self._trail[place], *sorted(lower, key=lambda x: -self._place[x >> 1])]
        index = self._given + len(self._lemmas)
        self._explain(clause, conflict)
        for literal in sorted(seen, key=lambda x: self._stamp[x >> 1]):
            self._stamp[literal >> 1] = len(self._queue)
            self._queue.append(literal >> 1)
        self._backtrack(level[clause[1] >> 1] if len(clause) > 1 else 0)
        self._set_false(clause[0] ^ 1, index, clause[1:])
        if len(clause) > 1:
            self._watch(index, clause)

    def _is_implied(self, literal: int, seen: set[int]) -> bool:
        index, because = self._reason[literal >> 1]
        return index != _GIVEN and all(x in seen or not self._level[x >> 1] for x in because)

    def _explain(self, clause: Iterable[int], conflict: tuple[int, Sequence[int]]) -> None:
        """Record a lemma, with the reasons that lead from its negation to the conflict."""
        seen, pending = {0, *clause}, list(conflict[1])
        premises, steps = set(), [(len(self._trail), conflict[0])]
        while pending:
            if (literal := pending.pop()) not in seen:
                seen.add(literal)
                index, because = self._reason[literal >> 1]
                if index == _GIVEN:
                    premises.add(literal)
                else:
                    steps.append((self._place[literal >> 1], index))
                    pending += because
        hints = tuple(index for _, index in sorted(steps))
        premises.update(*(self._premises[h - self._given] for h in hints if h >= self._given))
        self._premises.append(premises)
        self._lemmas.append(Lemma((*clause, *sorted(premises)), hints))

    def _needed(self) -> list[Lemma | None]:
        """The lemmas, with None for each that the last one does not rest on."""
        needed = {self._given + len(self._lemmas) - 1}
        for index, lemma in reversed(list(enumerate(self._lemmas, self._given))):
            if index in needed:
                needed.update(lemma.hints)
        return [x if i in needed else None for i, x in enumerate(self._lemmas, self._given)]
