"""A scene as TikZ, in one file that compiles alone and can also be `\\input` into a paper."""

import unicodedata
from collections.abc import Iterator, Sequence

from minewire.core.rules.shapes import Point
from minewire.draw.scene import PRIME, Box, Item, Leaf, Shape, Text, decimal, flatten

_ALONE = r"""% A Minewire figure. Run pdflatex on it, or \input it where tikz is loaded.
% To resize it, say \def\minewireunit{3mm} first: that is the width of a square cell.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\minewirefinish{\leavevmode\box\minewirefigure\endgroup}%
\else
  \documentclass{article}
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{\renewcommand\encodingdefault{OT1}}
  \usepackage{tikz}
  \def\minewirefinish{%
    \ifdefined\pdfpagewidth\else\let\pdfpagewidth\pagewidth\let\pdfpageheight\pageheight\fi
    \global\pdfpagewidth\wd\minewirefigure \global\pdfpageheight\ht\minewirefigure
    \global\hoffset-1in \global\voffset-1in
    \shipout\box\minewirefigure\endgroup\end{document}}
  \begin{document}
\fi
"""
_IN_TEXT = "\\def\\minewirefinish{\\leavevmode\\box\\minewirefigure\\endgroup}%\n"
_OPENING = r"""\ifdefined\minewirefigure\else
  \csname newbox\endcsname\minewirefigure \csname newbox\endcsname\minewirestamp
  \csname newdimen\endcsname\minewirelength
\fi
\begingroup
\providecommand\minewirechar[1]{[U+#1]}%
"""
_MACROS = r"""\minewirelength=\minewireunit\relax
\tikzset{minewire/.style={x=\minewirelength, y=-\minewirelength, line join=round, line cap=round,
  every node/.style={inner sep=0pt, font=\fontsize{10}{12}\selectfont}}}%
% \stamp{drawing}{x,y;x,y;...} typesets the drawing once, and puts a copy at every place.
\def\places#1,#2;{\ifx\relax#1\else
  \rlap{\kern#1\minewirelength\lower#2\minewirelength\copy\minewirestamp}\expandafter\places\fi}%
\def\stamp#1#2{\pgftext[left, base]{%
  \setbox\minewirestamp\hbox{\tikz[minewire, overlay]{#1}}\places#2\relax,;}}%
\setbox\minewirefigure\hbox{\begin{tikzpicture}[minewire]"""

_FONTS = {"sans": r"\sffamily", "bold": r"\sffamily\bfseries", "italic": r"\rmfamily\itshape"}
_ANCHORS = {0.0: "base west", 0.5: "base", 1.0: "base east"}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
                    "`'^~=u.\"rHvc", strict=True))  # fmt: skip
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_LETTERS = {
    **{sign: "\\" + sign for sign in "#$%&_{} "},
    # The typewriter font has these at their ASCII places in every font encoding.
    **{sign: rf"{{\upshape\ttfamily\char{ord(sign)}}}" for sign in '"\\^~'},
    **{sign: f"{{{sign}}}{{}}" for sign in "-,!?:;"},
    **{
        unicodedata.lookup(
            f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name.replace('mbd', 'md')}"
        ): f"$\\{name}$"
        for name in _GREEK.split()
    },
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "ß": r"\ss{}",
    PRIME: "$'$",
    "\N{HORIZONTAL ELLIPSIS}": r"\dots{}",
    "\N{LOGICAL AND}": r"$\wedge$",
    "\N{LOGICAL OR}": r"$\vee$",
    "\N{CIRCLED PLUS}": r"$\oplus$",
    "\N{NOT SIGN}": r"$\neg$",
}


def tex_escape(text: str) -> str:
    r"""`text` as LaTeX that prints it. A letter that pdflatex lacks prints as its code point.

    >>> print(tex_escape("a_1&é中"))
    a\_1\&\'{e}\minewirechar{4E2D}
    """
    return "".join(map(_letter, unicodedata.normalize("NFC", text)))


def _letter(letter: str) -> str:
    if letter in _LETTERS or letter.isascii():
        return _LETTERS.get(letter, letter)
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    return rf"\minewirechar{{{ord(letter):04X}}}"


def tikz_text(scene: Sequence[Item], box: Box, unit: float, standalone: bool = True) -> str:
    """The file that shows `box`, at `unit` points to the unit. A scene with an image has none.

    Unless `standalone`, it is only fit to be pasted into a document.
    """
    colours: set[str] = set()
    body = []
    for leaves, places, scale in flatten(scene):
        offsets = places.tolist()
        shift = offsets[0] if len(offsets) == 1 else (0.0, 0.0)
        commands = [command for leaf in leaves for command in _draw(leaf, shift, scale, colours)]
        if len(offsets) == 1:
            body += commands
            continue
        pairs = [f"{decimal(x)},{decimal(y)};" for x, y in offsets]
        body += [r"\stamp{", *(f"  {command}" for command in commands), "}{%"]
        body += ["".join(pairs[i : i + 8]) + "%" for i in range(0, len(pairs), 8)]
        body.append("}")
    return "\n".join(
        [
            (_ALONE if standalone else _IN_TEXT)
            + _OPENING
            + rf"\providecommand\minewireunit{{{decimal(unit)}pt}}%",
            *(rf"\definecolor{{mw{c[1:]}}}{{HTML}}{{{c[1:].upper()}}}%" for c in sorted(colours)),
            _MACROS,
            rf"\useasboundingbox {_point(box[:2])} rectangle {_point(box[2:])};",
            *body,
            r"\end{tikzpicture}}%",
            "\\minewirefinish\n",
        ]
    )


def _point(point: Point) -> str:
    return f"({decimal(point[0])},{decimal(point[1])})"


def _draw(leaf: Leaf, shift: Point, scale: float, colours: set[str]) -> Iterator[str]:
    def at(x: float, y: float) -> str:
        return _point((shift[0] + scale * x, shift[1] + scale * y))

    def named(colour: str) -> str:
        colours.add(colour)
        return f"mw{colour[1:]}"

    if isinstance(leaf, Shape):
        options = [f"fill={named(leaf.fill)}"] if leaf.fill else []
        if leaf.stroke:
            width = decimal(leaf.width * scale)
            options.append(rf"draw={named(leaf.stroke)}, line width={width}\minewirelength")
        path = " -- ".join([*(at(*point) for point in leaf.points), *["cycle"] * leaf.closed])
        yield rf"\path[{', '.join(options)}] {path};"
    elif isinstance(leaf, Text):
        yield (
            rf"\node[anchor={_ANCHORS[leaf.anchor]}, text={named(leaf.colour)},"
            rf" scale={decimal(leaf.size * scale)}*\minewirelength/10]"
            rf" at {at(leaf.at[0], leaf.baseline)} {{{_FONTS[leaf.font]} {tex_escape(leaf.text)}}};"
        )
    else:
        raise TypeError("TikZ cannot hold an image")
