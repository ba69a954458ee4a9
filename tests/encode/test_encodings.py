"""Each reduction against brute force, by the layouts of its board."""

import json
import random
from itertools import combinations, permutations, product

import networkx as nx
import numpy as np
import pytest

import minewire
from minewire import InputError, encode, read_board


def answers(problem):
    """The decoded answer of every layout of the problem's board."""
    board = minewire.compile_circuit(problem.circuit, effort=0.05)
    assert minewire.verify_board(board, problem.circuit).ok
    layouts = list(minewire.Solver(board).layouts())
    inputs = ({name: int(cell in each) for name, cell in board.inputs.items()} for each in layouts)
    return [problem.decode(bits) for bits in inputs]


def random_graph(seed, nodes, chance):
    graph = nx.gnp_random_graph(nodes, chance, seed)
    graph.add_edges_from([(1, 1)] * (seed == 3))
    return nx.relabel_nodes(graph, {0: ("a", 0), 2: "f"})


@pytest.mark.parametrize("seed", range(5))
def test_colouring(seed):
    graph, k = random_graph(seed, 4, 0.6), seed % 3 + 1 + (seed == 4) * 3
    colourings = (dict(zip(graph, each, strict=True)) for each in product(range(k), repeat=4))
    proper = [each for each in colourings if all(each[u] != each[v] for u, v in graph.edges)]
    assert sorted(answers(encode.colouring(graph, k)), key=str) == sorted(proper, key=str)


@pytest.mark.parametrize("seed", range(5))
def test_vertex_cover(seed):
    graph = random_graph(seed, 6, 0.35)
    subsets = (set(each) for size in range(seed + 1) for each in combinations(graph, size))
    covers = [each for each in subsets if all(each & {u, v} for u, v in graph.edges)]
    found = answers(encode.vertex_cover(graph, seed))
    assert len(found) == len(covers)
    assert all(cover in found for cover in covers)


@pytest.mark.parametrize(
    ("seed", "nodes"), [(0, 5), (1, 5), (3, 5), (4, 6), (5, 3), (6, 2), (7, 1)]
)
def test_hamiltonian_cycle(seed, nodes):
    graph = random_graph(seed, nodes, 0.8)

    def edges(order):
        return frozenset(map(frozenset, zip(order, order[1:] + order[:1], strict=True)))

    rings = {edges(order) for order in permutations(graph)} if nodes > 2 else set()
    cycles = {ring for ring in rings if all(graph.has_edge(*edge) for edge in ring)}
    found = answers(encode.hamiltonian_cycle(graph))
    assert len(found) == len(cycles)
    assert set(map(edges, found)) == cycles


