"""Printed figures for tests, and ways to retype them."""

from pathlib import Path

from minewire.formats.figures.claims import parse_claims
from minewire.formats.figures.reader import parse_figure
from minewire.gadgets.printed.checker import check_figure

AND_FILE = Path(__file__).parents[2] / "examples" / "printed_and.txt"
AND = AND_FILE.read_text("utf-8")
AND_ROWS = ((0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 1))


def words(text):
    return [line.split() for line in text.splitlines()]


def typed(rows, width=3):
    return "\n".join("".join(word.ljust(width) for word in row).rstrip() for row in rows) + "\n"


def retyped(text, cell, word):
    """A square figure with one cell changed."""
    rows = words(text)
    rows[cell[0]][cell[1]] = word
    return typed(rows)


def checked(
    text, tiling=None, promises=None, inputs=(), outputs=(), table=None, kind=None, ports=()
):
    claims = parse_claims(inputs, outputs, table, kind, ports)
    figure = parse_figure(text, "figure", tiling, claims)
    return check_figure(figure, promises=promises)


def relation_by(report, names):
    """A report's rows with the ports in this order."""
    order = [[port.name for port in report.ports].index(name) for name in names]
    return {tuple(row[i] for i in order) for row in report.relation}
