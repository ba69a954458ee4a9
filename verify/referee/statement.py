"""Says in words what an accepted certificate proves. Read it: it is all that is claimed."""

import json
import re
from collections.abc import Iterable

from .games import PEEKING_PROBLEMS
from .rule import TOUCHING, Grid
from .subject import Subject
from .variants import GameRule


def statement(subject: Subject) -> list[str]:
    """A line for each thing that the claim is about, and then one for each promise."""
    lines = {**describe_subject(subject), **describe_promises(subject)}
    return [f"{title:13} {text}" for title, text in lines.items()]


def describe_subject(subject: Subject) -> dict[str, str]:
    board, circuit = subject.board, subject.circuit
    lines = {
        "board": f"{describe_grid(board.grid)}, for {board.problem}",
        "inputs": list_names(name for name in circuit.inputs if name not in circuit.fresh),
        "outputs": list_names(circuit.outputs),
    }
    if circuit.fresh:
        lines["fresh inputs"] = list_names(circuit.fresh)
    if board.problem == "best-play":
        moves = (f"{action} {list_names(names)}" for action, names in board.order)
        lines["order"] = "; ".join(moves) or "none"
    bits = " ".join(f"{show_name(name)}={int(bit)}" for name, bit in subject.require.items())
    lines["requirement"] = f"{bits} (whether any inputs meet it is not claimed)" if bits else "none"
    return lines


def describe_game(game: GameRule) -> str:
    tiling = game.shape
    if game.neighbours != TOUCHING[game.shape]:
        tiling += f" with the neighbours {json.dumps(game.neighbours)}"
    return escape(" under the rule ".join([tiling, *game.variants]))


def describe_grid(grid: Grid) -> str:
    return f"{describe_game(grid.game)}, {grid.height} rows, {grid.width} columns"


def describe_promises(subject: Subject) -> dict[str, str]:
    board = subject.board
    which = "just the inputs that meet it" if board.problem == "consistency" else "all inputs"
    total = "the same number of" if board.mines is None else board.mines
    lines = {
        "faithful": f"{which} have a layout, which shows their outputs",
        "parsimonious": "no inputs have two layouts",
        "balanced": f"every layout has {total} mines",
    }
    if board.problem in PEEKING_PROBLEMS:
        lines["peeks"] = "the guards called for show their secrets; no other cell tells"
    elif board.problem == "inference":
        lines["faithful"] += " if every fresh input is 0"
        lines["undetermined"] = "if it can be met no covered cell is certain; else one is safe"
    else:
        lines["silent"] = "a covered cell, if safe, always shows one number"
    lines["self-evident"] = "with the flags erased, the clues force a mine under each"
    if board.start is not None:
        start = list(board.grid.place(board.start))
        lines["one-click"] = f"from {start}, a player finds each clue and flag"
    if board.numbers is not None:
        lines["numbers"] = f"in every layout, each safe cell shows one of {board.numbers}"
    return lines | dict.fromkeys(board.unclaimed, "NOT CLAIMED, and not proved")


def list_names(names: Iterable[str]) -> str:
    return ", ".join(map(show_name, names)) or "none"


def show_name(name: str) -> str:
    """A name from a file. Any but a plain one is quoted, so that it cannot pass for other text."""
    is_plain = re.fullmatch(r"[\w.$\[\]]+", name) and name != "none"
    return name if is_plain else escape(json.dumps(name, ensure_ascii=False))


def escape(text: str) -> str:
    """The text with line breaks and control characters spelled out, so no terminal obeys them."""
    return "".join(symbol if symbol.isprintable() else ascii(symbol)[1:-1] for symbol in text)
