"""Graphs and Sudokus as people keep them."""

import io

import networkx as nx
import pytest

from minewire import InputError
from minewire.encode import read_graph, read_sudoku

GRAPHML = "\n".join(nx.generate_graphml(nx.Graph([(1, 2), (2, 3)])))


@pytest.mark.parametrize(
    "text",
    [
        "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
        "p col 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p td 3 2\n1 2\n2 3\n",
        "1 2\n2 3\n",
        "# edges\r\n1\t2\r\n\r\n2\t3  # last\r\n",
        "1 2 {}\n2 3 {'weight': 4}\n",
        "1 2 0.5\n2 3 7\n",
        'Source,Target,Type\n1,2,Undirected\n"2","3",Undirected\n',
        "1;2;\n2;3;\n;;\n",
        "(1, 2),\n(2, 3)\n",
        "1 -- 2;\n2 - 3\n",
        GRAPHML,
    ],
)
def test_a_path_in_every_form(text):
    graph = read_graph(io.StringIO(text))
    assert (list(graph), list(graph.edges)) == ([1, 2, 3], [(1, 2), (2, 3)])


def test_names_may_have_spaces_and_dimacs_keeps_lone_nodes():
    assert list(read_graph(io.StringIO("New York, Boston\n"))) == ["New York", "Boston"]
    assert list(read_graph(io.StringIO("p edge 3 1\ne 1 2"))) == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("p edge 3 2\ne 1 2\n", 1, "cut short"),
        ("p edge 3 1\ne 0 2\n", 2, "nodes 1 to 3"),
        ("p cnf 3 1\n1 2 0\n", 1, "p edge"),
        ("p edge 999999999 0\n", 1, "past the limit"),
        ("3 2\n1 2\n2 3\n", 1, "numbers of nodes and edges"),
        ("u v\n1 2\n", 1, "an edge or a heading"),
        ("0 1 2\n1 2 0\n", 1, "a weight or a node"),
        ("My graph\nsource,target\na,b\n", 2, "above this heading"),
        ("a b c d\n", 1, "two nodes"),
        ("a b\nc\n", 2, "without an edge"),
        ("a -> b\n", 1, "directed"),
        (GRAPHML.replace('"undirected"', '"directed"'), 6, "directed"),
        ("\n", None, "no edge"),
    ],
)
def test_a_graph_in_doubt_is_refused(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_graph(io.StringIO(text))
    assert caught.value.line == line


@pytest.mark.parametrize(
    "text",
    [
        "1..2.....3....4.",
        "1002000003000040\n",
        "# easy\n1 . . 2\n. . . .\n. 3 . .\n. . 4 .\n",
        "+----+----+\n| 1 _ | _ 2 |\n| _ _ | _ _ |\n-----------\n| _ 3 | _ _ |\n| _ _ | 4 _ |\n",
        "1--2\n----\n-3--\n--4-\n",
        "1.|.2\n..|..\n----\n.3|..\n..|4.\n",
        "1,,,2\n,,,\n,3,,\n,,4,\n",
        "1.0,,,2.0,\n,,,,\n,3.0,,,\n,,4.0,,\n",
        "1\t\t\t2\n\t\t\t\n\t3\t\t\n\t\t4\t\n",
        "[[1, 0, 0, 2],\n [0, 0, 0, 0],\n [0, 3, 0, 0],\n [0, 0, 4, 0]]",
    ],
)
def test_a_sudoku_in_every_form(text):
    assert read_sudoku(io.StringIO(text)) == [[1, 0, 0, 2], [0] * 4, [0, 3, 0, 0], [0, 0, 4, 0]]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("." * 80, 1, "80 cells"),
        ("....\n....\n...\n....", 3, "row 3 has 3 cells"),
        ("Grid 01\n....", 1, "'G' is neither"),
        (("." * 16 + "\n") * 2, 1, "2 rows"),
        ("....\n..5.\n....\n....", 2, "has a 5"),
    ],
)
def test_a_sudoku_that_does_not_fit_is_refused(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_sudoku(io.StringIO(text))
    assert caught.value.line == line
