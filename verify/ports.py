"""Which pin of a board is which port of a circuit."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from minewire.core.board import Board
from minewire.core.circuit import Circuit
from minewire.core.errors import InputError, warn
from minewire.core.problems import (
    BEST_PLAY,
    CONSISTENCY,
    INFERENCE,
    Block,
    Order,
    StatedOrder,
    check_problem,
    order_for,
)
from minewire.core.signals import Settings, expand_settings
from minewire.formats.numbers import AnyNumbers, parse_numbers
from minewire.verify.report import spell

MATCHES = ("name", "order")


@dataclass(frozen=True)
class Claim:
    """What a board should do: compute `circuit`, whose ports have the pins' names, and force."""

    circuit: Circuit
    require: dict[str, int]
    #: A problem other than consistency forces nothing, and is about the requirement `target`.
    problem: str = CONSISTENCY
    target: dict[str, int] = field(default_factory=dict)
    order: Order = ()
    #: The input pins that such a board has besides the circuit's, in the file's order.
    fresh: tuple[str, ...] = ()

    @property
    def errors(self) -> tuple[str, ...]:
        """The inputs that must all be 0 for the output pins to show the circuit's outputs."""
        return self.fresh if self.problem == INFERENCE else ()


def check_options(match: str = "name", timeout: float | None = None) -> None:
    """Refuse an unknown way to match ports, and a time limit that is none."""
    if match not in MATCHES:
        raise InputError(f"ports match by {' or by '.join(MATCHES)}, not by {match!r}")
    if timeout is not None and not timeout >= 0:
        raise InputError(f"the time limit is {timeout}, not a number of seconds")


def keeping_to(board: Board, numbers: AnyNumbers) -> Board:
    """The board, with the claim that it keeps to these numbers if any are given."""
    kept = parse_numbers(board.kept_numbers if numbers is None else numbers, board.tiling)
    return board if kept == board.kept_numbers else replace(board, kept_numbers=kept)


def posing(board: Board, problem: str | None) -> Board:
    """The board as one that poses `problem`, if that is given."""
    if problem is None:
        return board
    check_problem(problem)
    return replace(board, problem=problem)


def state_claim(
    board: Board,
    circuit: Circuit,
    require: Settings | None,
    match: str,
    order: StatedOrder | None = None,
) -> Claim:
    """The claim to prove. A circuit whose ports do not fit the pins is bad input."""
    check_pins(board)
    fresh = _fresh_pins(board, circuit, match)
    own = [name for name in board.inputs if name not in fresh]
    inputs = _pair("input", own, circuit.inputs, match)
    outputs = _pair("output", board.outputs, circuit.outputs, match)
    nodes = list(circuit.nodes)
    for name, index in inputs.items():
        nodes[index] = nodes[index]._replace(name=name)
    board = with_bus_order(board, circuit, match)
    renamed = Circuit(tuple(nodes), inputs, outputs)
    quantifiers = tuple(
        Block(action, tuple(nodes[circuit.inputs[name]].name for name in names))
        for action, names in circuit.quantifiers
    )
    if order is None and not quantifiers and board.problem == BEST_PLAY:
        order = board.order
    steps = order_for(board.problem, inputs, quantifiers, order)
    if board.problem == CONSISTENCY:
        return Claim(renamed, required_bits(board, require))
    if require is None:
        require = board.target or board.require or dict.fromkeys(outputs, 1)
    target = expand_settings(require, [*inputs, *outputs], "port of the circuit", board.msb_first)
    return Claim(renamed, {}, board.problem, target, steps, tuple(fresh))


def _fresh_pins(board: Board, circuit: Circuit, match: str) -> dict[str, None]:
    """The input pins that a board for another problem than consistency adds to the circuit's."""
    if board.problem == CONSISTENCY:
        return {}
    if match == "name" and board.inputs.keys() >= circuit.inputs.keys():
        return dict.fromkeys(name for name in board.inputs if name not in circuit.inputs)
    return dict.fromkeys(list(board.inputs)[len(circuit.inputs) :])


def with_bus_order(board: Board, circuit: Circuit, match: str) -> Board:
    """The board with its buses in the order that the circuit declares, should its file not say."""
    if match != "name" or not (unstated := circuit.msb_first - board.msb_first):
        return board
    warn(
        f"the circuit declares {min(unstated)} with its most significant bit first, and the board "
        "does not say so; other commands will reverse its value until you compile it again"
    )
    return replace(board, msb_first=board.msb_first | unstated)


def required_bits(board: Board, require: Settings | None = None) -> dict[str, int]:
    """`require`, or else the board's own requirement, pin by pin."""
    settings = board.require if require is None else require
    pins = [*board.inputs, *board.outputs]
    return expand_settings(settings, pins, "pin of the board", board.msb_first)


def check_pins(board: Board) -> None:
    """Refuse a board with a pin or a start that is not one of its cells."""
    cells = [
        (f"the pin {name}", cell)
        for pins in (board.inputs, board.outputs)
        for name, cell in pins.items()
    ]
    if board.start is not None:
        cells.append(("the start", board.start))
    for what, cell in cells:
        if not (0 <= cell[0] < board.shape[0] and 0 <= cell[1] < board.shape[1]):
            raise InputError(f"{what} at {spell(cell)} is off the board")


def _pair(kind: str, pins: Collection[str], ports: Mapping[str, int], match: str) -> dict[str, int]:
    if len(pins) != len(ports):
        counted = f"{len(pins)} {kind} pin{'' if len(pins) == 1 else 's'}"
        raise InputError(f"the board has {counted}, but the circuit has {len(ports)}")
    if match == "order":
        return dict(zip(pins, ports.values(), strict=True))
    for name in pins:
        if name not in ports:
            raise InputError(
                f"the board has the {kind} pin {name}, but the circuit has no such {kind}; "
                "--match order pairs them by position"
            )
    return {name: ports[name] for name in pins}
