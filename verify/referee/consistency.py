"""The argument for the five promises, in four sections.

The certificate gives each cell as a function of the inputs. That is the *model*: for inputs x, a
set of mines M(x). The referee checks three things about it.

    A. Any mines that fit the clues, whatever is under the flags, are M(x) for the inputs x that
       their pins show, and x meets the requirement. M(x) has a mine under every flag.
    B. If x meets the requirement, then M(x) fits every clue, and its pins show x and the outputs
       for x. A covered cell shows one number in all such M(x) in which it is safe.
    C. All such M(x) have the same number of mines.

By A and B, the layouts are exactly the sets M(x) for which x meets the requirement. Therefore:

    faithful      Such an x has the layout M(x), which shows the right outputs, by B. No other x
                  has a layout, by A.
    parsimonious  A layout that shows x is M(x), by A.
    balanced      This is C.
    silent        This is the last sentence of B.
    self-evident  A does not assume the flags, and finds a mine under each.

Nothing here uses the number of mines as a premise, or asks whether any x meets the requirement.

Under a variant, "fits the clues" includes that no forbidden pattern is there. A board may leave the
last three promises unclaimed. Then C, or the last sentence of B, is left out; or A takes the flags
for mines. If it claims to keep to some numbers, B also says that every safe cell shows one of them.
"""

from collections.abc import Iterable, Mapping, Sequence

from .deduction import Counters, Section, as_terms
from .notation import FALSE, TRUE, Constraint, LinearForm, Sum, need, normal_form
from .rule import (
    CLUES,
    COVERED,
    FLAG,
    HIDDEN,
    can_be_shown,
    clue_constraints,
    number_shown,
    sum_constraints,
)
from .subject import Subject


class LogicSection(Section):
    """Assumes nothing, so its lemmas hold in the next sections too. Only it may add gates."""

    name = "logic"
    steps = ("and", "xor", "lemma")

    def take_and(self, literals: Sequence[int], _: Sequence[int]) -> None:
        self.circuit.add_gate("and", *literals)

    def take_xor(self, literals: Sequence[int], _: Sequence[int]) -> None:
        self.circuit.add_gate("xor", *literals)


