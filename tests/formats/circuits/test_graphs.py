"""Circuits as networkx graphs, in memory and in node-link and GraphML files."""

import json
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

import minewire
from minewire.core.circuit import CircuitBuilder
from minewire.formats.circuits.load import as_circuit, formula_circuit, load_circuit, to_graph

from helpers.format_samples import SAMPLES, TABLE, table, tabulate


def ports(circuit):
    return list(circuit.inputs), list(circuit.outputs)


def assert_alike(one, other):
    assert (ports(one), table(one)) == (ports(other), table(other))


@pytest.fixture
def graph():
    graph = nx.MultiDiGraph()
    graph.add_node("y", type="XOR", output=True)
    graph.add_node((1, "b"), type="input", output=True)
    graph.add_node(7, type="input")
    graph.add_node("one", type=1, output=False)
    graph.add_edges_from([(7, "y"), (7, "y"), ((1, "b"), "y"), ("one", "y")])
    return graph


def test_ports_follow_node_order_and_parallel_edges_count(graph):
    circuit = as_circuit(graph)
    assert ports(circuit) == (["(1, 'b')", "7"], ["y", "(1, 'b')"])
    assert table(circuit) == tabulate(lambda b, _: (not b, b), 2)


def test_listed_ports_come_first(graph):
    graph.graph.update(inputs=[7, (1, "b")], outputs=[7, (1, "b")])
    assert ports(as_circuit(graph)) == (["7", "(1, 'b')"], ["7", "(1, 'b')", "y"])


@pytest.mark.parametrize("edges", ["edges", "links"])
def test_what_networkx_writes_as_node_link(graph, read, edges):
    graph.graph.update(inputs=[7, (1, "b")])
    circuit = read("json", json.dumps(nx.node_link_data(graph, edges=edges)))
    assert_alike(circuit, as_circuit(graph))


@pytest.mark.parametrize("listed", ["7", '["7", "(1, \'b\')"]', "[7]"])
def test_what_networkx_writes_as_graphml(graph, tmp_path, listed):
    nx.write_graphml(nx.MultiDiGraph(graph, inputs=listed), tmp_path / "circuit.graphml")
    graph.graph.update(inputs=[7])
    assert_alike(load_circuit(tmp_path / "circuit.graphml"), as_circuit(graph))


@pytest.mark.parametrize("extension", SAMPLES)
def test_read_circuit_gives_a_dag_in_the_documented_terms(save, extension):
    graph = minewire.read_circuit(save(f"circuit.{extension}", SAMPLES[extension]))
    assert nx.is_directed_acyclic_graph(graph)
    assert [node for node, mark in graph.nodes("output") if mark is True] == graph.graph["outputs"]
    assert table(as_circuit(graph)) == TABLE


@pytest.mark.parametrize("text", ["f", "~f & g", "a ^ a ^ b", "1"])
def test_a_formula_survives_the_graph_and_its_files(read, text):
    circuit, graph = formula_circuit(text), minewire.parse_formula(text)
    views = [as_circuit(graph), read("json", json.dumps(nx.node_link_data(graph, edges="edges")))]
    graph.graph.clear()
    views.append(read("graphml", "\n".join(nx.generate_graphml(graph))))
    for view in views:
        assert_alike(view, circuit)


def test_outputs_that_share_a_node():
    builder = CircuitBuilder()
    builder.add_input("a")
    builder.add_gate("n", "not", ["a"])
    for name in ("y", "a", "n"):
        builder.add_output(name, signal="n")
    assert as_circuit(to_graph(builder.build())).evaluate({"a": 0}) == {"y": 1, "a": 1, "n": 1}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda g: g.add_edge("typo", "y"), "the node typo has no type"),
        (lambda g: g.add_edge("y", 7), "7 is an input, but y drives it"),
        (lambda g: g.add_edge("y", "y"), "cycle: y -> y"),
        (lambda g: g.add_node("y", type="mux"), "y has the unknown gate type mux"),
        (lambda g: g.add_node("y", type="dff"), "y is a latch"),
        (lambda g: g.add_node("z", type="and"), "z has 0 inputs"),
        (lambda g: g.add_node("7", type="input"), "two nodes have the name 7"),
        (lambda g: g.add_node("y", output="maybe"), "neither true nor false"),
        (lambda g: g.graph.update(inputs=["y"]), "lists y as an input"),
        (lambda g: g.graph.update(inputs=[7, 7]), "list 7 twice"),
        (lambda g: g.graph.update(outputs=["gone"]), "gone, which is not one of its nodes"),
        (lambda g: g.graph.update(outputs=["one"]), "output=False"),
        (lambda g: g.graph.update(outputs="y"), "must be a list"),
    ],
)
def test_bad_graphs(graph, change, message):
    change(graph)
    with pytest.raises(minewire.InputError, match=message):
        as_circuit(graph)


