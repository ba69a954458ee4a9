import random
import re

import pytest

import minewire
from minewire.core.errors import InputError
from minewire.formats.figures.reader import is_figure, parse_figure
from minewire.gadgets.printed.printer import figure_text

from helpers.typed_in import AND, AND_ROWS, checked, relation_by, typed, words

ROWS = words(AND)


def joined(mark, before="", after="", zero="0"):
    rows = ([zero if word == "0" else word for word in row] for row in ROWS)
    return "".join(before + mark.join(row) + after + "\n" for row in rows)


def barred(bar):
    return typed([[re.sub(r"(\w)'", bar, word) for word in row] for row in ROWS], 14)


BLANKED = AND.replace("0", " ")
WAYS = {
    "one space": joined(" "),
    "packed": joined(""),
    "packed with blanks": joined("", zero=" "),
    "tabs": joined("\t"),
    "tabs with blanks": joined("\t", zero=""),
    "commas": joined(",", zero=""),
    "semicolons": joined("; "),
    "markdown": joined(" | ", "| ", " |").replace("\n", "\n" + "|---" * 17 + "|\n", 1),
    "box": "┌─┬─┐\n" + joined("│", "│", "│", " ") + "└─┴─┘\n",
    "tex": "\\begin{tabular}{|c|c|}\\hline\n"
    + re.sub(r"(\w)'", r"$\\bar{\1}$", joined(" & ", after=r" \\ \hline", zero="")).replace(
        "*", "$\\ast$"
    )
    + "\\end{tabular}\n",
    "right-aligned": "".join("".join(f"{w:>4}" for w in row) + "\n" for row in ROWS).replace(
        "0", " "
    ),
    "blank zeros": BLANKED,
    "trimmed blank zeros": re.sub(" +\n", "\n", BLANKED),
    "blank zeros, one space": re.sub(" +\n", "\n", joined(" ", zero=" ")),
    "dots": AND.replace("0", "."),
    "primes": AND.replace("'", "\u2032"),
    "quotes": AND.replace("'", "\u2019"),
    "overlines": AND.replace("'", "\u0305 "),
    "overlines and blanks": BLANKED.replace("'", "\u0305 "),
    "macrons": AND.replace("a'", "ā ").replace("'", "\u0304 "),
    "tildes": barred(r"~\1"),
    "overline command": barred(r"\\overline{\1}"),
    "bullets": AND.replace("*", "•"),
    "indented": re.sub("(?m)^", "    ", AND),
    "double-spaced": AND.replace("\n", "\n\n"),
    "captions": f"The AND gate\n```\n{AND}```\nFigure 7: two wires meet.\n",
    "comments": f"# inputs come from the left\n{AND.rstrip()}  // the last row\n",
    "bars above": "".join(
        typed([["_" * ("'" in w) for w in row], [w.rstrip("'") for w in row]]) for row in ROWS
    ),
    "numbered": typed(
        [["", *map(str, range(17))], *([f"{r}:", *w] for r, w in enumerate(ROWS))], 4
    ),
    "lettered": typed([[*"ABCDEFGHIJKLMNOPQ"], *ROWS]),
    "a label above": f"{' ' * 20}z ↓\n{AND}",
    "labels beside": "".join(
        f"{'X -->' * (r == 8):7}{line}  {'→ A' * (r == 7)}\n"
        for r, line in enumerate(AND.splitlines())
    ),
    "a whole TeX figure": "\\begin{figure}[ht]\\centering\n\\begin{tabular}{*{17}{c}}\n"
    + joined(" & ", after=r" \\").replace("*", r"\cellcolor{gray!20}\(\star\)")
    + "\\end{tabular}\n\\caption{$a = x \\land z$}\\label{f:1}\n\\end{figure}\n",
    "F for a flag": AND.replace("*", "F"),
    "a stated separator": "sep=;\n" + joined(";", zero=""),
    "quoted fields": joined('","', '"', '"'),
    "no-break spaces": BLANKED.replace(" ", "\xa0"),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_ways_of_typing_a_figure_read_the_same(way):
    plain, figure = parse_figure(AND), parse_figure(WAYS[way])
    assert (figure.tiling, figure.board.rows) == (plain.tiling, plain.board.rows)
    assert (figure.letters, figure.ends) == (plain.letters, plain.ends)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_save_them(tmp_path, encoding):
    (path := tmp_path / "gate.txt").write_bytes(AND.replace("\n", " \r\n").encode(encoding))
    figure = minewire.read_figure(path)
    assert (figure.name, figure.board.rows) == ("gate", parse_figure(AND).board.rows)


def test_h_is_a_covered_cell_and_f_a_flag():
    report = checked(re.sub("[a-z]'?", "H", AND).replace("*", "F"))
    assert (report.ok, report.relation, report.figure.letters) == (True, AND_ROWS, {})
    assert set(report.figure.assumed) == {"H is a covered cell", "F is a flag"}


def test_h_and_f_are_signals_where_they_are_negated_or_named():
    assert checked(AND.replace("a", "F").replace("x", "H")).formulas == {"F": "H AND z"}
    named = parse_figure("table: F a: 00, 01, 10\n" + AND.replace("p'", "F "))
    assert named.letters[7, 7].name == "F"


def test_a_row_of_empty_fields_is_a_row():
    wire = "1,1,1,1,1\nx,x',1,x,x'\n1,1,1,1,1\n"
    figure = parse_figure(wire + ",,,,\n" + wire.replace("x", "z"))
    assert (figure.board.shape, figure.letters[5, 0].name) == ((7, 5), "z")


def test_subscripts_are_part_of_a_name():
    spellings = iter(["a1'", "a1", "a_1'", "a₁", "a_{1}'"])
    text = typed([[next(spellings) if w[0] == "a" else w for w in row] for row in ROWS], 8)
    assert relation_by(checked(text), ["x", "z", "a1"]) == set(AND_ROWS)


def test_dots_and_arrows_at_a_cut_are_no_cells():
    rows = [["..." if r == 8 else ".", *row, "→" if r == 7 else "."] for r, row in enumerate(ROWS)]
    assert checked(typed(rows, 4)).relation == AND_ROWS


def test_a_wires_own_letter_beside_an_arrow_is_a_cell():
    figure = parse_figure(".  1  1  1  1  1\n→  x  x' 1  x  x'\n.  1  1  1  1  1")
    assert (len(figure.letters), figure.assumed) == (4, ())


def test_a_short_wire_of_triangles_is_told_from_squares():
    rows = ["2 3 " * 5, "3 * " * 5, "5 x 5 x' " * 2 + "5 x", "3 * " * 5, "2 1 " * 5]
    report = checked("\n".join(rows))
    assert (report.figure.tiling.name, report.ok, report.kind) == ("tri", True, "wire")


def test_a_row_of_a_position_is_no_bar():
    assert not is_figure("_ _ _\nF F F\n2 3 2\n")
    assert not is_figure("___\nFFF\n232\n")


def test_a_figure_with_four_neighbours():
    rows = ["0 1 0 1 0 1 0 1 0", "1 * 2 * 2 * 2 * 1"]
    text = typed(words("\n".join([*rows, "1 x 1 x' 1 x 1 x' 1", *rows[::-1]])))
    report = checked(text, "square-4")
    assert (report.kind, report.promises["faithful"]) == ("wire", True)
    with pytest.raises(InputError, match="only a figure on square"):
        minewire.convert_figure(report)
    with pytest.raises(InputError, match="write a gadget file"):
        checked(text, "knight")


def on_board(gadget, skip=0):
    """The words of a gadget's figure where a board has them, with dots beside them."""
    rows, shear = words(figure_text(gadget, claims=False)), gadget.tiling.shear
    wide = shear(len(rows))
    return [["."] * shear(r) + row + ["."] * (wide - shear(r)) for r, row in enumerate(rows)][skip:]


@pytest.mark.parametrize(("skip", "indent"), [(0, "  "), (0, " "), (0, ""), (1, "  "), (1, " ")])
def test_hexagons_in_a_rectangle(skip, indent):
    rows = on_board(minewire.catalogue("hex")["and"], skip)
    lines = [indent * ((r + skip) % 2) + typed([row], 4) for r, row in enumerate(rows)]
    report = checked("".join(lines))
    assert (report.figure.tiling.name, report.ok, report.kind) == ("hex", True, "and")


def test_hexagons_in_every_second_field_of_a_spreadsheet():
    rows = words(figure_text(minewire.catalogue("hex")["xor"], claims=False))
    report = checked("".join("," * r + ",,".join(row) + "\n" for r, row in enumerate(rows)))
    assert (report.figure.tiling.name, report.ok, report.kind) == ("hex", True, "xor")


@pytest.mark.parametrize("skip", [0, 1], ids=["first points up", "first points down"])
def test_triangles_in_a_rectangle(skip):
    report = checked(typed(on_board(minewire.catalogue("tri")["or"], skip)))
    assert (report.figure.assumed, report.ok, report.kind) == (("the tiling is tri",), True, "or")


@pytest.mark.parametrize(
    "claims",
    [
        "inputs: x, z\noutput a\ntable: 000 010 100 111\nkind: and\n\n{}",
        "# tiling: square\n{}\ntable\nx z | a\n0 0 | 0\n0 1 | 0\n1 0 | 0\n1 1 | 1\n",
        "table\n\n0 0 0\n0 1 0\n1 0 0\n1 1 1\n\n{}",
    ],
)
def test_a_file_may_state_claims(claims):
    figure = parse_figure(claims.format(AND))
    assert (figure.claims.table.rows, figure.board.shape) == (AND_ROWS, (11, 17))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (AND.replace("6", "13"), 9, "'13' is no cell"),
        (AND.replace("6  *", "6* "), 9, "'6*' is no cell"),
        (AND.replace("6  *", "6"), 9, "16 cells, but the others have 17"),
        ("tiling: penrose\n" + AND, 1, "unknown tiling"),
        ("table: 000, 01\n" + AND, 1, "table row '01'"),
        ("inputs: x x\n" + AND, 1, "named twice"),
        ("kind: and\nkind: or\n" + AND, 2, "stated twice"),
        (re.sub("[0-9]", ".", AND), 1, "no numbers"),
        ("1 1\n* 1\n", 1, "no covered cell"),
        (AND.replace("p'", "F "), 8, "F may be a flag or a signal"),
        (AND.replace("*", "M"), 7, "M may be a flag or a signal"),
        (re.sub("[pq]'", "H ", AND).replace("r'", "? "), 8, "H may be a covered cell or"),
        (re.sub("[a-z]'?", "X", AND), 2, "X may be a covered cell or"),
        (re.sub("[a-z]'?", "#", AND), 2, "'#' may start a comment or be a cell"),
        (joined(",").replace("\n0", "\n#DIV/0!", 1), 2, "'#DIV/0!' may start a comment"),
        ("ouputs: a\n" + AND, 1, "'ouputs' is no setting"),
        (AND + "Truth table: 000 111", 12, "'Truth table' is no setting"),
        ("# nothing\n", None, "no grid"),
    ],
)
def test_a_bad_figure_gets_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        parse_figure(text)
    assert caught.value.line == line


def test_a_damaged_figure_gives_a_report_or_a_clear_error():
    rng, outcomes = random.Random(0), set()
    for _ in range(100):
        text = rng.choice(list(WAYS.values()))
        place = rng.randrange(len(text))
        rest = rng.choice(["", text[place + 1 :], text[place + 1 :], text[place:]])
        try:
            outcomes.add(checked(text[:place] + rng.choice(" \n\t019.*x'#-|?") + rest).ok)
        except InputError:
            outcomes.add(None)
    assert outcomes == {True, False, None}
