"""networkx's directed graphs, with a circuit's diagram as their picture in a notebook."""

import networkx as nx

from minewire.core.display import Displayable


class CircuitGraph(nx.DiGraph, Displayable):  # type: ignore[type-arg]
    """A `DiGraph` that holds a circuit."""


class CircuitMultiGraph(nx.MultiDiGraph, Displayable):  # type: ignore[type-arg]
    """A `MultiDiGraph` that holds a circuit."""
