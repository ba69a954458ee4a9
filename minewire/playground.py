"""What the playground's worker asks of Minewire. Requests and answers are JSON.

A request is the state of the form, with a `job`. So the same request always has the same answer,
and a worker that has been ended loses nothing.
"""

import base64
import io
import json
import tempfile
import warnings
import zipfile
from collections.abc import Callable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from minewire.core.board import Board
from minewire.core.circuit import Circuit
from minewire.core.errors import InputError, InputWarning, MinewireError
from minewire.core.progress import Progress, quiet
from minewire.core.rules.tiling import get_tiling
from minewire.draw.options import Options
from minewire.draw.page.webpage import page_text
from minewire.draw.picture import Picture
from minewire.formats.circuits.formula.writer import Formula
from minewire.formats.circuits.load import load_circuit
from minewire.formats.settings import parse_settings, show_requirement
from minewire.opening import read_position
from minewire.reduce.compiler import compile_circuit
from minewire.solve.api import solve_position
from minewire.verify.proof import verify_board

Request = Mapping[str, Any]
#: The fields of the form on which a board depends.
_FIELDS = (
    *("source", "formula", "file", "bytes", "problem", "subject", "number"),
    *("tiling", "style", "require", "values", "oneClick"),
)
#: The effort of the search for a small board. WebAssembly has one thread, and a student is waiting.
EFFORT = 0.3

#: The latest board with its circuit, by the fields that made it.
_latest: dict[str, tuple[Board, Circuit]] = {}


def answer(request_text: str, progress: Progress = quiet) -> str:
    """The answer to a request, or else its `error` with the `line` and `column` of the cause."""
    request = json.loads(request_text)
    with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
        try:
            result = _JOBS[request["job"]](request, progress)
        except MinewireError as error:
            cause = error.cause if isinstance(error, InputError) else str(error)
            place = {key: getattr(error, key, None) for key in ("line", "column")}
            result = {"error": cause, **place}
    said = (str(each.message) for each in caught if each.category is InputWarning)
    return json.dumps(result | {"warnings": list(dict.fromkeys(said))})


def _named(content: bytes, name: str) -> io.BytesIO:
    stream = io.BytesIO(content)
    stream.name = name
    return stream


def _circuit(request: Request) -> Circuit:
    if request["source"] == "file":
        if not request["file"]:
            raise InputError("choose a circuit file, or drop one on the page")
        return load_circuit(_named(base64.b64decode(request["bytes"]), request["file"]))
    if request["source"] == "formula":
        return load_circuit(_named(request["formula"].encode(), "formula"), "formula")
    from minewire.encode.typed import PROBLEMS, problem_name, read_problem, whole

    usage, typed = PROBLEMS[name := problem_name(request["problem"])], request["number"].strip()
    number = whole(typed) if usage.option and (typed or not usage.is_optional) else None
    return read_problem(name, _named(request["subject"].encode(), name), number).gates


def _board(request: Request, progress: Progress) -> tuple[Board, Circuit]:
    key = json.dumps([request[field] for field in _FIELDS])
    if key not in _latest:
        circuit, values = _circuit(request), request["values"].replace(",", " ").split()
        if request["require"] == "values" and not values:
            raise InputError("write the values to require, such as f=0")
        require: list[tuple[str, int]] | None = None if request["require"] == "all" else []
        if request["require"] == "values":
            require = parse_settings(values)
        board = compile_circuit(
            circuit,
            get_tiling(request["tiling"]),
            require,
            style=request["style"],
            one_click=request["oneClick"],
            effort=EFFORT,
            progress=progress,
        )
        _latest.clear()
        _latest[key] = board, circuit
    return _latest[key]


def _page(board: Board) -> str:
    return page_text(board, Options(), "Minewire")


def _compile(request: Request, progress: Progress) -> dict[str, Any]:
    board, circuit = _board(request, progress)
    progress("making the page", 0)
    return {
        "reading": circuit.reading() if isinstance(circuit, Formula) else None,
        "size": f"{board.width} x {board.height} cells"
        + (f", {board.mines:,} mines" if board.mines else ""),
        "required": show_requirement(board, board.require),
        "page": _page(board),
    }


def _verify(request: Request, progress: Progress) -> dict[str, Any]:
    report = verify_board(*_board(request, progress), progress=progress)
    reasons = {name: witness.reason for name, witness in report.witnesses.items()}
    return {
        "ok": report.ok,
        "promises": report.promises,
        "reasons": reasons,
        "trivial": report.trivial,
    }


def _download(request: Request, progress: Progress) -> dict[str, Any]:
    board, circuit = _board(request, progress)
    name = request["name"]
    with tempfile.TemporaryDirectory() as folder:
        board.save(Path(folder, "board.json"))
        makers: dict[str, Callable[[], bytes]] = {
            "board.json": Path(folder, "board.json").read_bytes,
            "board.svg": lambda: Picture(board, Options()).encoded("svg"),
            "board.html": lambda: _page(board).encode(),
            "certificate.zip": lambda: _certificate(board, circuit, Path(folder), progress),
        }
        return {"bytes": base64.b64encode(makers[name]()).decode()}


def _certificate(board: Board, circuit: Circuit, folder: Path, progress: Progress) -> bytes:
    """The board that is in `folder`, its circuit, its certificate and the referee, zipped."""
    from minewire.verify.certificate.api import certify_board
    from minewire.verify.certificate.referee_file import referee_source

    if certify_board(board, circuit, folder / "board.cert", progress=progress)[1] is None:
        raise InputError("the board is not proved, so it has no certificate")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.iterdir()):
            archive.write(path, path.name)
        archive.writestr("referee.py", referee_source())
        archive.writestr("README.txt", "python3 referee.py board.json board.cert.aag board.cert\n")
    return packed.getvalue()


def _solve(request: Request, progress: Progress) -> dict[str, Any]:
    from minewire.encode.typed import whole

    tiling, mines = request["positionTiling"], request["mines"].strip()
    board = read_position(
        _named(request["position"].encode(), "position"),
        tiling=get_tiling(tiling) if tiling else None,
        mines=whole(mines) if mines else None,
        **{role: request[role] for role in ("covered", "flag", "zero")},
    )
    found = solve_position(board, count=True, probabilities=True, progress=progress)
    blamed = found.conflict.clues + found.conflict.flags if found.conflict else []
    options = Options(
        probabilities=found.probabilities or None,
        safe=found.safe or [],
        mines=found.mines or [],
        highlight=blamed,
    )
    return {
        "consistent": found.consistent,
        # A count can be too large for JavaScript's numbers, and too long for Python to print.
        "count": None if found.count is None else f"{Decimal(found.count):,.12g}",
        "safe": found.safe,
        "mines": found.mines,
        "total": board.mines,
        "undecided": found.undecided,
        "picture": Picture(board, options).encoded("svg").decode(),
    }


_JOBS = {"compile": _compile, "verify": _verify, "download": _download, "solve": _solve}
