"""A board's claims as DIMACS, each with a DRAT proof made of a certificate's lemmas.

A certificate's hints are dropped, since a DRAT checker finds them by propagation.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path

from minewire.core.logic import FALSE, TRUE
from minewire.core.sat.cardinality import exactly
from minewire.formats.drat import write_refutation
from minewire.verify.certificate.script import Step
from minewire.verify.certificate.writer import Writer
from minewire.verify.referee import CLUES, FLAG

#: The promises that can be exported.
EXPORTED = ("faithful", "parsimonious")

#: A clause in the referee's literals.
_Clause = Sequence[int]


class _Formula:
    """Clauses and their proof. The covered cells come first, as in `minewire export`."""

    def __init__(self, cells: Iterable[int], base: int) -> None:
        self.clauses: list[list[int]] = []
        self.lemmas: list[list[int]] = []
        self._base = base
        self._numbers = {(cell, 0): number for number, cell in enumerate(cells, 1)}
        self.state([[TRUE]])

    def number(self, literal: int, copy: int = 0) -> int:
        """The DIMACS literal. Each `copy` has its own cells, and all share the gates."""
        key = literal >> 1, copy if literal >> 1 >= self._base else 0
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        return -number if literal & 1 else number

    def fresh(self) -> int:
        """A variable that stands for nothing else."""
        return self._numbers.setdefault((-1, len(self._numbers)), len(self._numbers) + 1)

    def state(self, clauses: Iterable[_Clause], copy: int = 0) -> None:
        """Add to the claim."""
        self.clauses += self._numbered(clauses, copy)

    def deduce(self, clauses: Iterable[_Clause], copy: int = 0) -> None:
        """Add to the proof."""
        self.lemmas += self._numbered(clauses, copy)

    def _numbered(self, clauses: Iterable[_Clause], copy: int) -> Iterator[list[int]]:
        for clause in clauses:
            if not any(literal ^ 1 in clause for literal in clause):
                yield [self.number(literal, copy) for literal in dict.fromkeys(clause)]

    def deny_all_equal(self, pairs: Iterable[tuple[int, int]], others: Iterable[int] = ()) -> None:
        """Claim that two DIMACS literals differ or one of `others` holds, and refute that."""
        faults, lemmas = list(others), []
        for a, b in pairs:
            faults.append(fault := self.fresh())
            self.clauses += [[-fault, *{a, b}], [-fault, *{-a, -b}]] if a != -b else []
            lemmas += [[-fault, a], [-fault]]
        self.clauses.append(list(dict.fromkeys(faults)))
        self.lemmas += lemmas


class Claims:
    """The claims of one board, whose flags count as mines."""

    def __init__(self, writer: Writer) -> None:
        self._writer, proof = writer, writer.proof
        self._sources = list(proof.circuit.gates)
        # Without choices the cells follow step by step. With them, CaDiCaL finds the proofs.
        self._is_stepwise = not writer.had_choices

    def write(self, folder: Path, promises: Collection[str]) -> list[str]:
        """Write the files of these promises, which are known to hold, and give their names."""
        writer, proof = self._writer, self._writer.proof
        is_faithful = "faithful" in promises
        if is_faithful and self._is_stepwise:
            writer.match_gates()
        writer.gates.declare()
        self._logic = self._take(lambda: writer.script.take("clues"), since=0)
        self._read_board()
        self._settling = self._requiring = self._showing = list[_Clause]()
        if self._is_stepwise:
            self._settling = self._take(writer.fix_cells)
        if is_faithful and self._is_stepwise:
            self._requiring = self._take(writer.meet_requirement)
            self._showing = self._take(writer.assume_requirement)
        claims = {"faithful-sound": self._sound, "faithful-complete": self._complete}
        claims = claims if is_faithful else {}
        claims |= {"parsimonious": self._parsimonious} if "parsimonious" in promises else {}
        files = []
        for name, build in claims.items():
            writer.progress(f"writing {name}", 0.0)
            formula = _Formula(self._cells, proof.base)
            comments = [
                f"{name}: unsatisfiable exactly if {build(formula)}",
                *self._legend(formula),
            ]
            lemmas = formula.lemmas if self._is_stepwise else None
            deadline = writer.script.deadline
            files += write_refutation(folder / name, comments, formula.clauses, deadline, lemmas)
        return files

    def _take(self, work: Callable[[], None], since: int | None = None) -> list[_Clause]:
        """The clauses of the steps that `work` takes."""
        steps = self._writer.script.steps
        since = len(steps) if since is None else since
        work()
        return [clause for step in steps[since:] for clause in _clauses(step)]

    def _read_board(self) -> None:
        """The clues and the pins as clauses, before any cell is replaced."""
        proof, board = self._writer.proof, self._writer.proof.board
        proof.known = bytearray(symbol in CLUES or symbol == FLAG for symbol in board.cells)
        self._cells = [proof.base + cell for cell, known in enumerate(proof.known) if not known]
        clauses: dict[tuple[int, ...], None] = {}
        for clue in self._writer.deadline.watching(self._writer.clues(), 1000):
            number, mines = proof.fact(clue)[0]
            for clause in exactly([x for x in mines if x > TRUE], number - mines.count(TRUE)):
                clauses[tuple(x if x > 0 else -x ^ 1 for x in clause)] = None
        self._board: list[_Clause] = [*clauses, *self._facts(proof.pins)]
        self._outputs = {name: proof.mine(cell) for name, cell in board.outputs.items()}

    def _facts(self, names: Iterable[int]) -> list[_Clause]:
        return [clause for name in names for _, clause in self._writer.proof.fact(name)]

    def _legend(self, formula: _Formula) -> Iterator[str]:
        board, circuit = self._writer.proof.board, self._writer.proof.circuit
        yield f"Minesweeper board: {board.tiling}, {board.height} rows, {board.width} columns"
        yield f"Variables 1 to {len(self._cells)} are the covered cells in reading order."
        yield f"Variable {formula.number(FALSE)} is false."
        for name, literal in circuit.inputs.items():
            yield f"input {formula.number(literal)} {json.dumps(name)}"
        forced = self._writer.require if self._writer.proof.required else {}
        yield f"requirement {json.dumps(forced)}"

    def _sound(self, formula: _Formula) -> str:
        proof, number = self._writer.proof, formula.number
        formula.state([*self._board, *self._facts(self._sources), [proof.calm]])
        pairs = [
            (number(pin), number(proof.circuit.outputs[n])) for n, pin in self._outputs.items()
        ]
        formula.deny_all_equal(pairs, [-number(literal) for literal in proof.required])
        last, formula.lemmas = formula.lemmas, []
        formula.deduce(self._facts(list(proof.circuit.gates)[len(self._sources) :]))
        formula.deduce([*self._logic, *self._settling, *self._requiring, *self._showing])
        formula.lemmas += last
        which = "meets the requirement and" if proof.calm == TRUE else "without an error"
        return f"every layout {which} shows the circuit's outputs"

    def _complete(self, formula: _Formula) -> str:
        writer, proof = self._writer, self._writer.proof
        model = dict(zip(self._cells, writer.model.literals.tolist(), strict=True))
        formula.state([*self._facts(proof.circuit.gates), *([x] for x in proof.required)])
        formula.state([2 * cell ^ i, x ^ i ^ 1] for cell, x in model.items() for i in (0, 1))
        faults = [formula.fresh() for _ in self._board]
        for fault, clause in zip(faults, self._board, strict=True):
            formula.clauses += [[-fault, -formula.number(literal)] for literal in clause]
        formula.clauses.append(faults)

        def fit_clues() -> None:
            goals = {frozenset(map(proof.resolve, clause)): None for clause in self._board}
            for done, goal in enumerate(goals):
                writer.progress("writing faithful-complete", done / len(goals))
                if TRUE not in goal and not any(literal ^ 1 in goal for literal in goal):
                    writer.gates.prove(sorted(goal))

        if self._is_stepwise:
            formula.deduce([*self._logic, *self._showing, *self._take(fit_clues)])
            formula.lemmas += [[-fault] for fault in faults]
        return "for all inputs that meet the requirement, the mines that gates lay are a layout"

    def _parsimonious(self, formula: _Formula) -> str:
        for copy in (0, 1):
            formula.state(self._board, copy)
        twins = [(formula.number(2 * cell), formula.number(2 * cell, 1)) for cell in self._cells]
        formula.deny_all_equal(twins)
        last, formula.lemmas = formula.lemmas, []
        formula.deduce([*self._facts(self._writer.proof.circuit.gates), *self._logic])
        for copy in (0, 1):
            formula.deduce(self._settling, copy)
        formula.lemmas += last
        return "no two layouts show the same inputs"


def _clauses(step: Step) -> list[_Clause]:
    if step.word == "same":
        old, new = step.numbers
        return [[old, new ^ 1], [old ^ 1, new]]
    return [step.numbers] if step.word == "lemma" else []