@pytest.mark.parametrize("seed", range(6))
def test_subset_sum(seed):
    rng = random.Random(seed)
    numbers, target = [rng.randint(-4, 9) for _ in range(seed + seed // 2)], rng.randint(-2, 9)
    subsets = (list(s) for size in range(8) for s in combinations(numbers, size))
    expected = sorted(subset for subset in subsets if sum(subset) == target)
    assert sorted(answers(encode.subset_sum(numbers, target))) == expected


@pytest.mark.parametrize("number", [1, 2, 4, 13, 36, 77])
def test_factoring(number):
    pairs = [(a, number // a) for a in range(2, number) if number % a == 0 and a * a <= number]
    assert sorted(answers(encode.factoring(number))) == pairs
    assert sorted(answers(encode.factoring(number, 3))) == [p for p in pairs if p[1] < 8]


@pytest.mark.parametrize("n", range(1, 6))
def test_queens(n):
    def is_safe(columns):
        return all(abs(columns[i] - columns[j]) != j - i for i, j in combinations(range(n), 2))

    assert sorted(answers(encode.queens(n))) == list(
        map(list, filter(is_safe, permutations(range(n))))
    )


def filled_grids():
    for rows in product(permutations(range(1, 5)), repeat=2):
        if len({*rows[0][:2], *rows[1][:2]}) == 4:
            for more in product(permutations(range(1, 5)), repeat=2):
                if all(len(set(column)) == 4 for column in zip(*rows, *more, strict=True)):
                    yield list(map(list, rows + more))


@pytest.mark.filterwarnings("ignore:there is no solution")
def test_sudoku():
    grids, rng = list(filled_grids()), random.Random(1)
    assert len(grids) == 288
    for given in 3, 4, 6, 16, 5:
        givens = np.array(rng.choice(grids)) * (
            np.reshape(rng.sample(range(16), 16), (4, 4)) < given
        )
        givens[0, :2] = 2 if given == 5 else givens[0, :2]
        fitting = [grid for grid in grids if ((givens == grid) | (givens == 0)).all()]
        assert sorted(answers(encode.sudoku(givens))) == sorted(fitting)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: encode.colouring(nx.DiGraph([(1, 2)]), 2), "directed"),
        (lambda: encode.colouring([(1, 2)], 2), "networkx Graph"),
        (lambda: encode.colouring(nx.Graph([(1, "1")]), 2), "two nodes have the name 1"),
        (lambda: encode.vertex_cover(nx.Graph(), 1.5), "not a whole number"),
        (lambda: encode.queens(0), "1 or more"),
        (lambda: encode.queens(10**9), "past the limit"),
        (lambda: encode.sudoku(6), "4 or 9"),
        (lambda: encode.sudoku([[0] * 9] * 4), "4 rows, but row 1 has 9"),
        (lambda: encode.sudoku("9" + "." * 15), "has a 9, but a 4x4"),
        (lambda: encode.subset_sum([1, "2"], 3), "not a whole number"),
        (lambda: encode.queens(2).decode(None), "no layout"),
        (lambda: encode.queens(1).decode({}), "r0c0 has no value"),
        (lambda: encode.queens(1).decode({"r0c0": 0}), "no solution"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_from_a_file_to_the_answer(run, tmp_path):
    (tmp_path / "g.txt").write_text("ann bob\nbob <c>\n")
    board, circuit = tmp_path / "b.json", tmp_path / "c.json"
    made = run("encode", "coloring", tmp_path / "g.txt", "-k", 2, "-o", board, "--circuit", circuit)
    assert made.status == run("verify", board, circuit).status == 0
    solved = run("solve", board, "--count", "--json").json
    assert (solved["count"], solved["answer"]["ann"]) == (2, solved["answer"]["<c>"])
    assert "ann <c>" in run("solve", board).out
    assert run("compile", circuit, "--open", "-o", tmp_path / "open.json").status == 0
    listed = run("solve", tmp_path / "open.json", "--list", "all", "--json").json["layouts"]
    assert sum(entry["answer"] is not None for entry in listed) == 2
    assert run("render", board, "-o", tmp_path / "b.svg").status == 0
    assert ">&lt;c&gt;<" in (tmp_path / "b.svg").read_text()
    assert "ann &lt;c&gt;" in minewire.solve_position(read_board(board))._repr_html_()


@pytest.mark.parametrize(
    "note", [{"name": "queens", "n": 2}, {"name": "chess"}, {"name": "colouring", "graph": 1}]
)
def test_a_wrong_note_is_bad_input(run, tmp_path, note):
    minewire.compile_circuit(encode.queens(1)).save(path := tmp_path / "b.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"encoding": note}))
    ran = run("solve", path)
    assert (ran.status, "encoding" in ran.err) == (2, True)


@pytest.mark.parametrize(
    "words",
    [["queens", "4", "5"], ["queens", "x"], ["subset-sum", "1", "2"], ["queens", "4", "-k", "1"]],
)
def test_the_command_refuses_what_does_not_fit(run, tmp_path, words):
    assert run("encode", *words, "-o", tmp_path / "b.json").status == 2
