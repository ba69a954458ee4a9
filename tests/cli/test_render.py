import subprocess
import sys

import minewire

from helpers.drawn import svg_texts


def test_the_command_draws_what_it_is_asked_for(run, tmp_path):
    board, picture = tmp_path / "board.json", tmp_path / "board.svg"
    formula = minewire.parse_formula("p & q")
    minewire.compile_circuit(formula, require={}).save(board)
    ran = run(
        *("render", board, "-o", picture, "--assign", "p=1", "--assign", "q=1", "--signals"),
        *("--outlines", "--formula", "p & q", "--title", "A gate", "--json"),
    )
    assert (ran.status, ran.json) == (0, {"file": str(picture), "format": "svg"})
    assert {"A gate", "variable"} <= set(svg_texts(picture))
    assert svg_texts(picture).count("f = 1") == 2

    minewire.assign(minewire.read_board(board), {"p": 1, "q": 0}).save(tmp_path / "layout.json")
    assert run("render", board, "-o", picture, "--layout", tmp_path / "layout.json").status == 0
    assert "f = 0" in svg_texts(picture)
    assert run("render", board, "-o", picture, "--region", ":2,1:4", "--no-pins").status == 0
    assert 'width="112" height="80"' in picture.read_text()

    ran = run("render", board, "-o", picture, "--region", "1-2")
    assert (ran.status, ran.out) == (2, "")
    assert "expected a region" in ran.err


def test_svg_does_not_wait_for_matplotlib(tmp_path):
    minewire.Board.from_rows(["1?"]).save(tmp_path / "board.json")
    script = (
        "import sys; from minewire.cli import main; main(['render', 'board.json', '-o', 'b.svg']);"
        "sys.exit(any(name in sys.modules for name in ('matplotlib', 'networkx')))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False).returncode == 0
    assert (tmp_path / "b.svg").exists()
