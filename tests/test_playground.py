"""The playground: its answers in Python, and the built site in a real browser.

The site is built by `scripts/playground --no-serve`. Without it the browser's tests skip.
"""

import json
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlencode

import pytest

import minewire
from minewire.playground import EFFORT, answer

from helpers.site import SITE, Guest, visiting

ROOT = Path(__file__).parents[1]
FORM = json.loads((ROOT / "playground" / "form.json").read_text())


def ask(job, **fields):
    return json.loads(answer(json.dumps(FORM | fields | {"job": job})))


def test_the_answers_follow_the_form():
    fields = {"formula": "x = a ^ b", "tiling": "tri", "require": "values", "values": "x=0, a=1"}
    assert ask("compile", **fields)["required"] == "a=1 x=0"
    assert ask("verify", **fields, oneClick=True, style="compact")["promises"]["one-click"] is True


@pytest.mark.parametrize(
    ("fields", "cause", "place"),
    [
        ({"formula": "a &\n(b @ c)"}, "@", (2, 4)),
        ({"require": "values"}, "write the values", (None, None)),
        ({"source": "file"}, "choose a circuit file", (None, None)),
        ({"source": "problem", "number": "many"}, "many", (None, None)),
    ],
)
def test_an_error_has_its_cause_and_place(fields, cause, place):
    said = ask("compile", **fields)
    assert cause in said["error"]
    assert (said["line"], said["column"]) == place


def test_a_position_is_solved_as_in_python():
    found = minewire.solve_position(minewire.Board.from_rows(["1?1?"], mines=1))
    said = ask("solve", position="1?1?", mines="1")
    assert (said["count"], said["safe"]) == ("1", [list(cell) for cell in found.safe])
    assert ask("solve", position="1?1?", mines="2")["consistent"] is False


@pytest.fixture(scope="module")
def site():
    if not SITE.exists():
        pytest.skip("the playground is not built")
    with visiting() as guest:
        yield guest


@pytest.fixture
def guest(site: Guest):
    yield site
    assert site.complaints == []


def test_a_visit_from_the_example_to_the_referee(guest, tmp_path):
    tab = guest.tab
    with tab.context.route("**/packages.zip", lambda route: route.abort()):
        guest.open()
        assert "faithful" in guest.facts["Proved"]
        tab.frame_locator("#board").locator("#inputs [data-name=c]").wait_for()
        tab.goto("about:blank")
    guest.complaints.clear()

    formula = "s = a ^ b; c = a & b"
    guest.open("#" + urlencode({"formula": formula, "tiling": "hex", "require": "open"}))
    assert (guest.facts["Read as"], tab.input_value("[name=tiling]")) == (formula, "hex")
    assert "parsimonious" in guest.facts["Proved"]
    saved = {name: guest.download(name, tmp_path) for name in guest.downloads}
    board = minewire.compile_circuit(
        minewire.parse_formula(formula), "hex", {}, style="textbook", effort=EFFORT
    )
    assert minewire.read_position(saved["board.json"]).rows == board.rows
    assert saved["board.svg"].read_text().count("<svg") == 1
    assert "<canvas" in saved["board.html"].read_text()
    with zipfile.ZipFile(saved["certificate.zip"]) as archive:
        archive.extractall(tmp_path)
    command = (tmp_path / "README.txt").read_text().split()[1:]
    assert "PROVED" in subprocess.check_output([sys.executable, *command], cwd=tmp_path, text=True)

    guest.submit(formula="a & (b @ c)")
    assert tab.text_content("#place mark") == "@"
    tab.set_input_files("#chooser", ROOT / "examples" / "full_adder.bench")
    tab.wait_for_url("**file=full_adder.bench*")
    assert "faithful" in guest.settled().facts["Proved"]
    tab.click("text=Position")
    guest.submit(position="1?1?", mines="1")
    assert (guest.facts["Safe"], guest.facts["Mines"]) == ("(0,3)", "(0,1)")
    assert tab.evaluate("picture.decode().then(() => picture.naturalWidth)") > 0

    tab.click("text=Problem")
    tab.select_option("[name=problem]", "sudoku")
    tab.click("#go")
    tab.wait_for_selector("#bar[value]")
    tab.click("#cancel")
    assert (tab.text_content("#stage"), guest.facts) == ("Cancelled.", {})
    tab.select_option("[name=problem]", "colouring")
    guest.submit(subject="b <img/src=x/onerror=alert(1)>", number="2")
    assert "Proved" in guest.facts, tab.text_content("#cause")
    inputs = tab.frame_locator("#board").locator("#inputs")
    inputs.wait_for()
    assert "<img/src=x/onerror=alert(1)>" in inputs.text_content()


def test_a_variant_is_compiled_and_proved_in_the_browser(guest):
    guest.tab.goto("about:blank")
    guest.open("#" + urlencode({"formula": "a | b", "tiling": "square+liar", "style": "compact"}))
    assert "parsimonious" in guest.facts["Proved"]
