"""A board's claims as DIMACS, each with a DRAT proof made of a certificate's lemmas.

A certificate's hints are dropped, since a DRAT checker finds them by propagation.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path

from minewire.core.logic import FALSE, TRUE
from minewire.formats.drat import write_refutation
from minewire.verify.certificate.reasoning.script import CertificateLine
from minewire.verify.certificate.writer import Writer
from minewire.verify.referee.games import InferenceGame
from minewire.verify.referee.rule import COVERED, FLAG

#: The promises that can be exported.
EXPORTED = ("faithful", "parsimonious")

#: A clause in the referee's literals.
_Clause = Sequence[int]


class _Formula:
    """Clauses and their proof. The covered cells come first, as in `minewire export`."""

    def __init__(self, cells: Iterable[int], first_cell: int) -> None:
        self.clauses: list[list[int]] = []
        self.lemmas: list[list[int]] = []
        self._first_cell = first_cell
        self._numbers = {(cell, 0): number for number, cell in enumerate(cells, 1)}
        self.state([[TRUE]])

    def number(self, literal: int, copy: int = 0) -> int:
        """The DIMACS literal. Each `copy` has its own cells, and all share the gates."""
        key = literal >> 1, copy if literal >> 1 >= self._first_cell else 0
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

    def claim_a_difference(
        self, pairs: Iterable[tuple[int, int]], others: Iterable[int] = ()
    ) -> None:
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
        self._writer, self._script, self._circuit = writer, writer.script, writer.script.circuit
        self._subject = subject = writer.script.subject
        self._no_error = subject.no_error if isinstance(subject, InferenceGame) else TRUE
        #: The gates that the referee made from the circuit's file. Later ones belong to the proof.
        self._sources = list(self._circuit.gates)
        # Without choices the cells follow step by step. With them, CaDiCaL finds the proofs.
        self._is_stepwise = not writer.had_choices

    def write(self, folder: Path, promises: Collection[str]) -> list[str]:
        """Write the files of these promises, which are known to hold, and give their names."""
        writer = self._writer
        is_faithful = "faithful" in promises
        if is_faithful and self._is_stepwise:
            writer.match_gates()
        writer.gates.declare()
        self._logic_lemmas = self._lemmas_of(lambda: writer.script.take("clues"), since=0)
        self._read_board()
        # The lemmas that fix the cells, that give the requirement, and that follow from it.
        self._cell_lemmas: list[_Clause] = []
        self._requirement_lemmas: list[_Clause] = []
        self._model_lemmas: list[_Clause] = []
        if self._is_stepwise:
            self._cell_lemmas = self._lemmas_of(writer.fix_cells)
        if is_faithful and self._is_stepwise:
            self._requirement_lemmas = self._lemmas_of(writer.meet_requirement)
            self._model_lemmas = self._lemmas_of(writer.begin_model)
        # Each of these methods fills a formula, and returns the claim in words.
        claims: dict[str, Callable[[_Formula], str]] = {}
        if is_faithful:
            claims |= {"faithful-sound": self._sound, "faithful-complete": self._complete}
        if "parsimonious" in promises:
            claims["parsimonious"] = self._parsimonious
        files = []
        for name, build in claims.items():
            writer.progress(f"writing {name}", 0.0)
            formula = _Formula(self._cells, self._circuit.next_variable())
            comments = [
                f"{name}: unsatisfiable exactly if {build(formula)}",
                *self._legend(formula),
            ]
            lemmas = formula.lemmas if self._is_stepwise else None
            deadline = writer.script.deadline
            files += write_refutation(folder / name, comments, formula.clauses, deadline, lemmas)
        return files

    def _lemmas_of(self, work: Callable[[], None], since: int | None = None) -> list[_Clause]:
        """The clauses of the steps that `work` takes."""
        lines = self._script.lines
        since = len(lines) if since is None else since
        work()
        return [clause for line in lines[since:] for clause in _clauses(line)]

    def _read_board(self) -> None:
        """The clues and the pins as clauses, before any cell is replaced."""
        section, board = self._script.checker.clues, self._writer.model.board
        board.tiling.require_plain("a DRAT proof of a board")
        first_cell, width = section.first_cell, board.shape[1]
        symbols = list(enumerate(section.board.cells, first_cell))
        self._cells = [variable for variable, symbol in symbols if symbol == COVERED]
        # These claims do not include self-evident, so the flags are taken for mines unproved.
        section.replacements |= {variable: TRUE for variable, symbol in symbols if symbol == FLAG}
        clauses: dict[tuple[int, ...], None] = {}
        constraints = board.tiling.rule.constraints(board.cells)
        for _, constraint in self._script.deadline.watching(constraints, 1000):
            for clause in constraint.clauses(lambda cell: first_cell + cell[0] * width + cell[1]):
                clauses[tuple(2 * x if x > 0 else -2 * x + 1 for x in clause)] = None
        self._board: list[_Clause] = [*clauses, *self._facts(section.pins)]
        self._outputs = {name: section.mine(pin) for name, pin in section.board.outputs.items()}

    def _facts(self, names: Iterable[int]) -> list[_Clause]:
        return [clause for name in names for _, clause in self._script.section.fact(name)]

    def _legend(self, formula: _Formula) -> Iterator[str]:
        board, circuit = self._writer.model.board, self._circuit
        height, width = board.shape
        yield f"Minesweeper board: {board.tiling.stated}, {height} rows, {width} columns"
        yield f"Variables 1 to {len(self._cells)} are the covered cells in reading order."
        yield f"Variable {formula.number(FALSE)} is false."
        for name, literal in circuit.inputs.items():
            yield f"input {formula.number(literal)} {json.dumps(name)}"
        forced = self._subject.require if self._subject.required else {}
        yield f"requirement {json.dumps(forced)}"

    def _sound(self, formula: _Formula) -> str:
        number = formula.number
        formula.state([*self._board, *self._facts(self._sources), [self._no_error]])
        pairs = [
            (number(pin), number(self._circuit.outputs[n])) for n, pin in self._outputs.items()
        ]
        formula.claim_a_difference(pairs, [-number(literal) for literal in self._subject.required])
        last, formula.lemmas = formula.lemmas, []
        formula.deduce(self._facts(list(self._circuit.gates)[len(self._sources) :]))
        formula.deduce(
            [
                *self._logic_lemmas,
                *self._cell_lemmas,
                *self._requirement_lemmas,
                *self._model_lemmas,
            ]
        )
        formula.lemmas += last
        which = "meets the requirement and" if self._no_error == TRUE else "without an error"
        return f"every layout {which} shows the circuit's outputs"

    def _complete(self, formula: _Formula) -> str:
        writer = self._writer
        model = dict(zip(self._cells, writer.model.literals.tolist(), strict=True))
        formula.state([*self._facts(self._circuit.gates), *([x] for x in self._subject.required)])
        formula.state([2 * cell ^ i, x ^ i ^ 1] for cell, x in model.items() for i in (0, 1))
        faults = [formula.fresh() for _ in self._board]
        for fault, clause in zip(faults, self._board, strict=True):
            formula.clauses += [[-fault, -formula.number(literal)] for literal in clause]
        formula.clauses.append(faults)

        def fit_clues() -> None:
            goals = {
                frozenset(map(self._script.section.resolve, clause)): None for clause in self._board
            }
            for done, goal in enumerate(goals):
                writer.progress("writing faithful-complete", done / len(goals))
                if TRUE not in goal and not any(literal ^ 1 in goal for literal in goal):
                    writer.gates.prove(sorted(goal))

        if self._is_stepwise:
            formula.deduce([*self._logic_lemmas, *self._model_lemmas, *self._lemmas_of(fit_clues)])
            formula.lemmas += [[-fault] for fault in faults]
        return "for all inputs that meet the requirement, the mines that gates lay are a layout"

    def _parsimonious(self, formula: _Formula) -> str:
        for copy in (0, 1):
            formula.state(self._board, copy)
        twins = [(formula.number(2 * cell), formula.number(2 * cell, 1)) for cell in self._cells]
        formula.claim_a_difference(twins)
        last, formula.lemmas = formula.lemmas, []
        formula.deduce([*self._facts(self._circuit.gates), *self._logic_lemmas])
        for copy in (0, 1):
            formula.deduce(self._cell_lemmas, copy)
        formula.lemmas += last
        return "no two layouts show the same inputs"


def _clauses(step: CertificateLine) -> list[_Clause]:
    if step.word == "same":
        old, new = step.numbers
        return [[old, new ^ 1], [old ^ 1, new]]
    return [step.numbers] if step.word == "lemma" else []
