"""A printed figure as a patch."""

from collections.abc import Sequence
from dataclasses import replace

from minewire.core.errors import InputError
from minewire.formats.figures.cuts import around
from minewire.formats.figures.figure import Figure
from minewire.gadgets.patch.model import ClaimedTable, Patch, Signal
from minewire.gadgets.printed.ports import FigurePort


def figure_patch(figure: Figure) -> Patch:
    """The clues that the cuts leave in, and the claims of the letters. It has no ports yet."""
    board, tiling = figure.board, figure.tiling
    by_letter: dict[str, list[Signal]] = {}
    for cell, (name, negated) in figure.letters.items():
        if cell not in board.left_out:
            by_letter.setdefault(name, []).append(Signal(name, cell, negated))
    return Patch(
        board.rule,
        board.cells,
        board.heeded & figure.drawn,
        tuple(figure.unknowns),
        tuple(figure.flags),
        alike=tuple(map(tuple, by_letter.values())),
        exposed=frozenset(p for cell in figure.beyond for p in around(tiling, cell)),
        trustable=frozenset(
            p for cell in board.left_out | figure.beyond for p in around(tiling, cell)
        ),
        lines=dict(enumerate(figure.lines)),
    )


def with_ports(patch: Patch, figure: Figure, ports: Sequence[FigurePort]) -> Patch:
    """The figure's patch with these ports, and with the table that is claimed, if one is."""
    signals = tuple(port.signal for port in ports)
    return replace(
        patch,
        ports=signals,
        inputs=tuple(port.signal for port in ports if port.is_input) or signals,
        halved=tuple(port.cell for port in ports if port.completed),
        table=_claimed_table(patch, figure, signals),
    )


def _claimed_table(patch: Patch, figure: Figure, ports: Sequence[Signal]) -> ClaimedTable | None:
    if (table := figure.claims.table) is None:
        return None
    signals = {signal.name: signal for signal in (*(group[0] for group in patch.alike), *ports)}
    names = table.names or [port.name for port in ports]
    if len(table.rows[0]) != len(names):
        has = f"{len(ports)} ports: {', '.join(names)}" if ports else "no port"
        raise InputError(f"the table has {len(table.rows[0])} columns, but the figure has {has}")
    if unknown := [name for name in names if name not in signals]:
        raise InputError(f"the table names {unknown[0]}, which is no port or letter")
    return ClaimedTable(tuple(signals[name] for name in names), table.rows)
