"""A problem from what people type or keep in a file, for the command line and the playground."""

from typing import Any, NamedTuple

import minewire.encode as encode
from minewire.core.errors import InputError
from minewire.formats.text import Source, excerpt, read_text


class Usage(NamedTuple):
    """What a problem takes: a GRAPH, a SUDOKU or numbers, and perhaps one more number."""

    subject: str
    option: str = ""
    is_optional: bool = False


PROBLEMS = {
    "colouring": Usage("GRAPH", "-k"),
    "vertex-cover": Usage("GRAPH", "-k"),
    "hamiltonian-cycle": Usage("GRAPH"),
    "subset-sum": Usage("NUMBER...", "--target"),
    "sudoku": Usage("SUDOKU"),
    "queens": Usage("NUMBER"),
    "factoring": Usage("NUMBER", "--bits", is_optional=True),
}


def problem_name(word: str) -> str:
    """The key of `PROBLEMS` that a word stands for."""
    name = word.lower().replace("_", "-").replace("coloring", "colouring")
    if name not in PROBLEMS:
        raise InputError(f"unknown problem {word}; the problems are {', '.join(PROBLEMS)}")
    return name


def read_problem(name: str, source: Source, number: int | None = None) -> encode.Encoding[Any]:
    """The problem of that name about what `source` holds. `number` is its option's value."""
    usage = PROBLEMS[name]
    if usage.subject == "GRAPH":
        subject: Any = encode.read_graph(source)
    elif usage.subject == "SUDOKU":
        subject = encode.read_sudoku(source)
    else:
        subject = [whole(word) for word in read_text(source).replace(", ", " ").split()]
        if usage.subject == "NUMBER" and len(subject) != 1:
            raise InputError(f"{name} takes one number, not {len(subject)}")
        subject = subject[0] if usage.subject == "NUMBER" else subject
    reduction = getattr(encode, name.replace("-", "_"))
    problem: encode.Encoding[Any] = reduction(subject, *[number] * bool(usage.option))
    return problem


def whole(word: str) -> int:
    """A typed whole number."""
    try:
        return int(word)
    except ValueError:
        cure = "; put spaces between numbers, and none inside one" * ("," in word)
        raise InputError(f"{excerpt(word)} is not a whole number{cure}") from None
