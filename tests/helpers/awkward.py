"""Corner-case circuits by name, seeded random ones, and their truth by plain evaluation."""

import itertools
import random
from dataclasses import dataclass

import networkx as nx

TRUTH = {
    "0": lambda bits: 0,
    "1": lambda bits: 1,
    "buf": lambda bits: bits[0],
    "not": lambda bits: not bits[0],
    "and": all,
    "nand": lambda bits: not all(bits),
    "or": any,
    "nor": lambda bits: not any(bits),
    "xor": lambda bits: sum(bits) % 2,
    "xnor": lambda bits: 1 - sum(bits) % 2,
}


@dataclass(frozen=True)
class Case:
    """A circuit, and what to require of it: None is the default, every output 1."""

    name: str
    graph: nx.DiGraph
    require: dict | None
    #: How many input vectors meet the requirement, where the case is about that.
    solutions: int | None = None

    def __str__(self):
        return self.name


def circuit(inputs, gates, outputs):
    """A graph from gates as (name, type, *drivers); a MultiDiGraph if one reads a signal twice."""
    gates = list(gates)
    repeats = any(len(set(drivers)) < len(drivers) for _, _, *drivers in gates)
    graph = nx.MultiDiGraph() if repeats else nx.DiGraph()
    graph.graph.update(inputs=list(inputs), outputs=list(outputs))
    graph.add_nodes_from(inputs, type="input")
    for name, kind, *drivers in gates:
        graph.add_node(name, type=kind)
        graph.add_edges_from((driver, name) for driver in drivers)
    for name in outputs:
        graph.nodes[name]["output"] = True
    return graph


def truth_table(graph):
    """The outputs for each tuple of inputs, both in port order."""
    gates = [
        (node, TRUTH[graph.nodes[node]["type"]], [driver for driver, _ in graph.in_edges(node)])
        for node in nx.topological_sort(graph)
        if graph.nodes[node]["type"] != "input"
    ]
    table = {}
    for bits in itertools.product((0, 1), repeat=len(graph.graph["inputs"])):
        value = dict(zip(graph.graph["inputs"], bits, strict=True))
        for node, function, drivers in gates:
            value[node] = int(function([value[driver] for driver in drivers]))
        table[bits] = tuple(value[node] for node in graph.graph["outputs"])
    return table


def random_circuit(seed, inputs=5, gates=14):
    """Gates of every type, of which most reach an output."""
    rng = random.Random(seed)
    names = [f"i{k}" for k in range(inputs)]
    signals, unread, rows = list(names), dict.fromkeys(names), []
    for k in range(gates):
        kind = rng.choices(list(TRUTH), [1, 1, 2, 4, 9, 9, 9, 9, 9, 6])[0]
        width = {"0": 0, "1": 0, "buf": 1, "not": 1}.get(kind, rng.choice([2, 2, 2, 2, 3, 4]))
        drivers = [
            rng.choice(list(unread) if rng.random() < 0.4 else signals) for _ in range(width)
        ]
        for driver in drivers:
            unread.pop(driver, None)
        rows.append((f"g{k}", kind, *drivers))
        signals.append(f"g{k}")
        unread[f"g{k}"] = None
    outputs = [signal for signal in unread if signal not in names]
    return circuit(names, rows, list(dict.fromkeys([*outputs, rng.choice(signals)])))


def ripple_adder(width):
    """The buses a and b, and their sum s."""
    a, b = ([f"{bus}[{k}]" for k in range(width)] for bus in "ab")
    gates = [("c0", "0")]
    for k in range(width):
        gates += [
            (f"s[{k}]", "xor", a[k], b[k], f"c{k}"),
            (f"ab{k}", "and", a[k], b[k]),
            (f"ac{k}", "and", a[k], f"c{k}"),
            (f"bc{k}", "and", b[k], f"c{k}"),
            (f"c{k + 1}", "or", f"ab{k}", f"ac{k}", f"bc{k}"),
        ]
    gates.append((f"s[{width}]", "buf", f"c{width}"))
    return circuit(a + b, gates, [f"s[{k}]" for k in range(width + 1)])


def _case(name, inputs, gates, outputs, require=(), solutions=None):
    """A case from names without spaces: gates as "name type drivers..., ...". Open by default."""
    rows = [gate.split() for gate in gates.split(",") if gate.strip()]
    graph = circuit(inputs.split(), rows, outputs.split())
    return Case(name, graph, None if require is None else dict(require), solutions)


def _chain(kinds, length):
    gates = [(k + 1, kinds[k % len(kinds)], k) for k in range(length)]
    return circuit([0], gates, [length])


def _ladder(length):
    """Two signals that swap and mix again and again, with a third fed in."""
    gates = []
    for k in range(length):
        gates.append((f"x{k + 1}", "xor", f"z{k}", f"t{k}"))
        gates.append((f"t{k}", "and", f"x{k}", "cde"[k % 3]))
        gates.append((f"z{k + 1}", "not", f"x{k}"))
    return circuit(["x0", "z0", *"cde"], gates, [f"x{length}", f"z{length}"])


