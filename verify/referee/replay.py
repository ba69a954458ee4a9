"""The promise `one-click`: a player who clicks the start finds every clue and flag without a guess.

The certificate lists the player's steps. The player sees only clues that are uncovered, and knows
nothing of the earlier sections. A cell is *decided* once the player has proved that it is what the
board shows: safe if it is a clue, which uncovers it, and a mine if it is a flag. The cells that the
board shows as covered are never decided.
"""

from array import array
from collections.abc import Sequence

from .deduction import Counters, Section
from .notation import FALSE, TRUE, Constraint, need
from .rule import CLUES, COVERED, FLAG, clue_constraints
from .subject import Subject

#: To decide a cell, a player may use clues up to so many neighbour steps away from it.
REACH = 4
NO_CELL = -1


class PlaySection(Section):
    """A case is any set of mines that agrees with the decided cells and fits the clues in view."""

    name = "play"
    steps = ("open", "look", "lemma", "decide")

    def __init__(self, subject: Subject, counters: Counters) -> None:
        super().__init__(subject.circuit, counters)
        self.board, self.first_cell = subject.board, subject.circuit.next_variable()
        self.is_decided = bytearray(len(self.board.cells))
        #: For each cell, the literal that says that it holds a mine: a constant once it is decided.
        variables = range(self.first_cell, self.first_cell + len(self.board.cells))
        self.mines = array("q", (2 * variable for variable in variables))
        #: The cell that the player is trying to decide, and the variables of the clues in view.
        self.target = NO_CELL
        self.in_view: set[int] = set()
        if self.board.start is not None:
            need(self.board.cells[self.board.start] == "0", "the start is no 0")
            self.decide(self.board.start)

    def decide(self, cell: int) -> None:
        self.is_decided[cell] = True
        self.mines[cell] = TRUE if self.board.cells[cell] == FLAG else FALSE

    def as_on_the_board(self, cell: int) -> int:
        """The literal that says that a flag is a mine, or that a clue is safe."""
        return self.mines[cell] if self.board.cells[cell] == FLAG else self.mines[cell] ^ 1

    def read_clue(self, variable: int) -> list[Constraint]:
        """What a clue says. It must be uncovered."""
        cell, cells = variable - self.first_cell, self.board.cells
        is_uncovered = 0 <= cell < len(cells) and cells[cell] in CLUES and self.is_decided[cell]
        need(is_uncovered, "the player uses a clue that is not uncovered")
        mines = [self.mines[other] for other in self.board.grid.neighbours(cell)]
        return clue_constraints(CLUES[cells[cell]], mines)

    def assumption(self, hint: int) -> list[Constraint]:
        return self.read_clue(hint) if hint in self.in_view else []

    def look_away(self) -> None:
        """Forget the clues in view and their lemmas, so that no step uses clues out of reach."""
        self.target, self.in_view, self.lemmas = NO_CELL, set(), {}

    def forced_literals(self, clue: int) -> Sequence[int] | None:
        """The literals of a clue's constraint that needs k true ones and has only k that can be.

        All of those but the constants are then true: the clue's mines are all found, and so its
        other neighbours are safe, or its safe neighbours are all found, and the others are mines.
        """
        for least, literals in self.read_clue(clue):
            if len(literals) - literals.count(FALSE) == least:
                return literals
        return None

    def cells_decided_by(self, true_literals: Sequence[int]) -> list[int]:
        """The clues and flags of which these literals say what the board shows."""
        decided = []
        for literal in true_literals:
            if literal != FALSE and literal != TRUE:
                cell, is_safe = (literal >> 1) - self.first_cell, literal & 1
                if self.board.cells[cell] in (CLUES if is_safe else FLAG):
                    decided.append(cell)
        return decided

    def take_open(self, clues: Sequence[int], _: Sequence[int]) -> None:
        """The easy step, for each clue in turn: decide what follows from that clue alone."""
        self.look_away()
        for clue in clues:
            forced = self.forced_literals(clue)
            need(forced is not None, "the clue decides nothing alone")
            for cell in self.cells_decided_by(forced or ()):
                self.decide(cell)

    def take_look(self, numbers: Sequence[int], example: Sequence[int]) -> None:
        """Begin a harder step: choose a cell, and bring some clues near it into view.

        Anything follows from clues that contradict each other, and a player must not argue so.
        The `example` rules that out: it lists mines, by their variables, that fit all these clues.
        """
        self.look_away()
        target, clues, cells = numbers[0] - self.first_cell, numbers[1:], self.board.cells
        is_wanted = 0 <= target < len(cells) and cells[target] != COVERED
        need(is_wanted, "the player decides only clues and flags")
        mines = {variable for variable in example if variable >= self.first_cell}
        near, distance = {target}, 0
        for clue in clues:
            for least, literals in self.read_clue(clue):
                true = sum((literal >> 1 in mines) ^ (literal & 1) for literal in literals)
                need(true >= least, "the clues may contradict each other")
            while clue - self.first_cell not in near and distance < REACH:
                near = near.union(*map(self.board.grid.neighbours, near))
                distance += 1
            need(clue - self.first_cell in near, "the player uses a clue that is too far away")
        self.counters.spend(len(near))
        self.target, self.in_view = target, set(clues)

    def take_decide(self, _: Sequence[int], hints: Sequence[int]) -> None:
        """End that step: the clues in view imply that the cell is what the board shows."""
        need(self.target != NO_CELL, "the player looks at no cell")
        need(self.follows([self.as_on_the_board(self.target)], hints), "the player guesses")
        self.decide(self.target)
        self.look_away()

    def conclude(self) -> None:
        """Claim 8: if the board has a start, then only its covered cells are left undecided."""
        is_done = self.is_decided.count(False) == self.board.cells.count(COVERED)
        need(is_done or self.board.start is None, "the player misses a clue or a flag")
