"""A board as one HTML page. The files in `assets/` are the page; this supplies their data."""

import base64
import hashlib
import json
import zlib
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minewire.core.board import Board
from minewire.core.errors import InputError
from minewire.core.logic import AND, FREE, XOR
from minewire.core.problems import CONSISTENCY
from minewire.core.rules.cells import COVERED, FLAG, LARGEST_USUAL, NUMBERLESS, NUMBERS, SYMBOLS
from minewire.core.rules.shapes import PARITIES
from minewire.core.rules.tiling import Tiling
from minewire.core.rules.words import rule_sentences
from minewire.core.signals import printable
from minewire.draw.figures import looks
from minewire.draw.figures.board import board_grid
from minewire.draw.figures.grid import lean, outline, period
from minewire.draw.figures.labels import is_a_clause
from minewire.draw.figures.legend import neighbourhood
from minewire.draw.figures.looks import Look, plain
from minewire.draw.figures.signals import Signals, find_signals
from minewire.draw.figures.values import BAND, find_owners, valued, wire_signs
from minewire.draw.options import Options
from minewire.draw.page.about import about, formula_words, question_data
from minewire.draw.page.boxes import box_data, place_data, result_cells, wire_names
from minewire.draw.page.peeks import find_peeks
from minewire.draw.page.pins import pin_data
from minewire.draw.page.steps import step_data
from minewire.draw.scene import Shape, Text, flatten
from minewire.play.replay import REACH, play
from minewire.puzzles.grading import is_game

MAX_CELLS = 20_000_000

#: The scripts by folder, each after those that it needs on loading. The first know no document,
#: so the page's worker runs them too.
_SHARED_SCRIPTS = {
    "board": ("board", "words", "deduce"),
    "odds": ("solver", "evidence", "strategy"),
    "thinking": ("hints", "steps", "advice", "answers", "worker"),
}
_SCRIPTS = {
    "canvas": ("camera", "sprites", "view", "tags", "boxes", "overlay"),
    "modes": ("history", "mode", "compute", "mark", "play", "endgame", "watch"),
    "controls": ("elements", "pointers", "keys", "pins", "places", "legend", "memory", "buttons"),
    ".": ("main",),
}
_STYLES = ("panel", "stage", "screens")
_PEEK = "#63d6cb"
_OPERATIONS = {FREE: 0, AND: 1, XOR: 2}


def page_text(board: Board, options: Options, title: str) -> str:
    """The page, with its style, scripts and data inside."""
    options.allow("a page", "layout", "inputs", "region", "signals", "values", "outlines", "pins")
    options.check(board)
    if board.cells.size > MAX_CELLS:
        raise InputError(f"the board has {board.cells.size:,} cells; a page holds {MAX_CELLS:,}")
    folder = files("minewire.draw.page") / "assets"
    height, width = board.shape
    mines = "" if board.mines is None else f", {board.mines:,} mines"
    # With no "<" in the data, no name can end the script element or open a comment in it.
    data = json.dumps(_data(board, options), separators=(",", ":")).replace("<", "\\u003c")
    shared, script = (
        "\n".join(
            (folder / part / f"{name}.js").read_text("utf-8")
            for part, names in scripts.items()
            for name in names
        )
        for scripts in (_SHARED_SCRIPTS, _SCRIPTS)
    )
    return Template((folder / "index.html").read_text("utf-8")).substitute(
        title=escape(printable(title)),
        about=escape(about(board, options.pins or board.problem != CONSISTENCY)),
        summary=f"{height:,} rows of {width:,} {board.tiling.name} cells{mines}",
        style="\n".join((folder / "styles" / f"{name}.css").read_text("utf-8") for name in _STYLES),
        rule=escape(" ".join(rule_sentences(board.tiling))),
        formula=escape(formula_words(board, options.pins)),
        shared=shared,
        script=script,
        data=data,
        key=hashlib.sha256((shared + script + data + printable(title)).encode()).hexdigest()[:20],
    )


def _modes(board: Board, options: Options, signals: Signals) -> list[str]:
    """Without its pins a board is a puzzle, and Compute would lay its mines."""
    game = (
        ["play", "watch"]
        if board.start is not None
        else ["play"] * bool(question_data(signals.structure))
    )
    is_told = options.pins or options.inputs is not None or options.layout is not None
    return [*game, *["compute"] * bool(is_told and (board.inputs or board.outputs)), "mark"]


def _first_mode(board: Board, options: Options, signals: Signals) -> str:
    """Compute would repair a faulty layout, and would give a game away."""
    modes = _modes(board, options, signals)
    if options.layout is not None:
        fits = not board.misfits(options.layout.mask(board.shape)).any()
        return (
            "compute" if fits and "compute" in modes and not signals.structure.choices else "mark"
        )
    return "compute" if options.inputs is not None and "compute" in modes else modes[0]


def _packed(array: NDArray[Any], kind: str) -> str:
    return base64.b64encode(zlib.compress(array.astype(kind).tobytes())).decode()


