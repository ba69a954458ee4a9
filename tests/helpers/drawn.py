"""Boards for the drawing tests, and ways to read pictures back."""

import dataclasses
import shutil
import subprocess
import xml.etree.ElementTree as ElementTree
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import minewire
from minewire.draw.scene import Text, flatten
from minewire.formats.circuits.load import load_circuit

ROOT = Path(__file__).resolve().parents[2]
ADDER = ROOT / "examples" / "full_adder.bench"
TILINGS = ("square", "hex", "tri")

#: One name for each way in which a name could be taken for markup.
AWKWARD = ("<b>&amp;", "$x_1$", "\\relax%{#", "\"q\"'s'", "</script><!--", "a--b^~|")


@cache
def adder(tiling, one_click=False, **require):
    return minewire.compile_circuit(load_circuit(ADDER), tiling, require, one_click=one_click)


def with_awkward_names(board):
    """The board with a pin for each of AWKWARD, and those names on its gadgets too."""
    names = iter(AWKWARD)
    inputs = {next(names): cell for cell in board.inputs.values()}
    outputs = {next(names): cell for cell in board.outputs.values()}
    outputs[next(names)] = board.outputs["sum"]
    gadgets = [placed._replace(signal=AWKWARD[4]) for placed in board.gadgets]
    return dataclasses.replace(board, inputs=inputs, outputs=outputs, gadgets=gadgets)


def texts(scene):
    """Every text of a scene, with the point at which it stands."""
    return [
        (leaf.text, tuple(place + scale * np.array(leaf.at)))
        for leaves, places, scale in flatten(scene)
        for leaf in leaves
        if isinstance(leaf, Text)
        for place in places
    ]


def svg_texts(path):
    return [element.text for element in ElementTree.parse(path).findall(".//{*}text")]


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def tool(name, *arguments, folder=None):
    """The output of a program. The test is skipped where the program is not installed."""
    if shutil.which(name) is None:
        pytest.skip(f"{name} is not installed")
    command = [name, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=120, check=False)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]
    return done.stdout.decode(errors="replace")


def pdflatex(path):
    tool("pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name, folder=path.parent)
    return path.with_suffix(".pdf")
