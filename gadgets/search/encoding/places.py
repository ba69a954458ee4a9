"""Where the ports go: apart, as their kind demands, and in one of all equivalent ways."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice, permutations, product

from minewire.gadgets.gadget import Port, Side
from minewire.gadgets.kinds import PEEK, SPECS, kind_fault
from minewire.gadgets.orient import Orientation, symmetries
from minewire.gadgets.search.encoding.formula import TRUE, Formula
from minewire.gadgets.search.goal import Goal
from minewire.gadgets.wires import WIRES

#: For each port, the literal that puts it in each of its places.
Places = list[dict[Port, int]]
_Spot = tuple[Side, int]

IN_LINE = "in one line"
TURNING = "on adjacent sides"
CROSSING = "with the two signals in turn round the rim"

# Any share of the symmetries may be used, and many ports have too many orders to try.
_MAX_ORDERS = 120


def place_ports(goal: Goal, formula: Formula) -> Places:
    """Literals for the ports' places, with the clauses that keep them legal."""
    places = [formula.choice(goal.places(wish)) for wish in goal.ports]
    gap = 2 * WIRES[goal.tiling].reach
    for first, second in combinations(places, 2):
        _only(
            formula, first, second, lambda a, b: a.side != b.side or abs(a.offset - b.offset) > gap
        )
    if (shape := arrangement(goal)) == IN_LINE:
        size = goal.height, goal.width
        _only(
            formula,
            places[0],
            places[1],
            lambda *ports: not kind_fault(goal.kind, goal.relation, ports, size, goal.tiling),
        )
    elif shape == TURNING:
        _only(formula, places[0], places[1], lambda a, b: (a.side - b.side) % 2 == 1)
    elif shape == CROSSING:
        _crossed(goal, formula, places)
    if not goal.symmetric:
        for turn, order in _self_maps(goal):
            _least(goal, formula, places, turn, order)
    return places


def arrangement(goal: Goal) -> str | None:
    """What the kind demands of its ports' places, lest plain wires pass for a bend or crossover.

    Sides that are all given are taken as they are.
    """
    if goal.kind in SPECS and SPECS[goal.kind].straight:
        return IN_LINE
    if all(wish.side is not None for wish in goal.ports):
        return None
    return {"bend": TURNING, "crossover": CROSSING, "adder-crossover": CROSSING}.get(goal.kind)


def transposable(goal: Goal) -> bool:
    """Whether a gadget in the box with height and width exchanged can be turned into one here."""
    turns = [turn for turn in symmetries(goal.tiling).values() if turn.swap]
    free = all(wish.offset is None for wish in goal.ports) and not goal.symmetric
    sides = [wish.side for wish in goal.ports]
    turned = [[None if side is None else turn.side(side) for side in sides] for turn in turns]
    return free and any(
        [image[i] for i in order] == sides for image, order in product(turned, _orders(goal))
    )


def _only(
    formula: Formula,
    first: dict[Port, int],
    second: dict[Port, int],
    fits: Callable[[Port, Port], bool],
) -> None:
    for (a, here), (b, there) in product(first.items(), second.items()):
        if not fits(a, b):
            formula.add([-here, -there])


def _crossed(goal: Goal, formula: Formula, places: Places) -> None:
    """One end of the second signal lies between the ends of the first, and the other does not."""
    partner = next(i for i in (1, 2, 3) if len({row[0] ^ row[i] for row in goal.relation}) == 1)
    others = [places[i] for i in (1, 2, 3) if i != partner]
    for (a, here), (b, there) in product(places[0].items(), places[partner].items()):
        low, high = sorted(map(_clockwise, (a, b)))
        for between in (True, False):
            ends = (
                literal
                for other in others
                for port, literal in other.items()
                if (low < _clockwise(port) < high) == between
            )
            formula.add([-here, -there, *ends])


def _clockwise(port: Port) -> _Spot:
    return port.side, port.offset if port.side in (Side.N, Side.E) else -port.offset


def _orders(goal: Goal) -> Iterator[Sequence[int]]:
    """The orders of the ports that keep the table. Cells know no direction of flow."""
    rows = set(goal.own_rows())
    # A peek's ports differ by more than the table says, so they have only the first order.
    most = 1 if goal.kind == PEEK else _MAX_ORDERS
    for order in islice(permutations(range(len(goal.ports))), most):
        if {tuple(row[i] for i in order) for row in rows} == rows:
            yield order


def _self_maps(goal: Goal) -> Iterator[tuple[Orientation, Sequence[int]]]:
    """The ways to make one answer from another: turn it, and give port i the place of order[i]."""
    spots = [{(port.side, port.offset) for port in goal.places(wish)} for wish in goal.ports]
    for turn, order in product(symmetries(goal.tiling).values(), _orders(goal)):
        if not turn.swap or goal.height == goal.width:
            images = [{_turned(goal, turn, spot) for spot in spots[i]} for i in order]
            if images == spots:
                yield turn, order


def _turned(goal: Goal, turn: Orientation, spot: _Spot) -> _Spot:
    size, side = (goal.height, goal.width), turn.side(spot[0])
    row, column = turn.site(Port("", False, *spot).site(*size), *size)
    return side, column if side.step[0] else row


def _least(
    goal: Goal, formula: Formula, places: Places, turn: Orientation, order: Sequence[int]
) -> None:
    """The list of places sorts no later than its image. The least of equivalent lists does so."""
    tied = TRUE
    for mine, source in zip(places, order, strict=True):
        images = {
            _turned(goal, turn, (port.side, port.offset)): there
            for port, there in places[source].items()
        }
        still = formula.sat.variable()
        for port, here in mine.items():
            spot = port.side, port.offset
            formula.add([-tied, -here, *(there for to, there in images.items() if to >= spot)])
            formula.add([-tied, -here, -images[spot], still])
        tied = still
