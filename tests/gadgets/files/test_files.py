import random
from pathlib import Path

import pytest

import minewire
from minewire.core.errors import InputError
from minewire.gadgets.files.writer import gadget_text

from helpers.format_samples import RELEASED

TEXT = (RELEASED / "picture.gadget").read_text().replace("\nname", "\n# A comment.\nname")
STEP = """minewire-gadget 1
name step
tiling square
size 9x11
input x W 2
output y E 8
table
x y
0 0
1 1
parts
turn.gadget 0 3
turn.gadget 7 2 half-turn
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "turn.gadget").write_text(TEXT)
        (tmp_path / "mine.gadget").write_bytes(text.encode(encoding))
        return minewire.read_gadget(tmp_path / "mine.gadget")

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT, "utf-8-sig"),
        (TEXT.replace("\n", "\r\n"), "utf-16"),
        (TEXT.replace(" ", "\t").rstrip(), "utf-8"),
        (TEXT.replace("\n", "  # a note\n\n"), "utf-8"),
        (TEXT.replace("'", "\u2019"), "utf-8"),
    ],
)
def test_files_as_people_save_them_read_the_same(read, text, encoding):
    assert gadget_text(read(text, encoding)) == gadget_text(read(TEXT))


def test_names_may_be_in_any_script(read):
    gadget = read(TEXT.replace("x", "信号"))
    assert read(gadget_text(gadget)).ports[0].name == "信号"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("gadget 1", "gadget 3", 1, "version 1"),
        ("kind", "colour", 4, "unknown keyword"),
        ("square", "penrose", 5, "unknown tiling"),
        ("one-click", "silent", 7, "takes one-click"),
        ("W 2", "left 2", 8, "a side"),
        ("y S", "x S", 9, "two ports"),
        ("x y\n", "x z\n", 12, "no column for the port y"),
        ("1 1\n", "1 2\n", 14, "0 or 1"),
        ("1 1\n", "0 0\n", 14, "same values"),
        ("W 2", "W 3", 16, "must lie on its side"),
        (".  *  .  .", ".  *  .", 18, "has 3 cells"),
        (".  *  .  .", ".  ?  .  .", 18, "'?' is not"),
        ("x' .", "x  .", 19, "must be x'"),
    ],
)
def test_a_bad_file_gets_file_line_and_cause(read, old, new, line, cause):
    with pytest.raises(InputError) as caught:
        read(TEXT.replace(old, new))
    assert f"mine.gadget:{line}: " in str(caught.value)
    assert cause in caught.value.cause


def test_a_composition_is_wired_and_proved_like_a_picture(read):
    gadget = read(STEP)
    assert gadget.covered.sum() == 10
    assert minewire.check_gadget(gadget).ok


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0 0\n1 1", "0 1\n1 0", "no layout for the row x=0 y=1"),
        ("gadget 7 2", "gadget 2 2", "overlaps"),
        ("gadget 7 2", "gadget 9 2", "sticks out"),
        ("gadget 7 2", "gadget 7 3", "faces no free port"),
        ("gadget 7 2", "gadget 6 2", "no multiple of 3"),
        ("turn.gadget 0 3", "gizmo 0 0", "no gadget named gizmo"),
        ("turn.gadget 0 3", "mine.gadget 0 0", "a part of itself"),
    ],
)
def test_a_bad_composition_is_refused(read, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read(STEP.replace(old, new))


@pytest.mark.parametrize("text", [TEXT, STEP], ids=["picture", "parts"])
def test_a_damaged_file_gives_a_report_or_a_clear_error(read, text):
    rng, outcomes = random.Random(0), set()
    for _ in range(120):
        place = rng.randrange(len(text))
        rest = rng.choice(["", text[place + 1 :], text[place + 1 :], text[place:]])
        try:
            gadget = read(text[:place] + rng.choice(" \n019.*x'#-") + rest)
        except InputError as error:
            outcomes.add(Path(error.file).suffix != "")
        else:
            outcomes.add(type(minewire.check_gadget(gadget)).__name__)
    assert {True, "GadgetReport"} <= outcomes
