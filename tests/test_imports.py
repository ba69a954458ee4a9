"""Imports run downward only, and the verifier shares nothing with what it checks."""

import ast
import re

import pytest

from helpers.sources import MODULES

ORDER = [
    "cli",
    "playground",
    "opening",
    "instances",
    "draw",
    "reduce",
    "gadgets",
    "verify",
    "puzzles",
    "solve",
    "play",
    "extract",
    "encode",
    "formats",
    "core",
]
#: The one import that runs upward. Only a notebook calls it, to ask a board for its picture.
FOR_NOTEBOOKS = {"minewire.core.display": ["minewire.draw.picture.notebook_bundle"]}
FORBIDDEN = {"verify": {"reduce", "gadgets", "puzzles", "solve"}}


def layer(name):
    """The folder of a dotted name. The public API stands at the top, with the command line."""
    folder = [*name.split("."), ""][1]
    return folder if folder in ORDER else "cli"


def imported(source, package):
    """The names that a source imports, anywhere in it, or spells out for an import by string."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = [package.rsplit(".", node.level - 1)[0]] if node.level else []
            base += [node.module] if node.module else []
            yield from (".".join([*base, alias.name]) for alias in node.names)
        elif isinstance(node, ast.Constant) and re.fullmatch(r"minewire\.[\w.]*", str(node.value)):
            yield node.value


def violations(source, package):
    own = layer(package)
    allowed = set(ORDER[ORDER.index(own) :]) - FORBIDDEN.get(own, set())
    ours = (name for name in imported(source, package) if name.split(".")[0] == "minewire")
    return [name for name in ours if layer(name) not in allowed]


def test_every_folder_has_a_place_in_the_order():
    folders = {name.split(".")[1] for name in MODULES if name != "minewire"}
    assert folders == {*ORDER, "__main__"}


def test_imports_run_downward():
    found = {}
    for name, path in MODULES.items():
        package = name if path.stem == "__init__" else name.rpartition(".")[0]
        if wrong := violations(path.read_text("utf-8"), package):
            found[name] = wrong
    assert found == FOR_NOTEBOOKS


@pytest.mark.parametrize(
    ("package", "source"),
    [
        ("core", "import minewire.draw.api"),
        ("core", "def late():\n from minewire.formats import boards"),
        ("core", "from minewire import draw"),
        ("draw", "from minewire import Board"),
        ("draw", "import minewire"),
        ("extract", "from ..play import replay"),
        ("solve.clues", "from ... import verify"),
        ("core", "import_module('minewire.draw.picture')"),
        ("gadgets", "import_module(f'minewire.reduce.{name}')"),
        ("formats", "import_module(f'minewire.{name}')"),
        ("verify", "from minewire.solve.api import Solver"),
        ("verify.logic", "from minewire.gadgets import gadget"),
        ("verify", "import minewire.reduce"),
    ],
)
def test_a_violation_is_found(package, source):
    assert len(violations(source, f"minewire.{package}")) == 1