class CluesSection(Section):
    """Proves A. A case is any set of mines that fits the clues, with the inputs read off the pins.

    Its steps replace the cells, one by one, until each is a constant, an input or a gate.
    """

    name = "clues"
    steps = ("lemma", "same", "sum")

    def __init__(self, subject: Subject, logic: Section, counters: Counters) -> None:
        super().__init__(subject.circuit, counters)
        self.subject, self.board = subject, subject.board
        self.lemmas = dict(logic.lemmas)
        #: The variable of the cell 0. The other cells follow it.
        self.first_cell = self.circuit.next_variable()
        #: The pin of each input, by the input's variable.
        self.pins = {self.circuit.inputs[name] >> 1: pin for name, pin in self.board.inputs.items()}

    def mine(self, cell: int) -> int:
        """The literal that says that a cell holds a mine. A clue holds none; a flag may or not."""
        if self.board.cells[cell] not in HIDDEN:
            return FALSE
        if self.board.cells[cell] == FLAG and "self-evident" in self.board.unclaimed:
            return TRUE
        return self.resolve(2 * (self.first_cell + cell))

    def assumption(self, hint: int) -> list[Constraint]:
        """An input's variable names that it equals its pin, and a clue's that the clue holds."""
        if hint in self.pins:
            signal, pin = 2 * hint, self.mine(self.pins[hint])
            return [(1, (signal, pin ^ 1)), (1, (signal ^ 1, pin))]
        cell, cells = hint - self.first_cell, self.board.cells
        if 0 <= cell < len(cells) and not self.board.grid.is_plain:
            said = [each for form in self.said_by(cell) for each in sum_constraints(*form)]
            return said or [(0, [])]
        if 0 <= cell < len(cells) and cells[cell] in CLUES:
            mines = [self.mine(other) for other in self.board.grid.neighbours(cell)]
            return clue_constraints(CLUES[cells[cell]], mines)
        return []

    def said_by(self, cell: int) -> list[tuple[LinearForm, frozenset[int]]]:
        """Forms with the values that they may have, by a cell's clue and the patterns round it."""
        grid, symbol = self.board.grid, self.board.cells[cell]
        sums: list[tuple[Sum, Iterable[int]]] = []
        if symbol in CLUES:
            sums.append((grid.score(cell, self.mine), grid.game.scores_for(CLUES[symbol])))
        for literals in grid.matches(cell, self.mine):
            if FALSE not in literals:
                sums.append(([(1, literal) for literal in literals], range(len(literals))))
        forms = [(*normal_form(terms), values) for terms, values in sums]
        return [(form, frozenset(v - constant for v in values)) for form, constant, values in forms]

    def take_same(self, literals: Sequence[int], hints: Sequence[int]) -> None:
        old, new = map(self.resolve, literals)
        # Inputs and gates keep their meaning, because the next section has other cases.
        need(old >> 1 >= self.first_cell, "only a cell can be replaced")
        self.replace(old, new, hints)

    def conclude(self) -> None:
        #: For each cell, the literal that is true if M(x) has a mine there.
        self.model = [self.mine(cell) for cell in range(len(self.board.cells))]
        for cell, symbol in enumerate(self.board.cells):
            if symbol in HIDDEN:
                mine, place = self.model[cell], self.board.grid.place(cell)
                # Claim 1: the cell is a constant, an input or a gate, and so a function of x.
                need(mine >> 1 < self.first_cell, "the inputs do not fix the cell [%d, %d]", *place)
                # Claim 2: there is a mine under each flag.
                need(symbol != FLAG or mine == TRUE, "the flag [%d, %d] may be safe", *place)
        for literal in self.subject.required:
            # Claim 3: x meets the requirement.
            need(self.is_zero([(1, literal ^ 1)]), "a layout may miss the requirement")


