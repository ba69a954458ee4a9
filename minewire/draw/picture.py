"""A request for a picture, made into a scene and sent to a file, to axes or to a notebook."""

import base64
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from minewire.core.board import Board
from minewire.core.circuit import Circuit
from minewire.core.display import Displayable
from minewire.core.errors import InputError
from minewire.core.files import StrPath, check_writable, write_atomic
from minewire.core.progress import Progress, quiet
from minewire.core.signals import expand_settings
from minewire.draw.backends.output import (
    MAX_PIXELS,
    check_size,
    encode,
    fitting_cell_size,
    framed,
    picture_format,
)
from minewire.draw.figures.board import BoardFigure, board_grid
from minewire.draw.figures.diagram import diagram_scene
from minewire.draw.figures.gadget import Drawable, any_scene, keyed, sheet_scene, state_count
from minewire.draw.figures.shown import gate_values
from minewire.draw.figures.tiles import tiles_scene
from minewire.draw.motion.film import Film, Motion, gif_cell_size
from minewire.draw.motion.frames import board_frames
from minewire.draw.options import Options
from minewire.draw.scene import Scene, Text, attached, bounds
from minewire.formats.circuits.load import as_circuit
from minewire.formats.positions.arrays import as_board
from minewire.gadgets.tiles.tile import TileSet

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Subject = Board | Circuit | TileSet | Drawable | Sequence[Drawable]

#: The most cells that are drawn in full. Beyond, a picture is an overview; TikZ has none.
_FULL_CELLS = {"png": 400_000, "svg": 150_000, "pdf": 150_000, "axes": 50_000, "tex": 25_000}
_LEGIBLE_PIXELS = 7
_NOTEBOOK_WIDTH = 900
#: The diagram of a circuit with more nodes could not be read at that width.
_NOTEBOOK_GATES = 300


@dataclass(frozen=True)
class Picture:
    """What to draw, what to show on it, and how to head and size it."""

    subject: Subject
    options: Options
    title: str | None = None
    cell_size: float | None = None
    motion: Motion = field(default_factory=Motion)

    def save(
        self, path: StrPath, format: str | None = None, progress: Progress = quiet
    ) -> list[str]:
        """Write the picture, in `format` or else in that of the file's name. Returns the files."""
        format = picture_format(path, format)
        self.motion.check(format)
        if self.options.worksheet:
            self._save_worksheet(path, format, progress)
        elif self.motion.frames:
            return self.film(format).save_frames(path, format, progress)
        elif format == "gif":
            write_atomic(path, self.film(format).gif(self.motion.delay, progress))
        elif format != "html":
            write_atomic(path, self.encoded(format))
        elif isinstance(self.subject, Board):
            from minewire.draw.page.webpage import page_text

            write_atomic(path, page_text(self.subject, self.options, self.title or Path(path).stem))
        else:
            raise InputError("only a board has a page; choose png, svg, pdf, tex or gif")
        return [os.fspath(path)]

    def _save_worksheet(self, path: StrPath, format: str, progress: Progress) -> None:
        from minewire.draw.worksheet.sheet import worksheet_documents

        if not isinstance(self.subject, Board) or self.motion.frames:
            raise InputError("a worksheet is made of a board, and has no frames")
        files = [(path, format)]
        if (key := self.options.key) is not None:
            files.append((key, picture_format(key)))
        if any(ending not in ("pdf", "tex") for _, ending in files):
            raise InputError("a worksheet is a pdf or tex file")
        check_writable(path, key)
        documents = worksheet_documents(
            self.subject, self.options, self.title, self.cell_size, progress
        )
        for (name, ending), document in zip(files, documents, strict=True):
            write_atomic(name, document.pdf(progress) if ending == "pdf" else document.latex())

    def encoded(self, format: str) -> bytes:
        """The contents of a file in `format`."""
        scene, cell_size = self.scene(format)
        return encode(scene, format, cell_size)

    def show(self, ax: "Axes | None") -> "Axes":
        """Draw on `ax`, or else on a new pyplot figure."""
        from minewire.draw.backends.matplotlib import draw_on

        self.motion.check("axes")
        if self.options.worksheet:
            raise InputError("a worksheet is a pdf or tex file")
        scene, _ = self.scene("axes")
        box = framed(scene)
        if ax is None:
            from matplotlib import pyplot

            inches = min(0.3, 10 / max(box.width, box.height))
            figure = pyplot.figure(figsize=(box.width * inches, box.height * inches))
            ax = figure.add_axes((0, 0, 1, 1))
        draw_on(ax, scene, box)
        return ax

    def scene(self, format: str) -> tuple[Scene, float | None]:
        """The scene as `format` can hold it, and the cell size that it is made for."""
        if isinstance(self.subject, Board):
            figure, cell_size = _board_figure(self.subject, self.options, format, self.cell_size)
            return self._titled(figure.scene(figure.shown)), cell_size
        if isinstance(self.subject, TileSet):
            return self._titled(tiles_scene(self.subject)), self.cell_size
        if isinstance(self.subject, Circuit):
            return self._titled(_circuit_scene(self.subject, self.options)), self.cell_size
        return self._titled(_gadgets_scene(self.subject, self.options)), self.cell_size

    def film(self, format: str) -> Film:
        """The frames as `format` can hold them."""
        subject, options, cell_size = self.subject, self.options, self.cell_size
        if isinstance(subject, Board):
            if format == "gif" and cell_size is None:
                cell_size = gif_cell_size(board_grid(subject, options).box)
            still = "png" if format == "gif" else format
            figure, cell_size = _board_figure(subject, options, still, cell_size)
            frames = board_frames(figure, self.motion.most_steps)
        elif isinstance(subject, Circuit):
            raise InputError("a circuit's diagram has no frames; draw it beside its board")
        elif isinstance(subject, TileSet):
            raise InputError("a sheet of tiles has no frames")
        else:
            _gadgets_scene(subject, options)
            if self.motion.steps is not None:
                raise InputError("the option steps does not apply to a gadget")
            count = max(
                state_count(g) for g in ([subject] if isinstance(subject, Drawable) else subject)
            )
            frames = [partial(_gadgets_scene, subject, options, step) for step in range(count)]

        def titled(index: int) -> Scene:
            return self._titled(frames[index]())

        scenes = [partial(titled, index) for index in range(len(frames))]
        return Film(scenes, cell_size, cycle=not isinstance(subject, Board))

    def _titled(self, scene: Scene) -> Scene:
        if not self.title:
            return scene
        size = max(0.9, bounds(scene).width / 60)
        return attached(scene, [Text(self.title, size=size)], (0, -1), size / 2)


