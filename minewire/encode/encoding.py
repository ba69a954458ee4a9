"""What a reduction gives, and what all of them share."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from minewire.core.circuit import OUTPUT, Circuit
from minewire.core.errors import InputError
from minewire.core.expressions.gates import circuit_of
from minewire.core.expressions.signal import TRUE, Signal
from minewire.formats.circuits.graphs.graph import to_graph
from minewire.formats.circuits.netlist import Netlist

if TYPE_CHECKING:
    import networkx as nx

#: The value of each input, by its name.
Bits = Mapping[str, int]
Answer = TypeVar("Answer")

#: The most inputs or constraints. A board for more would take hours, or be past its own limit.
MAX_SIZE = 20_000


@dataclass(frozen=True, eq=False, repr=False)
class Encoding(Generic[Answer]):
    """A problem whose solutions are the inputs for which `circuit` gives 1."""

    #: True just for the solutions.
    requirement: Signal
    #: The inputs, by the node, cell or number that they decide. The name of one that makes a
    #: choice for its part ends in ":" and that choice.
    parts: Mapping[Any, Iterable[Signal]]
    #: The answer that a solution's bits stand for, and an answer as lines of text.
    read: Callable[[Bits], Answer]
    write: Callable[[Answer], Sequence[str]]
    #: The reduction's name and arguments, as a board file holds them.
    stated: Mapping[str, Any]
    #: For a picture: the graph whose nodes are the parts, or what a grid of them shows at first.
    graph: "nx.Graph[Any] | None" = None
    grid: Sequence[Sequence[str]] = ()

    @cached_property
    def gates(self) -> Circuit:
        """The circuit in Minewire's own form."""
        inputs = [signal for signals in self.parts.values() for signal in signals]
        return replace(circuit_of(self.requirement, inputs, Netlist()), encoding=self.stated)

    @cached_property
    def circuit(self) -> "nx.DiGraph[str]":
        """The circuit, whose one output `f` is 1 just for the solutions."""
        return to_graph(self.gates)

    @property
    def inputs(self) -> list[str]:
        """The names of the circuit's inputs."""
        return list(self.gates.inputs)

    def is_solution(self, inputs: Bits | None) -> bool:
        """Whether these values of the inputs solve the problem."""
        if inputs is None:
            raise InputError("there are no inputs to decode, as no layout was found")
        for name in (name for name in self.inputs if name not in inputs):
            raise InputError(f"the input {name} has no value")
        return self.gates.evaluate({name: int(inputs[name]) for name in self.inputs})[OUTPUT] == 1

    def decode(self, inputs: Bits | None) -> Answer:
        """The answer for `solution.inputs`, in the problem's own terms."""
        if not self.is_solution(inputs):
            raise InputError("these inputs are no solution of the problem")
        return self.read(inputs or {})

    def __repr__(self) -> str:
        return f"<Encoding of {self.stated['name']}, {len(self.inputs)} inputs>"


def chosen(signals: Sequence[Signal], bits: Bits) -> int:
    """Which of these signals is the true one. Some may be constants."""
    return [bits[each.name] if each.name else each is TRUE for each in signals].index(1)


def whole_number(name: str, value: Any, least: int | None = 0) -> int:
    """An argument that must be a whole number, and perhaps no less than `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError(f"{name} is {value!r:.40}, not a whole number")
    if least is not None and int(value) < least:
        raise InputError(f"{name} must be {least} or more, not {value}")
    return int(value)


def check_size(size: int) -> None:
    """Refuse a problem that needs so many inputs or constraints, if that is too many."""
    if size > MAX_SIZE:
        raise InputError(f"the problem is past the limit of {MAX_SIZE:,} inputs or constraints")


def undirected(graph: Any) -> "nx.Graph[Any]":
    """A copy of a networkx graph with no edge twice. Its nodes must differ as strings."""
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        cure = "encode.read_graph reads a file, and nx.Graph(edges) takes a list"
        raise InputError(f"expected a networkx Graph, not a {type(graph).__name__}; {cure}")
    if graph.is_directed():
        raise InputError("the graph is directed; give graph.to_undirected() if that is meant")
    names: dict[str, Hashable] = {}
    for node in graph:
        if names.setdefault(str(node), node) is not node:
            raise InputError(f"two nodes have the name {node}")
    return nx.Graph(graph)
