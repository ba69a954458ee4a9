"""Random games, written down in the ways that people and programs write positions."""

import csv
import io
import json
import string

import numpy as np

from minewire import Board
from minewire.core.rules.cells import COVERED, FLAG
from minewire.core.rules.tiling import BOARD_TILINGS


def game(rng, tiling, height, width):
    """A game in play with a zero, a flag and a covered cell. Zeros have opened their neighbours."""
    tiling = BOARD_TILINGS[tiling]
    while True:
        mines = np.array([[rng.random() < 0.17 for _ in range(width)] for _ in range(height)])
        numbers = tiling.neighbour_sums(mines.view(np.uint8))
        cells = np.full(mines.shape, COVERED, np.uint8)
        pending = [(rng.randrange(height), rng.randrange(width)) for _ in range(4)]
        while pending:
            if not mines[cell := pending.pop()] and cells[cell] == COVERED:
                cells[cell] = numbers[cell]
                pending += tiling.neighbours(cell, mines.shape) if numbers[cell] == 0 else ()
        cells[mines & np.array([[rng.random() < 0.3 for _ in row] for row in mines])] = FLAG
        if {0, 1, COVERED, FLAG} <= set(cells.flat):
            return Board(tiling, cells, int(mines.sum()))


def position(rng, tiling):
    """A game or a puzzle of any size, often with covered edges, rows and columns."""
    tiling, shape = BOARD_TILINGS[tiling], (rng.randint(3, 12), rng.randint(3, 12))
    while True:
        density = rng.choice([0.08, 0.17, 0.3])
        mines = np.array([rng.random() < density for _ in np.ndindex(shape)]).reshape(shape)
        numbers = tiling.neighbour_sums(mines.view(np.uint8))
        cells = np.full(shape, COVERED, np.uint8)
        is_puzzle = rng.random() < 0.4
        pending = rng.sample(list(np.ndindex(shape)), mines.size // 2 if is_puzzle else 4)
        while pending:
            if not mines[cell := pending.pop()] and cells[cell] == COVERED:
                cells[cell] = numbers[cell]
                pending += tiling.neighbours(cell, shape) if numbers[cell] == 0 else ()
        if rng.random() < 0.5:
            cells[mines & (np.arange(mines.size).reshape(shape) % 3 == 0)] = FLAG
        for view in (cells, cells.T):
            for line in (0, -1, rng.randrange(len(view))):
                if is_puzzle and rng.random() < 0.3:
                    view[line] = COVERED
        if COVERED in cells and len(set(cells.flat) - {0, COVERED, FLAG}) > 1:
            return Board(tiling, cells, int(mines.sum()))


def cells(board, covered="?", flag="*", zero=None, clue=str):
    names = {COVERED: covered, FLAG: flag} | ({} if zero is None else {0: zero})
    return [[names[c] if c in names else clue(c) for c in row] for row in board.cells.tolist()]


def lines(rows, between="", start="", end=""):
    return "".join(f"{start}{between.join(row)}{end}\n" for row in rows)


def aligned(rows, between=" "):
    width = max(len(cell) for row in rows for cell in row)
    return lines([[cell.rjust(width) for cell in row] for row in rows], between)


def count(size, start=0):
    return [str(start + i) for i in range(size)]


def labelled(rows, top, side, corner=""):
    body = [[side[i], *row] for i, row in enumerate(rows)] if side else rows
    return [[corner] * bool(side) + list(top[: len(rows[0])]), *body] if top else body


def keycap(number):
    return "🔟" if number == 10 else f"{number}\ufe0f\u20e3"


def markdown(rows, rule="---", edge="|"):
    return lines([rows[0], [rule] * len(rows[0]), *rows[1:]], " | ", f"{edge} ", f" {edge}")


def boxed(board, **symbols):
    rows = cells(board, **symbols)
    rule = "   +" + "---+" * len(rows[0]) + "\n"
    body = "".join(f"{i:2} | {' | '.join(row)} |\n{rule}" for i, row in enumerate(rows, 1))
    return f"     {'   '.join(ABC[: len(rows[0])])}\n{rule}{body}"


def framed(board):
    rows, width = cells(board, "■", "⚑", "·"), board.shape[1]
    body = "".join(f"{ABC[i]} │ {' '.join(row)} │\n" for i, row in enumerate(rows))
    rule = "─" * (2 * width + 1)
    return f"    {' '.join(ONE[c][-1] for c in range(width))}\n  ╭{rule}╮\n{body}  ╰{rule}╯\n"


def gutter(board):
    rows, width = cells(board, "-", "F"), board.shape[1]
    head = "  |" + "".join(f"{c:3}" for c in range(width)) + "\n--+" + "-" * 3 * width + "\n"
    return head + "".join(f"{i:2}|  {'  '.join(row)}\n" for i, row in enumerate(rows))


def around(board):
    rows = [[ONE[i], *row, ONE[i]] for i, row in enumerate(cells(board))]
    edge = ["", *ABC.lower()[: board.shape[1]], ""]
    return aligned([edge, *rows, edge])


def chess(board):
    height, width = board.shape
    rows = labelled(cells(board), None, ONE[:height][::-1])
    return aligned([*rows, ["", *ABC.lower()[:width]]])


def numbers(board, covered=-1, flag=-2):
    return np.array(cells(board, covered, flag, clue=int))


def printed(array, show=repr):
    with np.printoptions(threshold=10**6, linewidth=40):
        return show(array)


ABC, ZERO, ONE = string.ascii_uppercase, count(40), count(40, 1)
REGIONAL = [chr(0x1F1E6 + i) for i in range(26)]
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
UNITS = [label[-1] for label in ZERO]

STYLES = {
    "packed": lambda b: lines(cells(b)),
    "spaced": lambda b: lines(cells(b, "#", "F", "."), " "),
    "slashes": lambda b: lines(cells(b, "?", "*", "/")),
    "total first": lambda b: f"{b.mines}\n" + lines(cells(b, "x", "!"), " "),
    "sentence": lambda b: f"Where do I click now?\n\n{lines(cells(b))}\n{b.mines} mines\nThanks!\n",
    "numbered": lambda b: aligned(labelled(cells(b, "."), ZERO, ZERO)),
    "numbered, not padded": lambda b: lines(labelled(cells(b), ONE, ONE, " "), " "),
    "lettered columns": lambda b: aligned(labelled(cells(b, "#", "F"), ABC, ONE)),
    "lettered rows": lambda b: aligned(labelled(cells(b, "-", "F"), ONE, ABC)),
    "columns only": lambda b: aligned(labelled(cells(b), ZERO, None)),
    "rows only": lambda b: aligned(labelled(cells(b), None, ONE)),
    "corner word": lambda b: aligned(labelled(cells(b), ZERO, ZERO, "y\\x")),
    "corner zero": lambda b: aligned(labelled(cells(b), ONE, ONE, "0")),
    "colons": lambda b: lines(labelled(cells(b), None, [f"{i:2}: " for i in range(40)])),
    "row words": lambda b: lines(labelled(cells(b), None, [f"Row {i}:" for i in ONE]), " "),
    "packed with labels": lambda b: lines(labelled(cells(b), UNITS, [f"{c} " for c in ABC], "  ")),
    "all round": around,
    "chess": chess,
    "boxed": lambda b: boxed(b, flag="F", zero=" "),
    "framed": framed,
    "gutter": gutter,
    "markdown": lambda b: markdown(labelled(cells(b, flag="\\*"), ABC, [f"**{i}**" for i in ONE])),
    "markdown, no heading": lambda b: markdown([[""] * b.shape[1], *cells(b)]),
    "reddit table": lambda b: markdown(labelled(cells(b), ABC, None), ":-:", ""),
    "pandas csv": lambda b: lines(labelled(cells(b, "-1", "-2"), ZERO, ZERO), ","),
    "spreadsheet": lambda b: lines(labelled(cells(b, "", "F"), ABC, ONE), "\t"),
    "quoted csv": lambda b: lines(cells(b), '";"', '"', '"'),
    "csv with margins": lambda b: lines([[""] * b.shape[1], *cells(b)], ",", ",", ",,"),
    "r": lambda b: aligned(
        labelled(cells(b, "NA", "-1"), [f"[,{i}]" for i in ONE], [f"[{i},]" for i in ONE])
    ),
    "keycaps": lambda b: lines(cells(b, "⬜", "🚩", clue=keycap)),
    "coloured squares": lambda b: lines(cells(b, "🟩", "⛳", "◻️", keycap), "\u200b"),
    "joined emoji": lambda b: lines(cells(b, "👩🏽‍🌾", "🏴‍☠️", clue=keycap), " "),
    "emoji labels": lambda b: lines(
        labelled(cells(b, "🟦", "🚩", clue=keycap), REGIONAL, REGIONAL, "⬛")
    ),
    "circled": lambda b: lines(cells(b, "\uff1f", "\uff0a", "⓪", lambda n: chr(0x2775 + n))),
    "shortcodes": lambda b: lines(
        cells(b, ":blue_square:", ":triangular_flag_on_post:", clue=lambda n: f":{WORDS[n]}:")
    ),
    "server emoji": lambda b: lines(
        cells(b, "<:tile:11>", "<a:ms_flag:12>", clue=lambda n: f"<:ms_{n}:1{n}>")
    ),
    "discord": lambda b: lines(
        cells(b, "❓", ":bomb:", clue=lambda n: f":{WORDS[n]}:"), "|| ||", "||", "||"
    ),
    "reddit": lambda b: lines(cells(b, flag="B"), "!< >!", ">!", "!<  \n"),
    "code block": lambda b: f"my board:\n```text\n{lines(cells(b), ' ')}```\n",
    "quoted": lambda b: lines(cells(b, flag="\\*"), " ", "> "),
    "backticks": lambda b: lines(cells(b), "", "`", "`<br>"),
    "boxes": lambda b: lines(cells(b, " ", "F"), "][", "[", "]"),
    "boxes where covered": lambda b: lines(cells(b, "[ ]", "[F]", clue=lambda n: f" {n} ")),
    "wide cells": lambda b: aligned(cells(b, "##", "FF")),
    "words": lambda b: lines(cells(b, "hidden", "flag"), " "),
    "minus one": lambda b: aligned(cells(b, "-1", "F")),
    "list": lambda b: f"board = {cells(b, None, 'F', clue=int)}\n",
    "list a line": lambda b: "".join(f"{row}\n" for row in cells(b)),
    "tuples": lambda b: "B = (\n" + lines(cells(b, "-1", "'M'"), ", ", "  (", "),  # row") + ")\n",
    "strings": lambda b: json.dumps(b.rows, indent=2),
    "json": lambda b: json.dumps({"mines": b.mines, "grid": cells(b, None, clue=int)}, indent=1),
    "leetcode": lambda b: json.dumps(cells(b, "E", "M", "B")),
    "numpy repr": lambda b: printed(numbers(b).astype(np.int8)),
    "numpy floats": lambda b: printed(numbers(b, np.nan, -1), str),
    "savetxt": lambda b: lines([[f"{n:.18e}" for n in row] for row in numbers(b, np.nan)], " "),
    "c": lambda b: "int b[9][9] = {\n" + lines(cells(b, "-1", "'F'"), ",", "{", "},") + "};\n",
    "matlab": lambda b: "B = [" + lines(cells(b, "NaN", "-1"), " ", "", ";") + "];\n",
    "minizinc": lambda b: "game = [" + lines(cells(b, "_", "F"), ", ", "| ") + "|];\n",
    "latex": lambda b: (
        "\\begin{tabular}{|c|}\n" + lines(cells(b), " & ", "", r" \\ \hline") + "\\end{tabular}\n"
    ),
    "one line": lambda b: "/".join(b.rows),
}


def saved(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def stripped(text):
    return "".join(f"{line.rstrip()}\n" for line in text.splitlines())


def indented(text, margin):
    return "".join(f"{margin}{line}\n" for line in text.splitlines())


#: Tables as programs write them, by the name of the file. Each takes the rows of cells.
TABLES = {
    "commas.csv": saved,
    "semicolons.csv": lambda rows: saved(rows, delimiter=";"),
    "quoted.csv": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "hint.csv": lambda rows: "sep=;\r\n" + saved(rows, delimiter=";"),
    "pandas.csv": lambda rows: saved(labelled(rows, ZERO, ZERO)),
    "lettered.csv": lambda rows: saved(labelled(rows, ABC, ONE)),
    "tabs.tsv": lambda rows: saved(rows, delimiter="\t"),
    "pasted.txt": lambda rows: saved(rows, delimiter="\t"),
    "empty heading.md": lambda rows: markdown([[""] * len(rows[0]), *rows]),
    "lettered.md": lambda rows: markdown(labelled(rows, ABC, None), ":-:"),
    "numbered.md": lambda rows: markdown(labelled(rows, ONE, ONE), "-"),
    "compact.md": lambda rows: lines(
        [[""] * len(rows[0]), ["---"] * len(rows[0]), *rows], "|", "|", "|"
    ),
}

#: Ways to draw rows of cells, some of which may be blanks.
DRAWINGS = {
    "packed": lines,
    "packed, stripped": lambda rows: stripped(lines(rows)),
    "packed, indented": lambda rows: indented(lines(rows), "    "),
    "packed, framed": lambda rows: lines(rows, "", "|", "|"),
    "packed, labelled": lambda rows: lines(labelled(rows, UNITS, [f"{c} " for c in ABC], "  ")),
    "spaced": lambda rows: lines(rows, " "),
    "spaced, stripped": lambda rows: stripped(lines(rows, " ")),
    "spaced, trailing": lambda rows: lines(rows, " ", "", " "),
    "spaced, indented": lambda rows: indented(lines(rows, " "), "  "),
    "spaced, framed": lambda rows: lines(rows, " ", "| ", " |"),
    "spaced, labelled": lambda rows: aligned(labelled(rows, ABC, ONE)),
    "spaced, numbered, stripped": lambda rows: stripped(aligned(labelled(rows, ZERO, ZERO))),
    "wide": lambda rows: lines(rows, "  ", "  "),
    "ruled": lambda rows: f"\n{'+'.join('-' * len(rows[0]))}\n".join(map("|".join, rows)),
    "bars": lambda rows: lines(rows, "|"),
    "bars all round": lambda rows: lines(rows, " | ", "| ", " |"),
    "titled": lambda rows: f"My game\n\n{lines(rows, ' ')}\nWhat next?\n",
}