def _data(board: Board, options: Options) -> dict[str, Any]:
    signals, layout = find_signals(board), options.layout
    height, width = board.shape
    gates = [(_OPERATIONS[op], a, b) for op, a, b in signals.structure.logic.gates]
    starts = [] if board.start is None else [board.start]
    rounds = play(board.tiling, board.cells, starts) if starts else np.zeros(0)
    owners = find_owners(board)
    return {
        **_geometry(board.tiling, signals.fills),
        "gadgets": box_data(board.tiling, board.gadgets),
        "labels": box_data(board.tiling, board.labels),
        "results": result_cells(board),
        "clauses": [is_a_clause(board, label) for label in board.labels],
        "places": place_data(board),
        **pin_data(board, signals, options.input_bits(board) or {}),
        "codes": (NUMBERLESS, COVERED, FLAG),
        "bans": _ban_data(board),
        "hasDarkCells": board.tiling.has_dark_cells,
        "allowed": [sorted(scores) for scores in board.rule.allowed],
        "isCounting": board.rule.is_counting,
        "reach": REACH,
        "mines": board.mines,
        "height": height,
        "width": width,
        "box": board_grid(board, Options()).box,
        "region": None if options.region is None else board_grid(board, options).box,
        "cells": _packed(board.cells, "u1"),
        "signals": _packed(signals.literals, "<i4"),
        "signs": _packed(wire_signs(board, signals), "i1"),
        "gates": _packed(np.array(gates), "<i4"),
        "colours": _packed(signals.colours, "u1"),
        "owners": _packed(owners, "<i4"),
        "rounds": _packed(rounds, "<i4"),
        "marks": _packed(layout.mask(board.shape), "u1") if layout is not None else None,
        "names": {node: (printable(name), sign) for node, (name, sign) in signals.names.items()},
        "wires": wire_names(board, signals, owners),
        "watched": _packed(np.flatnonzero(board.rule.speaking(board.cells)), "<i4"),
        "start": None if board.start is None else board.start[0] * width + board.start[1],
        "question": (question := question_data(signals.structure)),
        "peeks": list(find_peeks(signals.structure).items()) if question else [],
        "conditions": signals.structure.conditions,
        "modes": (modes := _modes(board, options, signals)),
        "firstMode": _first_mode(board, options, signals),
        "steps": step_data(board) if modes == ["mark"] or is_game(board) else None,
        "switches": {
            "tint": options.signals,
            "values": options.values,
            "outlines": options.outlines,
            "labels": options.pins,
            "flagging": False,
        },
    }


def _ban_data(board: Board) -> list[dict[str, Any]]:
    """Each forbidden pattern's steps by parity, and the cells from which it might be seen."""
    flags, covered = board.cells == FLAG, board.cells == COVERED
    return [
        {
            "steps": pattern.stencil.by_parity,
            "cells": np.flatnonzero(pattern.possible_at(flags, covered)).tolist(),
        }
        for pattern in board.rule.forbidden
    ]


def _geometry(tiling: Tiling, fills: tuple[str, ...]) -> dict[str, Any]:
    """The tiling's cells, and every look on each of their shapes."""
    forms = [(outline(tiling, *p), tiling.has_dark_cells and sum(p) == 1) for p in PARITIES]
    shapes, numbers = (
        list(dict.fromkeys(forms)),
        NUMBERS[: 1 + max(LARGEST_USUAL, tiling.largest_clue)],
    )
    groups = {
        "plain": [plain(code) for code in range(len(SYMBOLS))],
        "met": [plain(code).on(looks.SAFE) for code in numbers],
        "broken": [plain(code)._replace(text=str(code)).on(looks.ALARM) for code in numbers],
        "band": [plain(code)._replace(fill=BAND) for code in numbers],
        "valued": [valued(look, bit) for bit in (0, 1) for look in (plain(COVERED), looks.MINE)],
        "unknown": [plain(COVERED)._replace(text="?")],
        "peek": [Look(_PEEK, raised=True, text="P")],
        "peeked": [Look(_PEEK, text=str(code)) for code in numbers],
        "hidden": [Look(looks.HIDDEN, raised=True)],
        "bare": [plain(FLAG).on(looks.ALARM)],
        "banned": [
            look.on(looks.ALARM) for look in (plain(COVERED), looks.MINE, plain(NUMBERLESS))
        ],
        "exploded": [looks.MINE._replace(fill=looks.ALARM)],
    }
    for name, look in (
        ("covered", plain(COVERED)),
        ("mine", looks.MINE),
        ("cleared", plain(COVERED)._replace(mark="tick")),
        ("flagged", looks.MINE._replace(mark="flag")),
    ):
        groups[name] = [look, *(look._replace(fill=fill) for fill in fills)]
    firsts = np.cumsum([0, *map(len, groups.values())]).tolist()
    return {
        "period": period(tiling),
        "lean": lean(tiling),
        "outlines": [corners for corners, _ in shapes],
        "rule": [(shape.points, shape.fill) for shape in neighbourhood(tiling)],
        "forms": [
            {
                "centre": tiling.centre(*parity),
                "steps": tiling.offsets(*parity),
                "sight": tiling.rule.sight.steps(parity),
                "watchers": [step for step, _ in tiling.rule.sight.reversed.steps(parity)],
                "shape": shapes.index(forms[PARITIES.index(parity)]),
            }
            for parity in PARITIES
        ],
        "lookIndex": dict(zip(groups, firsts, strict=False)),
        "looks": [
            {
                "tone": looks.channels(look.tone),
                "faces": [_parts(s, look.shaded() if is_dark else look) for s, is_dark in shapes],
            }
            for group in groups.values()
            for look in group
        ],
    }


def _parts(shape: tuple[tuple[float, float], ...], look: Look) -> list[dict[str, Any]]:
    parts: list[dict[str, Any]] = []
    for leaves, _, scale in flatten(looks.face(shape, look)):
        for leaf in leaves:
            if isinstance(leaf, Shape):
                points = (np.array(leaf.points) * scale).round(3).tolist()
                parts.append(
                    {**vars(leaf), "points": points, "width": round(leaf.width * scale, 3)}
                )
            elif isinstance(leaf, Text):
                size, baseline = round(leaf.size, 3), round(leaf.baseline, 3)
                parts.append(
                    {"text": leaf.text, "fill": leaf.colour, "size": size, "baseline": baseline}
                )
    return parts