def _board_figure(
    board: Board, options: Options, format: str, cell_size: float | None
) -> tuple[BoardFigure, float]:
    if options.states:
        raise InputError("the option states does not apply to a board")
    grid = board_grid(board, options)
    box, cells = grid.box, grid.looks.size
    cell_size = fitting_cell_size(box) if cell_size is None else cell_size
    check_size(box, format, cell_size)
    if format == "tex" and cells > _FULL_CELLS[format]:
        cause = f"{cells:,} cells are more than the {_FULL_CELLS[format]:,} that TeX can hold"
        raise InputError(f"{cause}; choose a region, or PDF")
    in_full = cells <= _FULL_CELLS[format] and (format != "png" or cell_size >= _LEGIBLE_PIXELS)
    resolution = min(cell_size, (MAX_PIXELS / (box.width * box.height)) ** 0.5)
    return BoardFigure(board, options, None if in_full else resolution), cell_size


def _circuit_scene(circuit: Circuit, options: Options) -> Scene:
    options.allow("a circuit", "inputs", "signals")
    if options.inputs is None:
        return diagram_scene(circuit)
    bits = expand_settings(options.inputs, circuit.inputs, "input", circuit.msb_first)
    return diagram_scene(circuit, gate_values(circuit, bits, {}))


def _gadgets_scene(
    subject: Drawable | Sequence[Drawable], options: Options, step: int | None = None
) -> Scene:
    shown = {"states": options.states, "signals": options.signals, "table": options.table}
    if isinstance(subject, Drawable):
        options.allow("a gadget", *shown)
        return keyed(any_scene(subject, step, **shown), [subject])
    if isinstance(subject, Sequence) and {isinstance(item, Drawable) for item in subject} == {True}:
        options.allow("gadgets", *shown)
        return sheet_scene(subject, **shown, step=step)
    raise InputError(f"only boards, gadgets and circuits can be drawn, not {subject!r:.40}")


def as_subject(thing: Any) -> Subject:
    """What there is to draw: a board or gadgets as they are, an array's board, or a circuit."""
    if isinstance(thing, np.ndarray):
        return as_board(thing)
    if isinstance(thing, Board | TileSet | Drawable | Sequence):
        return thing
    return as_circuit(thing)


def notebook_bundle(shown: Displayable) -> dict[str, str]:
    """What Jupyter shows: SVG, or for a large board a PNG overview, or for a large circuit text."""
    try:
        subject = as_subject(shown)
    except InputError as error:  # A graph may have been edited into no circuit.
        return {"text/plain": f"{shown}: {error}"}
    if isinstance(subject, Circuit) and len(subject.nodes) > _NOTEBOOK_GATES:
        ports = f"{len(subject.inputs):,} inputs and {len(subject.outputs):,} outputs"
        return {"text/plain": f"{shown}, a circuit with {ports}"}
    options = Options(signals=not isinstance(subject, Board))
    if isinstance(subject, Board) and subject.cells.size > _FULL_CELLS["tex"]:
        box = board_grid(subject, options).box
        size = 1.5 * _NOTEBOOK_WIDTH / max(box.width, box.height)
        overview = Picture(subject, options, cell_size=size).encoded("png")
        return {"image/png": base64.b64encode(overview).decode(), "text/plain": repr(shown)}
    scene, _ = Picture(subject, options).scene("svg")
    size = min(24, _NOTEBOOK_WIDTH / bounds(scene).width)
    return {"image/svg+xml": encode(scene, "svg", size).decode(), "text/plain": repr(shown)}
