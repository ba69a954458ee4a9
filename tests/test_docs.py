"""The examples in the README and the docs work as they are printed."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def block(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page",
    [
        "../README.md",
        "guides/ci.md",
        "reference/page.md",
        "reference/formats.md",
        "reference/circuits.md",
        "reference/search.md",
        "reference/figures.md",
        "reference/gadgets.md",
        "reference/certificates.md",
        "reference/games.md",
        "reference/rules.md",
    ],
)
def test_the_commands(run, page):
    for line in block(page, "sh").splitlines():
        ran = run(*shlex.split(line)[1:])
        assert ran.status == 0, ran.err


@pytest.mark.parametrize("page", ["guides/teaching.md", "reference/textbook.md"])
def test_every_command_does_what_its_comment_says(run, page, tmp_path):
    text = (ROOT / "docs" / page).read_text("utf-8")
    for line in "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines():
        ran = run(*shlex.split(line, comments=True)[1:])
        assert ran.status == int("# exits 1" in line), (line, ran.err)
        assert all(words in ran.out for words in re.findall(r'prints "(.*?)"', line)), ran.out
    for name in re.findall(r"`([\w-]+\.(?:pdf|html))`", text):
        assert (tmp_path / name).stat().st_size > 1000
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert ((ROOT / "docs" / page).parent / link).exists()


def test_the_pytest_example():
    exec(block("guides/ci.md", "python"), names := {})
    names["test_the_reduction_is_right"]("hex")
    names["test_a_wrong_circuit_is_refuted"]()


def test_the_readme_example(tmp_path):
    exec(block("../README.md", "python"), {})
    assert "<svg" in (tmp_path / "adder.svg").read_text("utf-8")


def test_the_compiler_example():
    exec(block("reference/compiler.md", "python"), names := {})
    assert names["board"].require == {"sum": 1}


def test_the_rule_example():
    exec(block("reference/rules.md", "python"), names := {})
    assert names["slanted"].degree == 4


def test_the_graph_example():
    exec(block("reference/circuits.md", "python"), names := {})
    assert (list(names["board"].inputs), names["board"].require) == (["a", "b"], {"y": 1})


def test_the_search_example():
    exec(block("reference/search.md", "python"), names := {})
    assert (names["report"].proved, names["report"].lower_bound) == (True, 18)


def test_the_figure_example(tmp_path):
    exec(block("reference/figures.md", "python"), {})
    assert "kind and" in (tmp_path / "and.gadget").read_text("utf-8")
