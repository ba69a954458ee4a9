"""`minewire encode`: from a graph, a Sudoku or some numbers to a board."""

import json
from io import StringIO
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minewire.cli.common import RULE_HELP, YES, JsonFlag, RuleOption, emit, say
from minewire.cli.compile import board_summary, say_size
from minewire.cli.progress import progress_display
from minewire.core.errors import InputError
from minewire.core.files import check_writable, write_atomic

if TYPE_CHECKING:
    from minewire.encode import Encoding


def command(
    problem: Annotated[str, typer.Argument(metavar="PROBLEM", help="One of those above.")],
    words: Annotated[list[str], typer.Argument(metavar="INPUT...", help="A file, or numbers.")],
    output: Annotated[
        str | None, typer.Option("-o", "--output", metavar="BOARD", help="The board file to write.")
    ] = None,
    circuit: Annotated[
        str | None,
        typer.Option(metavar="FILE.json", help="Write the circuit, for verify and compile."),
    ] = None,
    k: Annotated[
        int | None, typer.Option("-k", "--k", metavar="K", help="The colours, or the most nodes.")
    ] = None,
    target: Annotated[int | None, typer.Option(metavar="SUM", help="For subset-sum.")] = None,
    bits: Annotated[int | None, typer.Option(metavar="N", help="The most in a factor.")] = None,
    tiling: Annotated[str, typer.Option(metavar="RULE", help=RULE_HELP)] = "square",
    rule: RuleOption = None,
    seed: Annotated[int, typer.Option(metavar="N", help="As for compile.")] = 0,
    effort: Annotated[float, typer.Option(metavar="X", help="As for compile.")] = 1.0,
    as_json: JsonFlag = False,
) -> int:
    """Make a board that has one layout for each solution of a problem.

    \b
    colouring GRAPH -k COLOURS     subset-sum NUMBER... --target SUM
    vertex-cover GRAPH -k NODES    sudoku SUDOKU
    hamiltonian-cycle GRAPH        queens N
    factoring NUMBER [--bits N]

    A GRAPH is a DIMACS file, an edge list or a GraphML file, and a SUDOKU a file or one line.
    `minewire solve BOARD` then prints the answer.
    """
    import networkx as nx

    from minewire.reduce.compiler import compile_circuit

    encoding = _encoding(problem, words, {"-k": k, "--target": target, "--bits": bits})
    if output is None and circuit is None:
        raise InputError("give -o BOARD, or --circuit FILE.json, or both")
    if circuit is not None and not circuit.lower().removesuffix(".gz").endswith(".json"):
        raise InputError("the circuit is written as JSON, so its name must end in .json", circuit)
    check_writable(output, circuit)
    summary: dict[str, Any] = {"circuit": circuit, "inputs": encoding.inputs}
    if output is not None:
        with progress_display() as progress:
            board = compile_circuit(
                encoding, tiling, rule=rule, seed=seed, effort=effort, progress=progress
            )
            board.save(output)
        summary |= board_summary(board, output)
    if circuit is not None:
        content = nx.node_link_data(encoding.circuit, edges="edges")
        write_atomic(circuit, json.dumps(content) + "\n")
    if as_json:
        emit(summary | {"encoding": encoding.stated})
        return YES
    if output is not None:
        say_size(summary)
        say("it has one layout for each solution, and minewire solve prints one")
    if circuit is not None:
        say(f"{circuit}: a circuit with {len(encoding.inputs):,} inputs")
    return YES


def _encoding(problem: str, words: list[str], options: dict[str, int | None]) -> "Encoding[Any]":
    from minewire.encode.typed import PROBLEMS, problem_name, read_problem
    from minewire.formats.problems.sudoku import is_one_line

    subject, option, is_optional = PROBLEMS[name := problem_name(problem)]
    given = {each for each, value in options.items() if value is not None}
    is_file = subject == "GRAPH" or (subject == "SUDOKU" and not is_one_line(words[0]))
    is_missing = option and not is_optional and option not in given
    if is_missing or given - {option} or (words[1:] and subject != "NUMBER..."):
        number = f" {option} N" * bool(option)
        raise InputError(f"write: minewire encode {name} {subject}{number} -o BOARD")
    typed = StringIO(" ".join(words))
    typed.name = "<arguments>"
    return read_problem(name, words[0] if is_file else typed, options.get(option))
