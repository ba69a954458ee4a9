"""Circuits of a few plain shapes, with about as many gates as are asked for."""

from collections.abc import Callable

import networkx as nx


def _gate(graph: nx.DiGraph, kind: str, *operands: str, output: bool = False) -> str:
    name = f"g{len(graph)}"
    graph.add_node(name, type=kind, output=output)
    graph.add_edges_from((operand, name) for operand in operands)
    return name


def chain(gates: int) -> nx.DiGraph:
    """AND, OR and XOR in turn, each of the one before and of a new input."""
    graph = nx.DiGraph()
    last = _gate(graph, "input")
    for step in range(gates):
        kind = ("and", "or", "xor")[step % 3]
        last = _gate(graph, kind, last, _gate(graph, "input"), output=step == gates - 1)
    return graph


def tree(gates: int) -> nx.DiGraph:
    """A balanced tree, whose levels are ANDs and ORs in turn."""
    graph = nx.DiGraph()
    signals = [_gate(graph, "input") for _ in range(gates + 1)]
    for step in range(gates):
        kind = ("and", "or")[(gates - step).bit_length() % 2]
        signals.append(
            _gate(graph, kind, *signals[2 * step : 2 * step + 2], output=step == gates - 1)
        )
    return graph


def fan_out(gates: int) -> nx.DiGraph:
    """One input that feeds every AND. Each also has an input of its own, and is an output."""
    graph = nx.DiGraph()
    shared = _gate(graph, "input")
    for _ in range(gates):
        _gate(graph, "and", shared, _gate(graph, "input"), output=True)
    return graph


def adder(gates: int) -> nx.DiGraph:
    """A ripple-carry adder, with five gates for each bit."""
    graph = nx.DiGraph()
    carry = _gate(graph, "input")
    for _ in range(gates // 5):
        a, b = _gate(graph, "input"), _gate(graph, "input")
        half = _gate(graph, "xor", a, b)
        _gate(graph, "xor", half, carry, output=True)
        carry = _gate(graph, "or", _gate(graph, "and", a, b), _gate(graph, "and", half, carry))
    graph.nodes[carry]["output"] = True
    return graph


SHAPES: dict[str, Callable[[int], nx.DiGraph]] = {
    "chain": chain,
    "tree": tree,
    "fan-out": fan_out,
    "adder": adder,
}
