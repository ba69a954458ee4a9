"""A few pages of text and figures on A4 paper, as a PDF file or as LaTeX to edit.

Lengths are in millimetres.
"""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from minewire.core.progress import Progress
from minewire.core.signals import printable
from minewire.draw.backends.tikz import tex_escape, tikz_text
from minewire.draw.scene import Box, Scene, Text, bounds, moved, text_width

MARGIN = 15.0
_TEXT, _HEADING, _LEADING, _INDENT, _GUTTER = 3.2, 5.2, 1.45, 10.0, 8.0

_PREAMBLE = r"""%% A Minewire document. Run pdflatex on it.
\documentclass{article}
\usepackage[a4paper, %s, margin=%dmm, footskip=8mm]{geometry}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{\renewcommand\encodingdefault{OT1}}
\usepackage{multicol, tikz}
\providecommand\minewirechar[1]{[U+#1]}
\setlength\parindent{0pt}\setlength\parskip{4pt}\raggedright
\begin{document}"""


class Heading(NamedTuple):
    """A heading, which may start a page."""

    text: str
    new_page: bool = False


class Figure(NamedTuple):
    """A scene at `unit` millimetres to its unit. Its caption stays on the same page, above it."""

    scene: Scene
    unit: float
    caption: str = ""


class Numbered(NamedTuple):
    """Paragraphs that are numbered from 1."""

    items: Sequence[str]


#: A string is a paragraph.
Block = Heading | Figure | Numbered | str


def paper(landscape: bool) -> Box:
    """The whole page."""
    return Box(0, 0, 297, 210) if landscape else Box(0, 0, 210, 297)


@dataclass(frozen=True)
class Document:
    """Blocks in reading order. On a page that lies on its side, lists have two columns."""

    blocks: Sequence[Block]
    landscape: bool

    def latex(self) -> str:
        """A file that pdflatex compiles by itself."""
        lines = [_PREAMBLE % ("landscape" if self.landscape else "portrait", MARGIN)]
        for block in self.blocks:
            if isinstance(block, Heading):
                lines.append(r"\newpage" * block.new_page + rf"\section*{{{_tex(block.text)}}}")
            elif isinstance(block, Figure):
                box, points = bounds(block.scene).grown(0.1), block.unit * 72.27 / 25.4
                figure = tikz_text(block.scene, box, points, standalone=False)
                lines.append(rf"\begin{{minipage}}{{\textwidth}}{_tex(block.caption)}\par\medskip")
                lines.append(f"\\centering\n{figure}\\end{{minipage}}\\medskip")
            elif isinstance(block, Numbered):
                items = "".join(f"\\item\\relax {_tex(item)}\n" for item in block.items)
                text = f"\\begin{{enumerate}}\\itemsep0pt\n{items}\\end{{enumerate}}"
                columns = f"\\begin{{multicols}}{{2}}\n{text}\n\\end{{multicols}}"
                lines.append(columns if self.landscape else text)
            else:
                lines.append(_tex(block))
        return "\n\n".join([*lines, "\\end{document}\n"])

    def pdf(self, progress: Progress) -> bytes:
        """A PDF file, made without TeX."""
        from minewire.draw.backends.matplotlib import pages_bytes

        flow = _Flow(paper(self.landscape))
        for block in self.blocks:
            flow.add(block, 1 + self.landscape)

        def pages() -> Iterator[Scene]:
            for index, page in enumerate(flow.pages):
                progress("drawing the pages", index / len(flow.pages))
                foot = (flow.area.left + flow.area.right) / 2, flow.area.bottom + 7
                yield [*page, Text(str(index + 1), foot, _TEXT)]

        return pages_bytes(pages(), paper(self.landscape))


def _tex(text: str) -> str:
    """Running text, in lines of a length to edit."""
    words = " ".join(tex_escape(word).replace("{,}{}", ",") for word in printable(text).split())
    return textwrap.fill(words, 100, break_long_words=False, break_on_hyphens=False)


def _lines(text: str, size: float, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class _Flow:
    """Sets blocks one under the other, on as many pages as they need."""

    def __init__(self, page: Box) -> None:
        self.area = page.grown(-MARGIN)
        self.pages: list[Scene] = []
        self._turn()

    def _turn(self) -> None:
        self.pages.append([])
        self._y = self.area.top

    def _room(self, height: float) -> None:
        if self._y + height > self.area.bottom and self.pages[-1]:
            self._turn()

    def _set(self, lines: Sequence[str], size: float, x: float) -> None:
        for line in lines:
            self._room(_LEADING * size)
            self.pages[-1].append(Text(line, (x, self._y + _LEADING * size / 2), size, anchor=0))
            self._y += _LEADING * size
        self._y += 0.5 * size

    def add(self, block: Block, columns: int) -> None:
        area = self.area
        if isinstance(block, Heading):
            self._y += _HEADING * bool(self.pages[-1])
            self._room(area.height if block.new_page else 35)
            self._set(_lines(block.text, _HEADING, area.width), _HEADING, area.left)
        elif isinstance(block, Figure):
            box, caption = bounds(block.scene), _lines(block.caption, _TEXT, area.width)
            self._room(box.height * block.unit + (len(caption) * _LEADING + 0.5) * _TEXT)
            self._set(caption, _TEXT, area.left)
            x = (area.left + area.right - (box.left + box.right) * block.unit) / 2
            self.pages[-1].append(moved(block.scene, x, self._y - box.top * block.unit, block.unit))
            self._y += box.height * block.unit + _TEXT
        elif isinstance(block, Numbered):
            self._numbered(block.items, columns)
        else:
            self._set(_lines(block, _TEXT, area.width), _TEXT, area.left)

    def _numbered(self, items: Sequence[str], columns: int) -> None:
        pitch = (self.area.width + _GUTTER) / columns
        column, top, lowest = 0, self._y, self._y
        for number, item in enumerate(items, 1):
            lines = _lines(item, _TEXT, pitch - _GUTTER - _INDENT)
            height = len(lines) * _LEADING * _TEXT
            while self._y + height > self.area.bottom and (self._y > self.area.top):
                if not (column := (column + 1) % columns):
                    self._turn()
                    top = lowest = self._y
                self._y = top
            x = self.area.left + column * pitch + _INDENT
            place = x - 2, self._y + _LEADING * _TEXT / 2
            self.pages[-1].append(Text(f"{number}.", place, _TEXT, anchor=1))
            self._set(lines, _TEXT, x)
            lowest = max(lowest, self._y)
        self._y = lowest
