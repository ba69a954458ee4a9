import re

import pytest

import minewire

from helpers.drawn import svg_texts
from helpers.typed_in import AND, AND_FILE, AND_ROWS, retyped


@pytest.fixture
def typo(tmp_path):
    (path := tmp_path / "typo.txt").write_text(retyped(AND, (7, 6), "4"))
    return path


def test_the_report_on_a_figure(run):
    ran = run("gadgets", "check", AND_FILE)
    assert ran.status == 0
    for words in ("a = x AND z", "left out      [0,6]", "1 1 1 1       16    a=0", "5 of 5"):
        assert words in ran.out
    (entry,) = run("gadgets", "check", AND_FILE, "--json").json["gadgets"]
    assert (entry["kind"], entry["relation"]) == ("and", [list(row) for row in AND_ROWS])
    assert entry["rows"][3]["certain_without"]["safe"] == [[7, 11], [7, 14]]


def test_a_typo_is_named_and_drawn(run, typo, tmp_path):
    ran = run("gadgets", "check", typo, "--picture", tmp_path / "typo.svg")
    assert ran.status == 1
    assert "the 4 at [7, 6] (line 8) were 3" in ran.out
    assert "not faithful" in " ".join(svg_texts(tmp_path / "typo.svg"))
    ran = run("gadgets", "render", typo, AND_FILE, "and", "--states", "-o", tmp_path / "all.svg")
    assert (ran.status, "typo is not faithful" in ran.err) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["--table", "x,z,a:000,010,100,111"], 0),
        (["--kind", "xor"], 1),
        (["--in", "a"], 1),
        (["--in", "a", "--promises", "faithful,silent"], 0),
        (["--promises", "loud"], 2),
        (["--tiling", "hex"], 1),
        (["--timeout", 0], 3),
    ],
)
def test_the_status_of_a_figure(run, arguments, status):
    assert run("gadgets", "check", AND_FILE, *arguments).status == status


def test_promises_can_be_chosen_for_a_gadget_file(run, tmp_path):
    path = tmp_path / "odd.gadget"
    run("gadgets", "convert", "false-inverter", "-o", path)
    path.write_text(path.read_text().replace("breaks balanced\n", ""))
    assert run("gadgets", "check", path).status == 1
    assert run("gadgets", "check", path, "--promises", "balanced").status == 1
    ran = run("gadgets", "check", path, "false-inverter", "--promises", "faithful,silent", "--json")
    assert (ran.status, ran.json["gadgets"][0]["promises"]) == (
        0,
        {"faithful": True, "silent": True},
    )


def test_there_and_back(run, tmp_path, typo):
    gadget, figure = tmp_path / "and.gadget", tmp_path / "and.txt"
    assert run("gadgets", "convert", typo, "-o", gadget).status == 1
    assert not gadget.exists()
    assert run("gadgets", "convert", AND_FILE, "-o", gadget).status == 0
    assert run("gadgets", "convert", gadget, "-o", figure).status == 0
    assert run("gadgets", "check", gadget, figure).status == 0
    assert minewire.read_figure(figure).claims.table.rows == AND_ROWS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "not"], "did you mean inverter?"),
        (["check", "Crossing"], "did you mean crossover?"),
        (["list", "spliter"], "did you mean splitter?"),
        (["render", "NOT_gate", "-o", "x.svg"], "did you mean inverter?"),
        (["check", "zzz"], "there are wire, variable"),
        (["check", "window", "--tiling", "hex"], "it is on square and tri"),
        (["check", "and", "--kind", "or"], "are for figures"),
        (["check", "and", "--picture", "x.svg"], "takes one gadget"),
        (["list", AND_FILE], "gadgets check finds"),
        (["convert", "and", "-o", "x.svg"], ".gadget or .txt"),
    ],
)
def test_a_bad_request_gets_one_message(run, arguments, cause):
    ran = run("gadgets", *arguments)
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert cause in ran.err


def test_solve_leaves_out_the_clues_at_the_cuts(run, typo, tmp_path):
    ran = run("solve", AND_FILE, "--count", "--probabilities", "--json")
    assert (ran.status, ran.json["count"], ran.json["safe"]) == (0, 4, [])
    assert [7, 11, 0.25] in ran.json["probabilities"]
    assert "left out: [0,6]" in ran.err
    assert run("solve", AND_FILE, "--cell", "7,11").status == 0
    assert run("solve", AND_FILE, "--picture", tmp_path / "a.svg").status == 0
    ran = run("solve", typo, "--json")
    assert (ran.status, [7, 6] in ran.json["conflict"]["clues"]) == (1, True)
    (unlettered := tmp_path / "plain.txt").write_text(re.sub("[a-z]'?", "?", AND))
    assert run("solve", unlettered).status == 1
    assert run("solve", unlettered, "--figure", "--count", "--json").json["count"] == 4


def test_a_figure_is_no_whole_board(run, tmp_path):
    ran = run("export", AND_FILE, "-o", tmp_path / "and.mine")
    assert (ran.status, "not a whole board" in ran.err) == (2, True)


@pytest.mark.parametrize(("promise", "kept"), [("faithful", True), ("parsimonious", False)])
def test_a_declared_promise_that_is_not_chosen_is_not_looked_at(run, promise, kept):
    arguments = "gadgets", "check", "shaker", "--tiling", "hex", "--promises", promise
    assert "silent" not in (ran := run(*arguments)).out
    assert ran.status == 0
    assert run(*arguments, "--json").json["gadgets"][0]["promises"] == {promise: kept}


def test_python_says_which_function_takes_a_figure():
    figure = minewire.read_figure(AND_FILE)
    assert minewire.convert_figure(figure).kind == "and"
    with pytest.raises(minewire.InputError, match="check_figure"):
        minewire.check_gadget(figure)
    with pytest.raises(minewire.InputError, match="read_figure"):
        minewire.check_figure(AND_FILE)
