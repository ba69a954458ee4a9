"""Every shipped library has a theorem, and what the referee accepts is true."""

import json
import random
import shutil
import subprocess
from itertools import product

import pytest

from minewire.core.rules.tiling import NAMED
from minewire.gadgets.tiles.catalogue import SHIPPED, tile_files
from minewire.gadgets.tiles.files import read_tiles
from minewire.gadgets.tiles.theorem import make_theorem

from helpers.printed_referee import verdict
from helpers.theorem_cases import theorem_text
from helpers.variants import GAMES, layouts, may_show

FILES = tile_files(SHIPPED)
#: The ports of the blocks that a line or a column of the board can pass through or start at.
PORTS = {"variable": "E", "cut-off": "W", "force": "W", "turn": "NE", "tap": "ESW", "nand": "NEW"}
PORTS |= {"crossover": "NESW", "across": "EW", "down": "NS", "blank": ""}


def plan(inputs, gates):
    """The blocks, row by row, as in the referee's argument. The last gate must be 1."""
    lines = [["variable"] for _ in range(inputs)] + [["blank"] for _ in gates]
    for own, operands in enumerate(gates, inputs):
        for operand, end in zip(operands, ("turn", "nand"), strict=True):
            for number, line in enumerate(lines):
                passing = "across" if number < operand else "crossover" if number < own else "blank"
                line.append("tap" if number == operand else end if number == own else passing)
    return [[*line, "force" if line is lines[-1] else "cut-off"] for line in lines]


def tile_numbers(theorem, names):
    """Each row and column of blocks is as broad as its largest, with wires out to the ports."""
    wires = {t["ports"]: i for i, t in enumerate(theorem["tiles"]) if t["table"] == ["00", "11"]}
    plain = {"blank": 0, "across": wires["EW"], "down": wires["NS"]}
    blocks = theorem["blocks"] | {k: {"tiles": [[n]], "middle": [0, 0]} for k, n in plain.items()}

    def span(names, axis):
        ends = [(len(blocks[k]["tiles"]), len(blocks[k]["tiles"][0]))[axis] for k in names]
        middles = [blocks[name]["middle"][axis] for name in names]
        return range(-max(middles), max(a - b for a, b in zip(ends, middles, strict=True)))

    def tile(name, down, right):
        tiles, (r, c) = blocks[name]["tiles"], blocks[name]["middle"]
        if 0 <= r + down < len(tiles) and 0 <= c + right < len(tiles[0]):
            return tiles[r + down][c + right]
        side = "NS"[down > 0] if right == 0 else "WE"[right > 0] if down == 0 else "-"
        return wires["NS" if right == 0 else "EW"] if side in PORTS[name] else 0

    spans = [span(column, 1) for column in zip(*names, strict=True)]
    return [
        [tile(name, down, right) for name, s in zip(line, spans, strict=True) for right in s]
        for line in names
        for down in span(line, 0)
    ]


def board_rows(theorem, game, size, numbers):
    """The tiles side by side in a margin of background, whose clues show what they may."""
    rim = (len(theorem["tiles"][0]["rows"]) - size) // 2
    margin, height, width = 2 * rim, len(numbers) * size, len(numbers[0]) * size
    rows, columns = range(height + 2 * margin), range(width + 2 * margin)
    blank = theorem["tiles"][0]["rows"]
    flags = {(r, c) for r in rows for c in columns if blank[rim + r % 2][rim + c % 2] == "*"}

    def symbol(r, c):
        if 0 <= r - margin < height and 0 <= c - margin < width:
            (i, y), (j, x) = divmod(r - margin, size), divmod(c - margin, size)
            shown = theorem["tiles"][numbers[i][j]]["rows"][rim + y][rim + x]
            return "?" if shown.isupper() else shown
        return "*" if (r, c) in flags else str(max(may_show(game, flags, (r, c))))

    return ["".join(symbol(r, c) for c in columns) for r in rows]


def satisfying(inputs, gates):
    count = 0
    for values in map(list, product((0, 1), repeat=inputs)):
        for a, b in gates:
            values.append(1 - values[a] * values[b])
        count += values[-1]
    return count


def test_every_game_with_a_name_has_a_library():
    assert {*GAMES, *NAMED} <= {path.stem for path in FILES}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_circuit_laid_from_an_accepted_theorem_has_a_layout_for_each_solution(path):
    library, rng = read_tiles(path), random.Random(path.stem)
    theorem, game = json.loads(make_theorem(library).text), library.target.tiling.name
    # The oracle reads every cell, so large tiles get one gate.
    gates = [(0, 1), (rng.randrange(3), 2)][: 2 if library.size <= 8 else 1]
    numbers = tile_numbers(theorem, plan(2, gates))
    found = layouts(game, board_rows(theorem, game, library.size, numbers), limit=5)
    assert len(found) == satisfying(2, gates)
    assert len(set(map(len, found))) == 1 or "balanced" in theorem["unclaimed"]


def test_no_change_to_one_cell_is_accepted(tmp_path):
    rng, path = random.Random(0), tmp_path / "theorem"
    for _ in range(25):
        theorem = json.loads(theorem_text())
        rows = (tile := rng.choice(theorem["tiles"]))["rows"]
        r, c = rng.randrange(len(rows)), rng.randrange(len(rows))
        symbol = rng.choice(sorted({*"0123*", *tile["mines"]} - {rows[r][c]}))
        rows[r] = rows[r][:c] + symbol + rows[r][c + 1 :]
        path.write_text(json.dumps(theorem))
        assert verdict(path)[0] == 1, (tile["name"], r, c, symbol)


def test_the_commands_write_a_theorem_and_state_its_conditions(tmp_path, run):
    assert run("gadgets", "theorem", "--numbers", "3,4,8", "-o", tmp_path / "t.json").status == 0
    ran = run("referee", tmp_path / "t.json")
    assert ran.status == 0
    assert "each safe cell shows one of [3, 4]" in ran.out
    assert "self-evident  NOT CLAIMED" in ran.out


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex")
def test_the_appendix_compiles(tmp_path, run):
    files = "-o", tmp_path / "t.json", "--appendix", tmp_path / "a.tex"
    assert run("gadgets", "theorem", "--tiling", "hex", *files).status == 0
    subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, check=True, timeout=60)
    text = subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=tmp_path, text=True)
    assert "NP-complete" in text
    assert "block crossover" in text
