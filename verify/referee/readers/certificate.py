"""The certificate's file: a header, and then a step on each line, the last of which is `end`.

A step is a word, some numbers, and for some words a colon and more numbers. Spaces or tabs
separate them all. There are no comments and no blank lines.
"""

import re
from collections.abc import Iterator

from ..notation import need

HEADER = "minewire-certificate 1"
MAX_LINE = 1 << 21

#: Patterns for the pieces of a step, each with the space before it.
NATURAL = r"(?:[ \t]+[0-9]{1,18})"
INTEGER = r"(?:[ \t]+-?[0-9]{1,18})"
LITERAL = CELL = CALL = NATURAL
TERM = rf"(?:{INTEGER}{LITERAL})"
HINTS = rf"(?:[ \t]+:{INTEGER}*)?"
MINES = rf"(?:[ \t]+:{CELL}*)?"

#: Every form of step. A star means any number of the piece before it.
STEP_FORMS = (
    f"lemma{LITERAL}*{HINTS}",
    f"same{LITERAL}{LITERAL}{HINTS}",
    f"sum{LITERAL}{TERM}*{HINTS}",
    f"among{LITERAL}{NATURAL}{INTEGER}*{HINTS}",
    f"part{TERM}*{HINTS}",
    f"and{LITERAL}{LITERAL}",
    f"xor{LITERAL}{LITERAL}",
    f"peek{CELL}{CALL}{INTEGER}",
    f"try{INTEGER}*",
    f"open{CELL}*",
    f"look{CELL}{CELL}*{MINES}",
    f"decide{HINTS}",
    *("clues", "model", f"total{INTEGER}", "play", "end"),
)
ANY_STEP = re.compile("|".join(STEP_FORMS))


def numbered_steps(text: str) -> Iterator[tuple[int, str]]:
    """The lines after the header, with their numbers, and without the space around them."""
    text = text.rstrip()
    lines = (line[0].strip(" \t") for line in re.finditer("(?m)^.*", text))
    need(next(lines).split(maxsplit=2) == HEADER.split(), "the first line is not %r", HEADER)
    last_line = text[text.rfind("\n") + 1 :]
    need(last_line.strip() == "end", "the certificate is cut short")
    return enumerate(lines, 2)


def check_syntax(step: str) -> None:
    need(len(step) <= MAX_LINE, "a line has at most %d characters", MAX_LINE)
    need(ANY_STEP.fullmatch(step), "expected a word with its numbers and hints, not %.40r", step)


def parse_step(step: str) -> tuple[str, list[int], list[int]]:
    """The word of a step whose syntax is right, and its numbers before and after the colon."""
    before, _, after = step.partition(":")
    word, *numbers = before.split()
    return word, list(map(int, numbers)), list(map(int, after.split()))
