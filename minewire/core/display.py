"""Showing things as pictures or tables in Jupyter."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any


class Displayable:
    """Something that `minewire.render` can draw."""

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        # A notebook asks the object itself for its picture, so this one import has to run upward.
        # Minewire never calls this method, and the test of the imports names the exception.
        from minewire.draw.picture import notebook_bundle

        return notebook_bundle(self)


def html_table(rows: Iterable[Sequence[str]]) -> str:
    """Rows of plain text as a table, in which the first of each row is its heading."""
    style = 'style="text-align: left; vertical-align: top; white-space: pre-wrap"'
    lines = (
        f"<tr><th {style}>{escape(heading)}</th>"
        + "".join(f"<td {style}>{escape(text)}</td>" for text in texts)
        + "</tr>"
        for heading, *texts in rows
    )
    return f"<table>{''.join(lines)}</table>"
