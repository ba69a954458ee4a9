"""Signals, buses and counts, against Python's own arithmetic on every input."""

import operator
from itertools import product

import networkx as nx
import numpy as np
import pytest

import minewire
from minewire import Bus, Signal, at_least, at_most, exactly, majority, make_circuit, signals
from minewire.core.signals import expand_settings, group_buses
from minewire.formats.circuits.load import as_circuit


def value(circuit, **inputs):
    return group_buses(circuit.evaluate(expand_settings(inputs, circuit.inputs, "input")))


OPERATORS = [getattr(operator, name) for name in ("add", "mul", "eq", "ne", "lt", "le", "gt", "ge")]


@pytest.mark.parametrize("apply", OPERATORS)
def test_buses_compute_as_numbers_do(apply):
    a, b = Bus("a", 3), Bus("b", 2)
    circuit = as_circuit(make_circuit(apply(a, b), [a, b]))
    for x, y in product(range(8), range(4)):
        assert value(circuit, a=x, b=y) == {"f": apply(x, y)}
    for y in (0, 1, 5, 7, 8, np.int64(12)):
        both = as_circuit(make_circuit({"left": apply(a, y), "right": apply(y, a)}, [a]))
        for x in range(8):
            assert value(both, a=x) == {"left": apply(x, y), "right": apply(y, x)}


@pytest.mark.parametrize("n", range(7))
def test_counts(n):
    xs = signals(f"x{i}" for i in range(n))
    bounds = {"le": at_most, "ge": at_least, "eq": exactly}
    outputs = {f"{name} {k}": bounds[name](k, xs) for name in bounds for k in range(-1, n + 2)}
    outputs |= {"majority": majority(xs), "sum": minewire.total(xs)}
    outputs["with constants"] = exactly(2, [1, *xs, False])
    circuit = as_circuit(make_circuit(outputs, xs))
    for bits in product((0, 1), repeat=n):
        found, count = value(circuit, **{f"x{i}": bit for i, bit in enumerate(bits)}), sum(bits)
        for name, k in product(bounds, range(-1, n + 2)):
            assert found[f"{name} {k}"] == getattr(operator, name)(count, k)
        assert (found["majority"], found["sum"]) == (2 * count > n, count)
        assert found["with constants"] == (count == 1)


def test_one_of_many_has_linearly_many_gates():
    xs = signals(f"x{i}" for i in range(200))
    circuit = as_circuit(exactly(1, xs))
    assert len(circuit.nodes) < 20 * len(xs)
    for true in [(), (0,), (199,), (3, 4), (3, 150)]:
        bits = {f"x{i}": int(i in true) for i in range(200)}
        assert circuit.evaluate(bits) == {"f": int(len(true) == 1)}


def test_the_result_is_the_usual_dag():
    a, b, cin = signals("a b cin")
    graph = make_circuit({"sum": cin ^ a ^ b, "carry": majority([a, b, cin]), "a": a})
    assert isinstance(graph, nx.DiGraph)
    assert graph.graph["inputs"] == ["a", "b", "cin"]
    board = minewire.compile_circuit(graph, require={}, effort=0)
    assert list(board.outputs) == ["sum", "carry", "a"]
    assert minewire.verify_board(board, graph).ok


def test_a_bus_is_whole_although_one_bit_is_used():
    assert list(as_circuit(Bus("p", 3)[2]).inputs) == ["p[0]", "p[1]", "p[2]"]


def test_a_long_chain_needs_no_recursion():
    signal = Signal("a")
    for _ in range(5000):
        signal = ~(signal & Signal("b"))
    assert as_circuit(signal).evaluate({"a": 1, "b": 1}) == {"f": 1}


@pytest.mark.parametrize(
    ("misuse", "cure"),
    [
        (lambda a, p: a and a, "a & b"),
        (lambda a, p: not a, "~a"),
        (lambda a, p: all([a]), "all_of"),
        (lambda a, p: 0 < p < 3, r"\(x < y\) & \(y < z\)"),
        (lambda a, p: bool(p), "bus != 0"),
        (lambda a, p: a & p, "needs brackets"),
        (lambda a, p: a & 2, "0 or 1, not 2"),
        (lambda a, p: p + -1, "whole number from 0"),
        (lambda a, p: exactly([a], 1), "the number comes first"),
        (lambda a, p: at_most(1, a), "list of signals"),
        (lambda a, p: make_circuit(a, [~a]), "it is a gate"),
        (lambda a, p: Bus("p", 0), "1 to 65,536 bits"),
    ],
)
def test_a_misuse_says_what_to_write(misuse, cure):
    with pytest.raises(minewire.InputError, match=cure):
        misuse(Signal("a"), Bus("p", 2))
