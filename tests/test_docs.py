"""The README and the docs are true to the product: their examples run, and their links lead on.

Each page's `sh`, `console` and `python` blocks run in order, in a folder that holds `examples/`. A
command must exit 0, unless its comment says `exits N`. It must print what its comment quotes after
`prints`, and in a `console` block the lines below it, where `...` stands for anything. A command
whose comment is `# installs`, `# benchmark` or `# takes minutes` is only parsed.
"""

import argparse
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from minewire.cli.app import application

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
#: The blocks that hold no commands. The workflow in YAML has its test in cli/test_certificates.py.
DATA = {"", "text", "html", "json", "latex", "yaml"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.syspath_prepend(ROOT / "benchmarks")


def run_blocks(text, run):
    names = {"__name__": "example"}
    for language, block in BLOCK.findall(text):
        if language == "python":
            exec(block, names)
            for name in re.findall(r"^def (test_\w+)", block, re.MULTILINE):
                names[name]()
        elif language == "sh":
            for line in block.splitlines():
                run_command(line, [], run)
        elif language == "console":
            for session in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                line, *shown = session.splitlines()
                run_command(line, shown, run)
        else:
            assert language in DATA
            assert not re.search(r"^(\$|minewire|python|pip) ", block, re.MULTILINE), block


def run_command(line, shown, run):
    words, comment = shlex.split(line, comments=True), line.partition(" # ")[2]
    if comment in ("installs", "benchmark", "takes minutes"):
        parse_only(words)
        return
    if words[0] == "minewire" and not {"|", "<", ">"} & set(words):
        ran = run(*words[1:])
        status, printed = ran.status, ran.err + ran.out
    else:
        done = subprocess.run(["bash", "-o", "pipefail", "-c", line], capture_output=True)
        status, printed = done.returncode, (done.stderr + done.stdout).decode()
    expected = re.search(r"exits (\d)", comment)
    assert status == (int(expected[1]) if expected else 0), (line, printed)
    for part in [*shown, *re.findall(r'prints "(.*?)"', comment)]:
        assert re.search(".*".join(map(re.escape, part.split("..."))), printed), (part, printed)


class ParsedError(Exception):
    """Stops a script once it has accepted its arguments."""


def parse_only(words):
    """Holds a command against the real options, and does none of its work."""
    match words:
        case ["minewire", *arguments]:
            command = typer.main.get_command(application(arguments))
            while hasattr(command, "commands"):
                command = command.commands[arguments.pop(0)]
            command.make_context("minewire", arguments)
        case ["python", script, *arguments]:
            assert ".parse_args()" in (ROOT / script).read_text("utf-8")
            parse = argparse.ArgumentParser.parse_args

            def parse_and_stop(parser):
                raise ParsedError(parse(parser, arguments))

            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(argparse.ArgumentParser, "parse_args", parse_and_stop)
                with pytest.raises(ParsedError):
                    runpy.run_path(str(ROOT / script), run_name="__main__")
        case _:
            assert words == ["pip", "install", "."]


@each_page
def test_the_examples_run(page, run):
    text = page.read_text("utf-8")
    run_blocks(text, run)
    if BLOCK.search(text):
        for picture in re.findall(r'[`"]([\w-]+\.(?:pdf|html|svg))[`"]', text):
            assert Path(picture).stat().st_size > 1000


@pytest.mark.parametrize(
    ("language", "block", "fault"),
    [
        ("sh", "minewire solve missing.txt", "2 == 0"),
        ("sh", "minewire solve missing.txt | cat", "2 == 0"),
        ("sh", "minewire solve examples/game.txt  # exits 1", "0 == 1"),
        ("sh", 'minewire solve examples/game.txt  # prints "inconsistent"', "inconsistent"),
        ("sh", "minewire gadgets build --tiling hex -o here --fast  # takes minutes", "--fast"),
        ("sh", "python benchmarks/best_play.py --fast  # benchmark", "^2$"),
        ("console", "$ minewire solve examples/game.txt --mines 4 --count\n8 layouts", "8 layouts"),
        ("python", "def test_it():\n    assert False, 'it ran'", "it ran"),
        ("", "minewire solve examples/game.txt", "minewire solve"),
        ("bash", "true", "bash"),
    ],
)
def test_a_wrong_example_is_found(language, block, fault, run):
    with pytest.raises(BaseException, match=fault):
        run_blocks(f"```{language}\n{block}\n```", run)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def links(page):
    """The file and the anchor of each link that stays in the repository."""
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub("`.*?`", "", prose(page))):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "figures/README.md"], ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_contents_list_every_page():
    contents = ROOT / "docs/README.md"
    assert set(MANUAL) - {file for file, _ in links(contents)} == {contents}


@each_page
def test_the_source_paths_exist(page):
    top = "minewire|reduce|gadgets|verify|tests|scripts|benchmarks|examples|core|extract|formats"
    for path in re.findall(rf"`((?:{top})/[\w./-]*)`", prose(page)):
        assert (ROOT / path).exists() or (ROOT / "minewire" / path).exists(), path
