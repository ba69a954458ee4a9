"""Which known kind a figure is, and so which of its ports are inputs."""

import cmath
from collections.abc import Sequence

from minewire.core.errors import InputError
from minewire.formats.figures.cuts import heading
from minewire.formats.figures.figure import Figure
from minewire.gadgets.kinds import COUNTING, SPECS, Relation, unknown_name
from minewire.gadgets.printed.ports import NO_PORTS, FigurePort
from minewire.gadgets.recognise import Match, is_crossing, matches


def directed(figure: Figure, ports: Sequence[FigurePort]) -> list[FigurePort]:
    """The ports in the order and with the directions that are claimed for them, if any are."""
    inputs, outputs, kind = figure.claims.inputs, figure.claims.outputs, figure.claims.kind
    if kind is not None and kind not in SPECS:
        raise InputError(f"unknown kind {kind}; {unknown_name(kind, SPECS)}")
    by_name = {port.name: port for port in ports}
    for name in (*inputs, *outputs):
        if name not in by_name:
            known = f"the ports are {', '.join(by_name)}" if by_name else NO_PORTS
            raise InputError(f"no port is named {name}; {known}")
        if name in inputs and name in outputs:
            raise InputError(f"the port {name} cannot be both an input and an output")
    if not inputs and not outputs:
        return list(ports)
    rest = [name for name in by_name if name not in (*inputs, *outputs)]
    return [
        by_name[name]._replace(is_input=name in inputs or (not inputs and name in rest))
        for name in (*inputs, *rest, *outputs)
    ]


def best_match(figure: Figure, ports: Sequence[FigurePort], relation: Relation) -> Match | None:
    """The kind that needs the fewest ports negated; only the claimed kind, if there is one."""
    if not relation or not ports:
        return None
    ways = [heading(figure.tiling, (0, 0), port.cell) for port in ports]
    middle = sum(ways) / len(ways)
    is_bent = len(ports) == 2 and ports[0].step != (-ports[1].step[0], -ports[1].step[1])

    def fits(match: Match) -> bool:
        if match.kind.endswith("crossover"):
            return is_crossing(match, lambda i: cmath.phase(ways[i] - middle))
        return not (is_bent and SPECS[match.kind].straight)

    def cost(match: Match) -> tuple[int, ...]:
        against = sum(p.is_input == (i in match.outputs) for i, p in enumerate(ports))
        is_odd_bend = match.kind == "bend" and not is_bent
        order = list(SPECS).index(match.kind)
        return against, is_odd_bend, len(match.negated), *match.inputs, len(ports), order

    # A gate with a wrong number often has the table of a counting gadget, so those must be claimed.
    kinds = [figure.claims.kind] if figure.claims.kind else [k for k in SPECS if k not in COUNTING]
    best = min(filter(fits, matches(relation, kinds)), key=cost, default=None)
    # A wire's end has no direction of its own.
    return best if best and (len(ports) == 1 or not cost(best)[0]) else None