_PAIRS = list(itertools.combinations("abcde", 2))
_ODD = ["<b>&amp;", "$x_1$", 'say "hi"', "back\\slash", "</script>", "入力", "a=b", "#0", "~"]
_HALF_ADDER = "a b", "s xor a b, k and a b", "s k"

AWKWARD = [
    _case("nothing", "", "", "", None, 1),
    _case("no-outputs", "a b", "dead and a b", "", None, 4),
    _case("no-inputs", "", "one 1, zero 0, y xor one zero", "y zero"),
    _case("constant-1-required", "", "y 1", "y", None, 1),
    _case("constant-0-required", "a", "y 0", "y", None, 0),
    _case("constants-required-both-ways", "a", "y 0, z 1", "y z", {"y": 0, "z": 0}, 0),
    _case("constant-beside-logic", "a b", "y 1, z 0, w nor a b", "y w z"),
    _case("constants-feed-gates", "a b", "t 1, f 0, y and a t, z or b t, w xor a b t f", "y z w"),
    _case("tautology", "a", "n not a, y or a n", "y", None, 2),
    _case("contradiction", "a", "n not a, y and a n", "y", None, 0),
    _case("buffer", "a", "y buf a", "y"),
    _case("inverter", "a", "y not a", "y"),
    _case("inverter-required", "a", "y not a", "y", None, 1),
    _case("unused-inputs", "u a v b w", "y nand a b", "y"),
    _case("unused-input-required", "u a b", "y or a b", "y", {"u": 1, "y": 1}, 3),
    _case("input-that-cancels", "a b", "t xor a b, y xor t b", "y"),
    _case("input-is-output", "a", "", "a"),
    _case("input-is-output-and-read", "a b", "y nor a b", "a y"),
    _case("input-is-output-required", "a b", "y xor a b", "a y", None, 1),
    _case("fed-twice", "a b", "w and a a, x xor a a, y nor b b, z xnor a b a", "w x y z"),
    _case("one-input-gates", "a", "w and a, x nand a, y or a, z xnor a", "w x y z"),
    _case("repeated-outputs", "a b", "x and a b, y buf x, z and b a, n not x", "x y z n"),
    _case("repeated-outputs-agree", "a b", "x or a b, n not x", "x n", {"x": 1, "n": 0}, 3),
    _case("repeated-outputs-conflict", "a b", "x or a b, n not x", "x n", None, 0),
    _case("input-conflicts-with-its-copy", "a", "y buf a", "y", {"a": 0, "y": 1}, 0),
    _case("output-feeds-a-gate", "a b c", "x and a b, y xor x c", "y x"),
    _case("required-output-feeds-a-gate", "a b c", "x or a b, y and x c", "y x", {"x": 1}, 6),
    _case("dead-logic", "a b c", "d1 xor a c, d2 and d1 b, y or a b", "y"),
    _case("islands", "a b c d e", "x and a b, y xor c d, z not e", "x y z"),
    _case("half-adder", *_HALF_ADDER),
    _case("unsatisfiable", *_HALF_ADDER, None, 0),
    _case("required-inputs", *_HALF_ADDER, {"a": 1, "b": 0}, 1),
    _case("input-conflicts-with-output", *_HALF_ADDER, {"a": 0, "k": 1}, 0),
    _case(
        "every-polarity",
        "a b",
        "m not a, n not b, p and a b, q and a n, r and m b, s and m n, t xnor a b",
        "p q r s t",
    ),
    _case("multiplexer", "s a b", "n not s, p and s a, q and n b, y or p q", "y"),
    _case("wide-and", "a b c d e f g", "y and a b c d e f g", "y", None, 1),
    _case("wide-parity", "a b c d e f", "y xnor a b c d e f", "y", None, 32),
    _case(
        "wide-fan-out",
        "s a b c d e",
        ",".join(f"{x}1 and s {x}, {x}2 or s {x}" for x in "abcde"),
        " ".join(f"{x}{k}" for k in (1, 2) for x in "abcde"),
    ),
    _case(
        "complete-graph",
        "a b c d e",
        ",".join(f"{x}{z} nand {x} {z}" for x, z in _PAIRS),
        " ".join(x + z for x, z in _PAIRS),
    ),
    _case(
        "three-utilities",
        "a b c x y z",
        ",".join(f"{p}{q} nor {p} {q}" for p in "abc" for q in "xyz"),
        " ".join(p + q for p in "abc" for q in "xyz"),
    ),
    Case("deep-inverters", _chain(["not", "buf", "nand"], 3001), {}),
    Case("deep-ladder", _ladder(12), {}),
    Case("buses", ripple_adder(2), {}),
    Case("bus-required", ripple_adder(2), {"s": 3}, 4),
    Case("input-bus-required", ripple_adder(2), {"a": 2, "s[2]": 1}, 2),
    Case(
        "odd-names",
        circuit(_ODD[:4], [(_ODD[k + 4], "nand", *_ODD[k : k + 2]) for k in range(5)], _ODD[4:]),
        {"</script>": 1},
        12,
    ),
    Case(
        "nodes-that-are-not-strings", circuit([1, (2, 3)], [(4.5, "or", 1, (2, 3))], [4.5]), None, 3
    ),
    Case("multidigraph", nx.MultiDiGraph(ripple_adder(1)), {}),
]