@pytest.mark.parametrize("thing", [nx.Graph(), "adder.bench", None])
def test_things_that_are_no_circuits(thing):
    with pytest.raises(minewire.InputError, match="a circuit is a networkx DiGraph"):
        as_circuit(thing)


@pytest.mark.parametrize(
    ("extension", "old", "new", "line", "cause"),
    [
        ("json", '"directed": true', '"directed": false', None, "not directed"),
        ("json", '"directed": true', '"directed" true', 2, "not valid JSON"),
        ("json", '"id": "b"', '"id": "a"', None, "two nodes have the name a"),
        ("json", '"id": "b"', '"name": "b"', None, 'entry 1 of "nodes" lacks "id"'),
        ("json", '"source": "b"', '"source": "c"', None, "'c', which is not one of the nodes"),
        ("json", '"b"', '"\\ud800"', None, "not in UTF-8"),
        ("json", '"edges"', '"adjacency"', None, 'needs a list "edges"'),
        ("json", '"directed": true', '"format": "minewire-board"', None, "not a circuit"),
        (
            "json",
            '"edges": [',
            '"multigraph": false, "edges": [{"source": "a", "target": "y"},',
            None,
            "occurs twice",
        ),
        ("graphml", '"directed"', '"undirected"', 10, "not directed"),
        ("graphml", '<node id="b"/>', '<node id="b"/><node id="b"/>', 7, "two nodes"),
        ("graphml", 'source="b"', 'source="c"', 10, "not one of the nodes"),
        ("graphml", ">not<", ">mux<", 9, "unknown gate type mux"),
        ("graphml", 'key="o"', 'key="p"', 8, "no <key> declares 'p'"),
        ("graphml", '<node id="b"/>', '<node id="b"><graph/></node>', 7, "second <graph>"),
        ("graphml", '<node id="b"/>', "<hyperedge/>", 7, "hyperedge"),
        ("graphml", "</graph>", "", 14, "not valid XML"),
        ("graphml", "<graphml ", '<!DOCTYPE g [<!ENTITY e "e">]><graphml ', 2, "entity"),
    ],
)
def test_bad_files(refused, extension, old, new, line, cause):
    refused(extension, SAMPLES[extension].replace(old, new), line, cause)


def test_reading_a_file_does_not_import_networkx(save):
    program = (
        "import sys; from minewire.formats.circuits.load import load_circuit;"
        "load_circuit(sys.argv[1]); sys.exit('networkx' in sys.modules)"
    )
    path = save("circuit.graphml", SAMPLES["graphml"])
    assert subprocess.run([sys.executable, "-c", program, path], check=False).returncode == 0


def test_labels_of_yed_that_repeat(read):
    text = (Path(__file__).parent / "cases" / "yed.graphml").read_text()
    circuit = read("graphml", text.replace(">y<", ">a<"), "several nodes have the label a")
    assert [*circuit.inputs, *circuit.outputs] == ["n0", "n1"]


def test_quantifiers_are_kept_in_files(graph, read):
    graph.graph["quantifiers"] = order = [["draw", ["7"]], ["choose", ["(1, 'b')"]]]
    from_json = read("json", json.dumps(nx.node_link_data(graph, edges="edges")))
    graph.graph["quantifiers"] = json.dumps(order)
    from_graphml = read("graphml", "\n".join(nx.generate_graphml(graph)))
    expected = (("draw", ("7",)), ("choose", ("(1, 'b')",)))
    assert from_json.quantifiers == from_graphml.quantifiers == expected


@pytest.mark.parametrize("owner", ["edge", "node"])
def test_an_attribute_that_negates_is_not_dropped(graph, read, owner):
    attributes = graph.edges["one", "y", 0] if owner == "edge" else graph.nodes["y"]
    readers = [
        lambda: as_circuit(graph),
        lambda: read("json", json.dumps(nx.node_link_data(graph, edges="edges"))),
        lambda: read("graphml", "\n".join(nx.generate_graphml(graph))),
    ]
    for reader in readers:
        attributes["inverted"] = False
        assert table(reader()) == tabulate(lambda b, _: (not b, b), 2)
        attributes["inverted"] = True
        with pytest.raises(minewire.InputError, match="has the attribute inverted"):
            reader()
