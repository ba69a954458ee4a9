"""`minewire encode`: from a graph, a Sudoku or some numbers to a board."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minewire.cli.common import RULE_HELP, YES, JsonFlag, emit, say
from minewire.cli.compile import board_summary, say_size
from minewire.cli.progress import progress_display
from minewire.core.errors import InputError
from minewire.core.files import check_writable, write_atomic

if TYPE_CHECKING:
    from minewire.encode import Encoding

#: The problems, each with what it takes.
_USAGE = {
    "colouring": "GRAPH -k COLOURS",
    "vertex-cover": "GRAPH -k NODES",
    "hamiltonian-cycle": "GRAPH",
    "subset-sum": "NUMBER... --target SUM",
    "sudoku": "FILE-OR-LINE",
    "queens": "N",
    "factoring": "NUMBER [--bits N]",
}


def command(
    problem: Annotated[str, typer.Argument(metavar="PROBLEM", help=", ".join(_USAGE))],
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
    seed: Annotated[int, typer.Option(metavar="N", help="As for compile.")] = 0,
    effort: Annotated[float, typer.Option(metavar="X", help="As for compile.")] = 1.0,
    as_json: JsonFlag = False,
) -> int:
    """Make a board that has one layout for each solution of a problem.

    \b
    colouring GRAPH -k COLOURS     subset-sum NUMBER... --target SUM
    vertex-cover GRAPH -k NODES    sudoku FILE-OR-LINE
    hamiltonian-cycle GRAPH        queens N
    factoring NUMBER [--bits N]

    A GRAPH is a DIMACS file, an edge list or a GraphML file. `minewire solve BOARD` then prints
    the answer.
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
            board = compile_circuit(encoding, tiling, seed=seed, effort=effort, progress=progress)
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
    from minewire import encode
    from minewire.formats.problems.sudoku import is_one_line

    name = problem.lower().replace("_", "-").replace("coloring", "colouring")
    if name not in _USAGE:
        raise InputError(f"unknown problem {problem}; the problems are {', '.join(_USAGE)}")
    usage = _USAGE[name]
    given = {option: value for option, value in options.items() if value is not None}
    is_wrong = any(option not in usage for option in given) or (words[1:] and "..." not in usage)
    if is_wrong or any(f" {option} " in usage for option in options.keys() - given.keys()):
        raise InputError(f"write: minewire encode {name} {usage} -o BOARD")
    reduction = getattr(encode, name.replace("-", "_"))
    if usage.startswith("GRAPH"):
        subject: Any = encode.read_graph(words[0])
    elif name == "sudoku":
        subject = words[0] if is_one_line(words[0]) else encode.read_sudoku(words[0])
    else:
        numbers = [_number(word) for word in " ".join(words).replace(", ", " ").split()]
        subject = numbers if "..." in usage else _number(words[0])
    encoding: Encoding[Any] = reduction(subject, *given.values())
    return encoding


def _number(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        cure = "; put spaces between numbers, and none inside one" * ("," in word)
        raise InputError(f"{word:.40} is not a whole number{cure}") from None
