"""The check of a printed figure: its relation, found from its numbers alone, and its promises."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from minewire.core.board import FLAG
from minewire.core.deadline import Deadline
from minewire.core.display import Displayable
from minewire.core.errors import InputError
from minewire.core.rules.tiling import Cell
from minewire.formats.figures.cuts import around
from minewire.formats.figures.figure import Figure
from minewire.gadgets.check.checker import FROM_LAYOUTS, MAX_LAYOUTS, GadgetWitness
from minewire.gadgets.kinds import PEEK, Relation
from minewire.gadgets.printed.clues import FigureClues, Mines
from minewire.gadgets.printed.naming import best_match, directed
from minewire.gadgets.printed.numbers import numbers_shown, peeking_cells
from minewire.gadgets.printed.ports import FigurePort, find_ports, mine_count
from minewire.gadgets.printed.typos import Faithfulness, place
from minewire.gadgets.recognise import formula
from minewire.verify.promises.table import PEEKS, Choice, Traits, choose_promises


class FigureState(NamedTuple):
    """A layout of a figure."""

    #: The signals at the ports.
    row: tuple[int, ...]
    #: The covered cells that hold a mine.
    mines: Mines
    #: Its mines, with the flags and with whole pairs at the ports.
    total: int


@dataclass(frozen=True, repr=False)
class FigureReport(Displayable):
    """What the numbers of a figure prove."""

    figure: Figure
    #: The inputs first, where the direction is known.
    ports: tuple[FigurePort, ...]
    relation: Relation
    #: The kind that has this relation once the ports `negated` are, if there is one.
    kind: str | None
    negated: tuple[str, ...]
    #: All layouts if `is_complete`, and otherwise some, with at least one for each row.
    states: tuple[FigureState, ...]
    is_complete: bool
    #: The promises that were looked at. None is undecided.
    promises: Mapping[str, bool | None]
    witnesses: Mapping[str, GadgetWitness]
    #: The cells that may have been mistyped.
    suspects: tuple[Cell, ...]
    #: Flags at a cut whose proof lies outside, and which are therefore taken for mines.
    trusted: tuple[Cell, ...]
    #: If it is of no known kind, the change of one number that would make it of one.
    near_miss: str | None = None
    #: Why it does not pass though it may keep its promises: a near miss leaves a port stuck.
    fault: str | None = None

    @property
    def refuted(self) -> bool:
        """Whether it is known not to pass."""
        return bool(self.witnesses or self.fault)

    @property
    def ok(self) -> bool:
        """Whether every promise that was looked at is proved, and there is no fault."""
        return all(self.promises.values()) and not self.fault

    @property
    def formulas(self) -> dict[str, str]:
        """The outputs that are one AND, OR or XOR of the inputs and their negations."""
        names = [port.name for port in self.ports]
        inputs = [i for i, port in enumerate(self.ports) if port.is_input]
        outputs = range(len(inputs), len(names)) if inputs and self.relation else ()
        return {names[i]: f for i in outputs if (f := formula(self.relation, names, inputs, i))}

    def certain(self, without: Sequence[int] | None = None) -> dict[Cell, bool] | None:
        """The covered cells that are the same in all layouts, with True for a mine.

        With a row, those that become so if that row cannot occur. None if layouts are too many.
        """
        if not self.is_complete:
            return None
        row = None if without is None else tuple(without)
        every = [state.mines for state in self.states]
        rest = [state.mines for state in self.states if state.row != row]
        return {
            cell: cell in rest[0]
            for cell in self.figure.unknowns
            if len({cell in mines for mines in rest}) == 1
            and (row is None or len({cell in mines for mines in every}) > 1)
        }

    def __repr__(self) -> str:
        return f"<FigureReport {self.figure.name}: {self.kind or 'no known kind'}, {self.promises}>"


def check_figure(
    figure: Figure, *, promises: Choice = None, timeout: float | None = None
) -> FigureReport:
    """Find a figure's relation from its numbers, and prove or refute its promises.

    `faithful` means here that there is a layout, that the letters tell the truth in every layout,
    and that a table or kind that is claimed is met. Raises `UndecidedError` when time runs out.
    """
    if not isinstance(figure, Figure):
        raise InputError(f"expected a Figure, not {type(figure).__name__}; see read_figure")
    prover = _FigureProver(figure, Deadline(timeout))
    names = [p.name for p in choose_promises(promises, Traits(peeks=prover.kind == PEEK))]
    checks = {
        "faithful": prover.unfaithful,
        "parsimonious": prover.ambiguous,
        "balanced": prover.unbalanced,
        "silent": prover.telling,
        "self-evident": prover.loose_flag,
        PEEKS: prover.wrong_peek,
    }
    if odd := [name for name in names if name not in checks]:
        raise InputError(f"{odd[0]} is not checked of a figure; convert the figure first")
    witnesses = {name: witness for name in names if (witness := checks[name]())}
    kept: dict[str, bool | None] = {name: name not in witnesses for name in names}
    near_miss = prover.near_miss() if kept.get("faithful") else None
    if not prover.is_complete:
        kept.update({name: None for name in FROM_LAYOUTS if kept.get(name)})
    return FigureReport(
        figure,
        tuple(prover.ports),
        tuple(dict.fromkeys(state.row for state in prover.states)),
        prover.kind,
        prover.negated,
        tuple(prover.states),
        prover.is_complete,
        kept,
        witnesses,
        prover.suspects,
        tuple(prover.trusted),
        near_miss,
        prover.stuck_port() if near_miss else None,
    )


class _FigureProver:
    """Lists the layouts of a figure, and reads the promises off them."""

    def __init__(self, figure: Figure, deadline: Deadline) -> None:
        self.figure, self.deadline = figure, deadline
        clues = FigureClues(figure, deadline)
        printed = list(clues.printed.values())
        layouts = list(islice(clues.listing(printed, figure.unknowns), MAX_LAYOUTS))
        self.is_complete = len(layouts) < MAX_LAYOUTS
        ports = directed(figure, find_ports(figure, layouts))
        if not self.is_complete:
            layouts += set(clues.listing(printed, [port.cell for port in ports])) - set(layouts)
        rows = tuple(sorted({tuple(port.value(mines) for port in ports) for mines in layouts}))
        match = best_match(figure, ports, rows)
        self.peeking: list[Cell] = []
        if match and match.kind == PEEK:
            # Any two free signals have a peek's relation. Only the numbers tell it, and its guard.
            self.peeking = peeking_cells(figure, ports[0], ports[1], layouts)
            if not self.peeking and ports[0].is_input is None:
                self.peeking = peeking_cells(figure, ports[1], ports[0], layouts)
                ports = ports[::-1] if self.peeking else ports
            match = match if self.peeking or figure.claims.kind else None
        self.kind = match and match.kind
        self.negated = tuple(ports[i].name for i in sorted(match.negated)) if match else ()
        if match and ports[0].is_input is None:
            order = *sorted(match.inputs), *match.outputs
            ports = [ports[i]._replace(is_input=i in match.inputs) for i in order]
        self.ports = ports
        self.faithfulness = Faithfulness(clues, ports)
        self.states = sorted(
            (
                FigureState(
                    tuple(p.value(mines) for p in ports), mines, mine_count(figure, ports, mines)
                )
                for mines in layouts
            ),
            key=lambda state: (state.row, sorted(state.mines)),
        )
        self.suspects: tuple[Cell, ...] = ()
        self.trusted: list[Cell] = []

    def _show(self, row: Sequence[int]) -> str:
        values = (f"{port.name}={bit}" for port, bit in zip(self.ports, row, strict=False))
        return " ".join(values) or "one layout"

    def unfaithful(self) -> GadgetWitness | None:
        if (refutation := self.faithfulness.refute()) is None:
            return None
        self.suspects = refutation.suspects
        return refutation.witness

    def near_miss(self) -> str | None:
        """A wrong number may leave a figure faithful, if nothing says what it is meant to do."""
        if self.kind or self.figure.claims.table or len(self.ports) < 2:
            return None
        if (found := self.faithfulness.near_miss(len({s.row for s in self.states}))) is None:
            return None
        self.suspects = found.cells
        return found.remark

    def stuck_port(self) -> str | None:
        for index, port in enumerate(self.ports):
            if len(values := {state.row[index] for state in self.states}) == 1:
                return f"the port {port.name} is {values.pop()} in every layout"
        return None

    def ambiguous(self) -> GadgetWitness | None:
        given = sum(bool(port.is_input) for port in self.ports) or len(self.ports)
        first: dict[tuple[int, ...], Mines] = {}
        for row, mines, _ in self.states:
            if differs := first.setdefault(row[:given], mines) ^ mines:
                subject = self._show(row[:given]) if given else "the figure"
                at = place(self.figure, min(differs))
                return GadgetWitness(
                    f"{subject} has two layouts, which differ at {at}", min(differs)
                )
        return None

    def unbalanced(self) -> GadgetWitness | None:
        for state in self.states:
            if state.total != (first := self.states[0]).total:
                one, other = self._show(first.row), self._show(state.row)
                return GadgetWitness(
                    f"{first.total} mines for {one}, but {state.total} for {other}"
                )
        return None

    def telling(self, but: Container[Cell] = ()) -> GadgetWitness | None:
        rows = {state.mines: state.row for state in self.states}
        for cell in self.deadline.watching(self.figure.unknowns):
            shown = {n: rows[m] for m, n in numbers_shown(self.figure, cell, list(rows)).items()}
            if len(shown) > 1 and cell not in but:
                one, other, *_ = (f"{n} for {self._show(row)}" for n, row in shown.items())
                at = place(self.figure, cell)
                return GadgetWitness(f"the cell {at} shows {one}, but {other}", cell)
        return None

    def wrong_peek(self) -> GadgetWitness | None:
        if not self.peeking:
            return GadgetWitness(
                "no two cells are each safe for one value of a guard, and show a secret"
            )
        return self.telling(but=self.peeking)

    def loose_flag(self) -> GadgetWitness | None:
        figure, board = self.figure, self.figure.board
        clues = FigureClues(figure, self.deadline, erased=True)
        flags = {cell: v for cell, v in clues.variable.items() if board.cells[cell] == FLAG}
        at_cut = {p for cell in board.left_out | figure.beyond for p in around(figure.tiling, cell)}
        assume = list(clues.printed.values())
        for cell in sorted(flags, key=lambda cell: cell not in at_cut):
            if clues.sat.solve([-flags[cell], *assume]):
                if cell not in at_cut:
                    reason = f"the clues allow no mine under the flag at {place(figure, cell)}"
                    return GadgetWitness(reason, cell)
                self.trusted.append(cell)
                assume.append(flags[cell])
        return None
