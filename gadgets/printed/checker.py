"""The check of a printed figure: its relation, found from its numbers alone, and its promises."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.display import Displayable
from minewire.core.errors import InputError
from minewire.core.rules.shapes import Cell
from minewire.formats.figures.figure import Figure
from minewire.formats.text import located
from minewire.gadgets.kinds import PEEK, Relation
from minewire.gadgets.patch.model import Mines, Patch, row_of
from minewire.gadgets.patch.promises import PATCH_PROMISES, GadgetWitness, guard_cell, prove
from minewire.gadgets.patch.solver import PatchSolver
from minewire.gadgets.printed.edges import Edges
from minewire.gadgets.printed.naming import best_match, directed
from minewire.gadgets.printed.patch import figure_patch, with_ports
from minewire.gadgets.printed.ports import FigurePort, find_ports
from minewire.gadgets.printed.typos import Diagnosis, Proofreader
from minewire.gadgets.recognise import formula
from minewire.verify.promises.table import Choice, Traits, choose_promises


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
    #: What is wrong besides the promises: a near miss leaves a port stuck, or what looks like a
    #: typo may also come from a figure that ends too soon.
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
    and that a table or kind that is claimed is met. Raises `InputError` if the figure is cropped
    too tightly to tell, and `UndecidedError` when time runs out.
    """
    if not isinstance(figure, Figure):
        raise InputError(f"expected a Figure, not {type(figure).__name__}; see read_figure")
    with located(figure.file):
        return _report(figure, promises, Deadline(timeout))


def _report(figure: Figure, promises: Choice, deadline: Deadline) -> FigureReport:
    patch = figure_patch(figure)
    solver = PatchSolver(patch, deadline, retractable=True)
    layouts, is_complete = solver.list_layouts()
    ports = find_ports(figure, layouts)
    edges = Edges(figure, patch, deadline)
    _refuse_crop(edges.odd_cut())
    if not is_complete:
        each_row = solver.each(list(solver.clues.values()), [port.cell for port in ports])
        layouts += set(each_row) - set(layouts)
    ports, kind, negated = _recognised(figure, patch, directed(figure, ports), layouts)
    patch = with_ports(patch, figure, ports)
    names = [promise.name for promise in choose_promises(promises, Traits(peeks=kind == PEEK))]
    if odd := [name for name in names if name not in PATCH_PROMISES]:
        raise InputError(f"{odd[0]} is not checked of a figure; convert the figure first")

    proofreader = Proofreader(figure, ports, patch, solver)
    diagnosis = proofreader.diagnose()
    is_vouched_for = not diagnosis and (figure.claims.table or figure.claims.kind)
    fault = edges.unexplained_clue(layouts) or (None if is_vouched_for else edges.unseen_mine())
    # Where one typo would explain it too, the figure is refuted and the report gives both causes.
    if not (diagnosis and diagnosis.is_typo and "faithful" in names):
        _refuse_crop(fault)

    kept, witnesses, trusted = prove(patch, solver, names, layouts, is_complete)
    if (loose := witnesses.get("self-evident")) and loose.cell:
        _refuse_crop(edges.unproved_flag(loose.cell))
    states = [FigureState(row_of(patch.ports, m), m, patch.total(m)) for m in layouts]
    states.sort(key=lambda state: (state.row, sorted(state.mines)))
    relation = tuple(dict.fromkeys(state.row for state in states))
    near_miss: Diagnosis | None = None
    if "faithful" not in names:
        diagnosis = None
    elif diagnosis:
        kept["faithful"], witnesses["faithful"] = False, diagnosis.witness
    elif not kind and not figure.claims.table and len(ports) > 1:
        # A wrong number may leave a figure faithful, if nothing says what it is meant to do.
        near_miss = proofreader.near_miss(len(relation))
        fault = _stuck_port(ports, relation) if near_miss else None
    suspicion = diagnosis or near_miss
    return FigureReport(
        figure,
        tuple(ports),
        relation,
        kind,
        negated,
        tuple(states),
        is_complete,
        kept,
        witnesses,
        suspicion.suspects if suspicion else (),
        trusted,
        near_miss.reason if near_miss else None,
        fault,
    )


def _refuse_crop(cause: str | None) -> None:
    if cause:
        raise InputError(f"{cause}; show more there, with its zeros and a stretch of each wire")


def _recognised(
    figure: Figure, patch: Patch, ports: list[FigurePort], layouts: Sequence[Mines]
) -> tuple[list[FigurePort], str | None, tuple[str, ...]]:
    """The ports with their directions if those follow, the kind, and the ports that it negates."""

    def peeks(order: Sequence[FigurePort]) -> bool:
        guarded = replace(patch, ports=tuple(port.signal for port in order))
        return all(guard_cell(guarded, layouts, value) is not None for value in (0, 1))

    signals = [port.signal for port in ports]
    match = best_match(figure, ports, tuple(sorted({row_of(signals, m) for m in layouts})))
    is_undirected = all(port.is_input is None for port in ports)
    # Any two free signals have a peek's relation. Only the numbers tell it, and which is its guard.
    if match and match.kind == PEEK and not peeks(ports):
        if is_undirected and peeks(ports[::-1]):
            ports = ports[::-1]
        elif not figure.claims.kind:
            match = None
    if match is None:
        return ports, None, ()
    negated = tuple(ports[i].name for i in sorted(match.negated))
    if is_undirected:
        order = *sorted(match.inputs), *match.outputs
        ports = [ports[i]._replace(is_input=i in match.inputs) for i in order]
    return ports, match.kind, negated


def _stuck_port(ports: Sequence[FigurePort], relation: Relation) -> str | None:
    for port, values in zip(ports, zip(*relation, strict=True), strict=True):
        if len(set(values)) == 1:
            stuck = f"the port {port.name} is {values[0]} in every layout"
            return f"{stuck}; if so it is meant, give its --table"
    return None
