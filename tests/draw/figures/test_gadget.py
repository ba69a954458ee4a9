import dataclasses
import re

import numpy as np
import pytest

from minewire.draw.api import render
from minewire.draw.figures.gadget import gadget_scene, mine_counts, truth_table
from minewire.draw.figures.looks import MARKS
from minewire.draw.figures.window import window_scene
from minewire.draw.scene import PRIME, Text, flatten
from minewire.gadgets.library.catalogue import catalogue, find_gadget

from helpers.drawn import AWKWARD, TILINGS, pdflatex, svg_texts, texts, tool


def read_figure(gadget):
    """The clues and labels of a gadget's figure by their middles, and the middles of its flags."""
    clues, labels, flags = {}, {}, []
    for leaves, places, _ in flatten(gadget_scene(gadget, table=False)):
        if leaves == MARKS["flag"]:
            flags += places.tolist()
        elif isinstance(text := leaves[-1], Text) and text.at == (0, 0):
            found = clues if text.font == "bold" else labels
            found.update(dict.fromkeys(map(tuple, places.tolist()), text.text))
    return clues, labels, flags


@pytest.mark.parametrize("tiling", TILINGS)
def test_every_row_of_a_figures_table_meets_its_clues(tiling):
    """What a reader would do: put the table's values into the labels, and count round the clues."""
    for gadget in catalogue(tiling).values():
        clues, labels, flags = read_figure(gadget)
        around = [gadget.tiling.centre(2 + i, 2 + j) for i, j in gadget.tiling.offsets(2, 2)]
        reach = 1.01 * np.hypot(*np.subtract(around, gadget.tiling.centre(2, 2)).T).max()
        everything = np.array([*clues, *labels, *flags])
        header, *rows = truth_table(gadget)
        for row in rows:
            values = dict(zip(header, map(int, row), strict=True))
            values |= {name + PRIME: 1 - value for name, value in values.items()}
            mines = np.array(flags + [at for at, text in labels.items() if values[text]])
            assert len(mines) == values["mines"], gadget
            whole = 0
            for at, text in clues.items():
                near = np.count_nonzero(np.hypot(*(mines.reshape(-1, 2) - at).T) < reach)
                seen = np.count_nonzero(np.hypot(*(everything - at).T) < reach) - 1
                # Only at the cut end of a wire may a clue count a mine that is out of view.
                assert near == int(text) or (near < int(text) and seen < len(around)), gadget
                whole += near == int(text)
            assert whole > len(clues) / 2, gadget


def test_the_false_inverter_shows_two_mine_counts_and_the_true_one_one():
    false, true = find_gadget("false-inverter", "hex"), find_gadget("inverter", "hex")
    low, high = sorted(mine_counts(false))
    assert high == low + 1
    assert {f"{low} mines", f"{high} mines"} <= dict(texts(gadget_scene(false, states=True))).keys()
    assert len(set(mine_counts(true))) == 1
    assert f"y = x{PRIME}" in dict(texts(gadget_scene(true)))


def test_the_figure_of_a_window_starts_on_one_side_and_ends_on_both():
    shown = [text for text, _ in texts(window_scene(find_gadget("window")))]
    assert "one side is open" in shown
    rounds = [text for text in shown if text.startswith("round")]
    assert rounds[0].startswith(("round 1:", "rounds 1 to"))
    found = sum(int(n) for text in rounds for n in re.findall(r"(\d+) mine", text))
    assert found == find_gadget("window").flags.sum()


@pytest.mark.parametrize("format", ["svg", "tex"])
def test_a_ports_name_is_text(tmp_path, format):
    gadget = find_gadget("adder-multiplier")
    ports = tuple(
        port._replace(name=name) for port, name in zip(gadget.ports, AWKWARD[1:], strict=False)
    )
    path = tmp_path / f"gadget.{format}"
    render(dataclasses.replace(gadget, ports=ports), path, states=True)
    words = " ".join(svg_texts(path)) if format == "svg" else tool("pdftotext", pdflatex(path), "-")
    assert "</script><!--" in words.replace(" ", "")