class ModelSection(Section):
    """Proves B. A case is any x that meets the requirement, with the mines M(x).

    That these mines fit the clues is what must be shown. So it may use no clue, no pin, and no
    lemma or sum that was derived from them. It keeps only the lemmas of the section `logic`, and
    the replacements, which now define the cells.
    """

    name = "model"
    steps: tuple[str, ...] = ("lemma", "sum", "among")

    def __init__(self, logic: Section, clues: CluesSection, counters: Counters) -> None:
        super().__init__(clues.circuit, counters)
        self.subject, self.board, self.first_cell = clues.subject, clues.board, clues.first_cell
        self.model, self.replacements = clues.model, clues.replacements
        self.lemmas = dict(logic.lemmas)
        for literal in self.subject.required:
            self.add_lemma([literal])

    def shown(self, cell: int) -> Sum:
        """The number that a cell shows in M(x), if it is safe."""
        return number_shown([self.model[other] for other in self.board.grid.neighbours(cell)])

    def conclude(self) -> None:
        self.check_pins(self.board.inputs, self.circuit.inputs)
        self.check_outputs()
        for cell, symbol in enumerate(self.board.cells):
            self.counters.spend(1)
            if symbol in CLUES:
                self.check_clue(cell, CLUES[symbol])
            elif symbol == COVERED and "silent" not in self.board.unclaimed:
                self.check_covered(cell)
            if self.board.numbers is not None and symbol != FLAG:
                self.check_numbers(cell, self.board.numbers)
            if self.board.grid.game.forbidden:
                self.check_patterns(cell)

    def check_pins(
        self, pins: Mapping[str, int], signals: Mapping[str, int], guard: int = TRUE
    ) -> None:
        """Claim 4: each pin shows its signal."""
        for name, pin in pins.items():
            difference = [(1, self.model[pin]), (-1, signals[name])]
            need(self.is_zero(difference, guard), "the pin %r may not show its signal", name)

    def check_outputs(self) -> None:
        self.check_pins(self.board.outputs, self.circuit.outputs)

    def check_clue(self, cell: int, number: int) -> None:
        """Claim 5: the clue holds. It is also one that a game could show, even if no x exists."""
        cells, grid, place = self.board.cells, self.board.grid, self.board.grid.place(cell)
        if not grid.is_plain:
            is_right = self.scores(cell) <= grid.game.scores_for(number)
            need(is_right, "the clue [%d, %d] may fail", *place)
            return
        mines = [self.model[other] for other in grid.neighbours(cell) if cells[other] in HIDDEN]
        need(can_be_shown(number, len(mines)), "no game shows the clue [%d, %d]", *place)
        difference = [*number_shown(mines), (-number, TRUE)]
        need(self.is_zero(difference), "the clue [%d, %d] may fail", *place)

    def check_covered(self, cell: int) -> None:
        """Claim 6: the cell shows one number in all cases in which it is safe."""
        safe, place = self.model[cell] ^ 1, self.board.grid.place(cell)
        if self.board.grid.is_plain:
            need(self.is_steady(self.shown(cell), safe), "the cell [%d, %d] may tell", *place)
        elif numbers := [set(self.board.grid.game.shows(score)) for score in self.scores(cell)]:
            need(set.intersection(*numbers) - {-1}, "the cell [%d, %d] may tell", *place)

    def scores(self, cell: int) -> set[int]:
        """Among these is the score of a cell, in all cases in which it is safe."""
        score = self.board.grid.score(cell, self.model.__getitem__)
        return self.possible_values(score, self.model[cell] ^ 1)

    def check_numbers(self, cell: int, numbers: Sequence[int]) -> None:
        """Claim 6a: while the cell is safe, it shows one of the numbers."""
        symbol, place = self.board.cells[cell], self.board.grid.place(cell)
        shown = {CLUES[symbol]} if symbol in CLUES else self.scores(cell)
        need(shown <= set(numbers), "the cell [%d, %d] may show another number", *place)

    def check_patterns(self, cell: int) -> None:
        """Claim 5a: no forbidden pattern lies round the cell."""
        for literals in self.board.grid.matches(cell, self.model.__getitem__):
            if FALSE not in literals:
                matching = self.possible_values([(1, literal) for literal in literals])
                place = self.board.grid.place(cell)
                need(
                    len(literals) not in matching, "the mines at [%d, %d] may be forbidden", *place
                )


class TotalSection(Section):
    """Proves C. It has the cases of the section `model`, and so keeps that section's lemmas.

    The number of mines is too long a sum for one table. So the certificate splits a multiple of
    it into *parts* that are each 0 in every case, and a constant.
    """

    name = "total"
    steps = ("lemma", "part")

    def __init__(self, model: ModelSection, scale: int, counters: Counters) -> None:
        super().__init__(model.circuit, counters)
        self.lemmas, self.replacements = model.lemmas, model.replacements
        self.stated, self.is_claimed = model.board.mines, "balanced" not in model.board.unclaimed
        need(scale > 0, "the scale must be positive")
        #: In every case, this sum is `scale` times (the number of mines - the stated number).
        self.excess = [(scale, mine) for mine in model.model if mine != FALSE]
        self.excess.append((-scale * (self.stated or 0), TRUE))

    def take_part(self, numbers: Sequence[int], hints: Sequence[int]) -> None:
        part = as_terms(numbers)
        self.check_sum(TRUE, part, hints)
        # The part is 0, so to subtract it does not change the value of the excess.
        self.excess += [(-coefficient, literal) for coefficient, literal in part]

    def conclude(self) -> None:
        """Claim 7: no variable is left in the excess, and it is 0 if a number is stated."""
        form, constant = normal_form(self.excess)
        need(not form or not self.is_claimed, "the number of mines may vary")
        need(constant == 0 or self.stated is None, "the number of mines is not the stated one")
