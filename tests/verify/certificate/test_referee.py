"""Each check of the referee's has a case that only it refuses, and the file stands alone."""

import ast
import gzip
import json
import subprocess
import sys
import types
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from minewire import Board
from minewire.core.rules.tiling import NAMED, make_tiling
from minewire.verify import referee

SOURCE = Path(referee.__file__).read_text("utf-8")
NOT, BUF = (f"INPUT(a)\nOUTPUT(f)\nf = {kind}(a)\n" for kind in ("NOT", "BUF"))
A = "INPUT(a)\n"
FINISH = "total 1; play; end"
# With one input, the cells of "?1?" are the variables 2, 3 and 4.
SETTLE = "clues; same 4 2 : 1; same 8 3 : 3"
WIRE = f"{SETTLE}; model; {FINISH}"


def pins(outputs=None, **inputs):
    return {"pins": {"inputs": inputs, "outputs": outputs or {}}}


def rule(*steps, cells="square"):
    return {"version": 2, "tiling": {"cells": cells, "neighbours": steps}}


@dataclass
class Case:
    """Files with one fault. `forged` says that without its check they would be accepted."""

    message: str
    rows: str = "?1?"
    keys: dict = field(default_factory=lambda: pins({"f": [0, 2]}, a=[0, 0]))
    circuit: str = NOT
    steps: str = WIRE
    forged: bool = True
    more: dict = field(default_factory=dict)
    header: str = "minewire-certificate 1"
    words: tuple = ()
    limits: dict = field(default_factory=dict)

    def __str__(self):
        return self.message

    def write(self, folder):
        board = {"format": "minewire-board", "version": 1, "tiling": "square"}
        board |= {"rows": self.rows.split("/"), **self.keys, **self.more}
        texts = [json.dumps(board), self.circuit, "\n".join([self.header, *self.steps.split("; ")])]
        paths = [folder / name for name in ("board", "circuit", "certificate")]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return [*map(str, paths), *self.words]


def played(message, rows, flags, steps, **options):
    """A board without pins, whose cells are the variables from 1, and a start at the first."""
    steps = "; ".join(filter(None, ["clues", flags, "model; total 1; play", steps, "end"]))
    return Case(message, rows, {"start": [0, 0]}, "", steps, **options)


def zero_beside_a(message, clues, model):
    """The input a is pinned to a cell that a 0 keeps safe, so a = 1 has no layout."""
    steps = f"clues; same 6 2 : 1; {clues}model; {model}total 1; part 1 2 : -1; play; end"
    return Case(message, "0?", pins(a=[0, 1]), A, steps)


PEEKS = (
    "clues; same 10 2 : 1; same 12 4 : 2; same 18 3 : 4; same 14 5 : 11; model; "
    "sum 1 1 3 -1 7 : 3; sum 1 1 2 -1 6 : 3; peek 5 3 -1; peek 9 2 -1; "
    f"sum 6 1 2 -1 1 : 3; sum 7 1 2 : 3; {FINISH}"
)


def peeking(message, old="", new="", **options):
    """The guard a = f at [0, 1], and its opposite below it, both touch the secret b."""
    keys = pins({"f": [0, 1]}, a=[0, 1], b=[0, 2]) | {"problem": "best-move"}
    options = {"circuit": BUF + "INPUT(b)", "steps": PEEKS.replace(old, new)} | options
    return Case(message, "1???/1?21", keys, **options)


def inferring(message, rows, more_steps, **options):
    steps = f"clues; same 8 2 : 1; same 12 3 : 5; {more_steps}model; try 1; {FINISH}"
    return Case(message, rows, steps=steps, more={"problem": "inference"}, **options)


def ordered(*order):
    return {"circuit": BUF, "more": {"problem": "best-play", "order": order}, "forged": False}


TOSS = ("01*/011", "same 6 1 : 6")
SEVENTEEN = " ".join(f"1 {v} -1 {v}" for v in range(20, 54, 2))
AS_X1 = pins({"f": [0, 2]}, x1=[0, 0])
CASES = [
    # The files
    Case("past the limit of 1280", steps=WIRE + " " * 1280, limits={"ALLOWANCE": 0}),
    Case("defined twice", circuit=BUF + "f = NOT(a)"),
    Case("no board file of version 1", more={"version": 3}),
    Case("not square, hex or tri", more=rule((0, 1), (0, -1), cells="cubes")),
    Case("12 other cells", more=rule((0, 1), (0, -1), (0, 0))),
    Case("12 other cells", more=rule((0, 1), (0, -1), (1, 0), (1, 0), (-1, 0))),
    Case("12 other cells", more=rule((0, 1), (0, -1), *((i, 0) for i in range(-6, 7) if i))),
    Case("no way back", more=rule((0, 1), (0, -1), (1, 0))),
    Case("no way back", more=rule((0, 1), (0, -1), (1, 0), (-1, 0), cells="hex")),
    Case("no board file of version 1", more={"format": "minewire-layout"}),
    Case("rows differ", rows="?1?/", forged=False),
    Case("a cell is no clue", rows="?1x"),
    Case("no whole number", more={"mines": 1.0}),
    Case("off the board", keys=pins({"f": [1, -1]}, a=[0, 0])),
    Case("off the board", keys=pins({"f": [0, -1]}, a=[0, 0])),
    Case("off the board", keys=pins({"f": [-1, 2]}, a=[0, 0])),
    Case("off the board", keys=pins({"f": [0, 2]}, a=[False, 0])),
    Case("line 3 is no plain .bench", circuit=NOT.replace("NOT(a)", "NOT(a")),
    Case("line 1 is no plain .bench", circuit=f"LATCH(a)\n{NOT}", forged=False),
    Case("do not fit a header", circuit="aag 2 1 0 1 1\n2\n3\n4 2 2 2\ni0 a\no0 f\n"),
    Case("do not fit a header", circuit="aag 2 1 0 1 1\n2\n3\n", forged=False),
    Case("do not fit a header", circuit="aag 1 2 0 -1 0\n2\n", forged=False),
    Case("line 3 is no plain .bench", circuit=NOT.replace("NOT", "DFF"), forged=False),
    Case("without latches", circuit="aag 1 1 1 1 0\n2\n3\ni0 a\no0 f\n"),
    Case("limit of 0 variables", keys=AS_X1, circuit="p cnf 1 1\n-1 0", limits={"MAX_INPUTS": 0}),
    Case("do not fit the header", keys=AS_X1, circuit="p cnf 1 2\n-1 0"),
    Case("do not fit the header", keys=AS_X1, circuit="p cnf 1 1\n-1 0 1"),
    Case("'b' is undriven", circuit=NOT.replace("NOT(a)", "NOT(b)"), forged=False),
    Case("pins are not the circuit's", keys=pins(a=[0, 0])),
    Case("must set pins to 0 or 1", more={"require": {"g": 1}}, forged=False),
    Case("must set pins to 0 or 1", words=("f=2",), forged=False),
    Case("usage:", words=("f=0", "f=1"), forged=False),
    Case("first line", header="minewire-certificate 2"),
    Case("3: expected a word", steps=WIRE.replace("clues", "clues; lemma 1e9")),
    Case("2: expected a word", steps=f"lemma {'9' * 19}; {WIRE}"),
    Case("at most 2097152 characters", steps=f"lemma{' 1' * (1 << 20)}; {WIRE}"),
    Case("cut short", circuit=BUF, steps=f"{SETTLE}; model"),
    Case("'end' is no step of the section 'clues'", circuit=BUF, steps="clues; end"),
    # The rules
    Case(
        "reads no earlier variable",
        circuit=BUF,
        steps="xor 4 1; lemma 4 : 2; lemma : -1 2; clues; same 6 2 : 1; same 10 3 : 4; model; "
        f"sum 1 1 3 -1 2 : -2; {FINISH}",
    ),
    Case("reads no earlier variable", steps=f"and -2 2; {WIRE}", forged=False),
    zero_beside_a("2 is no fact", "", "lemma 3 : 2; sum 1 1 2 : -1; "),
    Case("2 is no fact", steps="clues; lemma 2 : 2; end", forged=False),
    Case("takes gates and lemmas", steps="clues; sum 1 : 3; end", forged=False),
    Case("huge table", steps=WIRE.replace("model", f"model; sum 1 {SEVENTEEN}")),
    Case("huge table", steps=WIRE.replace("model", "model; sum 1" + " 0 2" * 5000)),
    Case(
        "more work",
        steps=WIRE.replace("model", f"model; sum 1{' 0 2' * 20}{f' {10**17} 0' * 30}"),
        limits={"ALLOWANCE": 0},
    ),
    zero_beside_a("lemma does not follow", "", "lemma 3; sum 1 1 2 : -1; "),
    Case(
        "only a cell",
        "0?",
        pins(a=[0, 1]),
        A,
        f"clues; same 6 0 : 2; same 2 0 : 1; model; lemma 3; sum 1 -1 2 : -1; {FINISH}",
    ),
    Case("replace itself", steps="clues; same 4 4; end", forged=False),
    Case("may be true where", "?", {}, "", f"clues; same 2 0; model; {FINISH}"),
    Case("may be false where", "?", {}, "", f"clues; same 2 1; model; {FINISH}"),
    Case("not always 0", circuit=BUF, steps=f"{SETTLE}; model; sum 1 1 3 -1 2; {FINISH}"),
    # The promises
    Case("do not fix the cell [0, 0]", "?1?", {}, "", f"clues; same 6 3 : 2; model; {FINISH}"),
    Case("the flag [0, 0] may be safe", rows="*1?"),
    Case("may miss the requirement", more={"require": {"f": 1}}),
    Case("may miss the requirement", words=("a=0",)),
    Case("the pin 'f' may not show", circuit=BUF),
    Case(
        "the pin 'a' may not show", "0?", pins(a=[0, 1]), A, f"clues; same 6 0 : 2; model; {FINISH}"
    ),
    Case(
        "no game shows the clue [0, 0]",
        "1",
        pins({"o0": [0, 0]}) | {"require": {"o0": 1}},
        "aag 0 0 0 1 0\n0\n",
        f"clues; lemma : 1; sum 1 1 1 : -1; model; sum 1 -1 1 : -2; {FINISH}",
    ),
    Case("the clue [0, 3] may fail", rows="?1?0"),
    Case("the clue [0, 3] may fail", rows="?1?0", more={"require": {"f": 0}}, words=("--open",)),
    Case(
        "the cell [0, 2] may tell",
        "?1??1?",
        pins(a=[0, 0], b=[0, 3]),
        A + "INPUT(b)",
        f"clues; same 6 2 : 1; same 10 3 : 4; same 12 4 : 2; same 16 5 : 7; model; {FINISH}",
    ),
    Case("scale", "?", pins(a=[0, 0]), A, "clues; same 4 2 : 1; model; total 0; play; end"),
    Case("mines may vary", "?", pins(a=[0, 0]), A, f"clues; same 4 2 : 1; model; {FINISH}"),
    Case("not the stated one", more={"mines": 2}),
    Case("not the stated one", more={"mines": 0}),
    # The games
    Case("the problem is unknown", more={"problem": "chess"}, forged=False),
    peeking("lacks a fresh input", more={"problem": "solvability"}, forged=False),
    peeking("a fresh input too many", circuit=BUF),
    peeking("must set pins", circuit=BUF, more={"target": {"b": 1}}, forged=False),
    peeking("each input once", **ordered()),
    peeking("each input once", **ordered(["choose", ["a"]], ["draw", ["a"]])),
    peeking("each input once", **ordered(["guess", ["a"]])),
    peeking("a peek is a covered cell", "peek 5", "peek 4", forged=False),
    peeking("a peek is a covered cell", "peek 5", "peek -3", forged=False),
    peeking("answered another call", "peek 9 2", "peek 5 2", forged=False),
    peeking("may not follow its guard", "5 3 -1; peek 9 2", "5 2 -1; peek 9 3"),
    peeking("may not show its secret", "peek 5 3 -1", "peek 5 3 1"),
    peeking("may not show its secret", "peek 5 3 -1", "peek 5 1 1", forged=False),
    peeking("the cell [0, 1] may tell", "peek 5 3 -1; ", "", forged=False),
    peeking("a peek is missing", "sum 7 1 2 : 3; ", ""),
    Case(
        "may not show its secret",
        "?1?*2*?1?",
        pins({"f": [0, 0]}, a=[0, 0], b=[0, 6]) | {"problem": "best-move"},
        BUF + "INPUT(b)",
        "clues; same 8 2 : 1; same 12 3 : 5; same 14 1 : 8; same 18 1 : 8; same 20 4 : 2; "
        "same 24 5 : 11; model"
        + PEEKS.partition("model")[2].replace("5 3 -1; peek 9 2 -1", "4 3 0; peek 6 2 0"),
    ),
    inferring("the cell [0, 3] may be certain", "?1??0", "same 14 0 : 8; "),
    inferring(
        "no cell is safe",
        "?1?",
        "",
        keys=pins({"f": [0, 1]}, a=[0, 0]),
        circuit="aag 1 1 0 1 0\n2\n0\ni0 a\no0 f",
    ),
    # The player
    played("start is no 0", "1*", "same 4 1 : 1", "open 1"),
    played("not uncovered", "01*10", "same 6 1 : 2", "open 1 2 5 4"),
    played("not uncovered", "01*", "same 6 1 : 2", "open 1 2 -2"),
    played("not uncovered", "01*", "same 6 1 : 2", "open 1 2 3", forged=False),
    played("only clues and flags", "00", "", "open 1; look 0"),
    played("decides nothing alone", *TOSS, "open 1 2 2"),
    played("only clues and flags", "0?0", "same 4 0 : 1", "look 2 1; decide : 1"),
    played("too far away", "000000", "", "open 1 2 3 4; look 6 1 5; decide : 5"),
    played("may contradict", "01*", "same 6 1 : 2", "open 1; look 3 2; decide : 2"),
    played("looks at no cell", "0", "", "decide"),
    played("guesses", *TOSS, "open 1; look 3 2 : 3; decide : 2; open 2"),
    played("misses a clue", *TOSS, "open 1"),
]

#: What the referee forgets between sections, with a forgery that would pass if it did not.
FORGOTTEN = [
    (
        "self.pure, {}, {}, ()",
        "self.lemmas, {}, {}, ()",
        zero_beside_a("takes gates and lemmas", "lemma 3 : 2; ", "sum 1 1 2 : -1; "),
    ),
    (
        "self.pure, {}, {}, ()",
        "self.pure, self.sums, {}, ()",
        Case(
            "the clue [0, 3] may fail",
            rows="?1?0",
            steps=f"{SETTLE}; lemma 2 : 5; sum 1 1 3 : -1; model; {FINISH}",
        ),
    ),
    (
        "self.pure, {}, {}, ()",
        "self.pure, {}, self.pins, ()",
        Case(
            "1 is no fact",
            "0?",
            pins(a=[0, 1]),
            A,
            f"clues; same 6 0 : 2; model; lemma 3 : 1; sum 1 -1 2 : -1; {FINISH}",
        ),
    ),
    (
        "self.pure, {}, {}, ()",
        "self.pure, {}, {}, self.heeded",
        zero_beside_a("2 is no fact", "", "lemma 3 : 2; sum 1 1 2 : -1; "),
    ),
    (
        "bytearray(len(self.known)), {}",
        "bytearray(len(self.known)), self.meanings",
        played("guesses", "01*", "same 6 1 : 2", "open 1; look 3; decide"),
    ),
    (
        "bytearray(len(self.known)), {}",
        "self.known, {}",
        played("not uncovered", *TOSS, "open 6"),
    ),
    (
        "self.lemmas, self.heeded, self.target = {}, (), -1",
        "self.heeded, self.target = (), -1",
        played("-1 is no fact", "000", "", "look 2 1; lemma 5 : 1; look 2; decide : -1; open 2"),
    ),
    (
        "*clues: int) -> None:\n        self.look_away()\n        for",
        "*clues: int) -> None:\n        for",
        played("looks at no cell", "000", "", "look 2 1; open 1; decide; open 2"),
    ),
]


def load(source):
    module = types.ModuleType("changed")
    exec(compile(source, "referee.py", "exec"), module.__dict__)
    return module


@pytest.fixture
def judge(tmp_path, capsys, monkeypatch):
    def judge(case, module=referee):
        with monkeypatch.context() as patch:
            for name, value in case.limits.items():
                patch.setattr(module, name, value)
            status = module.main(case.write(tmp_path))
        return status, capsys.readouterr().out

    return judge


def refuses(verdict, case):
    return verdict[0] == 1 and verdict[1].startswith("NOT PROVED") and case.message in verdict[1]


@pytest.mark.parametrize("case", CASES + [case for *_, case in FORGOTTEN], ids=str)
def test_a_fault_is_refused(judge, case):
    assert refuses(verdict := judge(case), case), verdict


CHECKS = [
    node
    for node in ast.walk(ast.parse(SOURCE))
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "need"
]


@pytest.fixture(scope="module")
def cases_by_line():
    return {}


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.args[1].value)
def test_removing_a_check_makes_a_test_fail(judge, monkeypatch, cases_by_line, check):
    need, lines = referee.need, range(check.lineno, check.end_lineno + 1)

    def recording(holds, *reason):
        if not holds:
            cases_by_line.setdefault(sys._getframe(1).f_lineno, []).append(case)
        need(holds, *reason)

    def without(holds, *reason):
        need(holds or sys._getframe(1).f_lineno in lines, *reason)

    monkeypatch.setattr(referee, "need", recording)
    for case in () if cases_by_line else CASES:
        judge(case)
    monkeypatch.setattr(referee, "need", without)
    own = [case for line in lines for case in cases_by_line.get(line, ())]
    assert own, "no case is refused by this check"
    for case in own:
        verdict = judge(case)
        assert not refuses(verdict, case)
        assert verdict[0] == 0 or not case.forged, verdict


def test_every_refusal_is_such_a_check():
    raising = {
        function.name
        for function in ast.walk(ast.parse(SOURCE))
        if isinstance(function, ast.FunctionDef)
        and any(isinstance(node, ast.Raise | ast.Assert) for node in ast.walk(function))
    }
    assert raising == {"need", "check"}


@pytest.mark.parametrize(("old", "new", "case"), FORGOTTEN, ids=[new for _, new, _ in FORGOTTEN])
def test_remembering_too_much_would_let_a_forgery_pass(judge, old, new, case):
    assert SOURCE.count(old) == 1
    assert (verdict := judge(case, load(SOURCE.replace(old, new))))[0] == 0, verdict


@pytest.mark.parametrize(
    ("case", "promise"), [(peeking(""), "peeks"), (inferring("", "?1?", ""), "undetermined")]
)
def test_the_games_without_their_faults_are_accepted(judge, case, promise):
    status, out = judge(case)
    assert (status, f"\n  {promise} " in out, "silent" in out) == (0, True, False)


def test_too_few_arguments_get_the_usage(capsys):
    assert referee.main(["board.json"]) == 1
    assert "usage:" in capsys.readouterr().out


def test_a_cycle_is_refused(judge):
    case = Case("'f' is undriven or a cycle", circuit=NOT.replace("NOT(a)", "AND(a, f)"))
    assert refuses(judge(case), case)


@pytest.mark.parametrize(
    "steps",
    ["and 2", "xor 2 2 2", "clues 1", "clues; same 4", "clues; sum", "clues; sum 1 1", "\0", "é"],
)
def test_a_malformed_step_is_refused_with_its_line(judge, steps):
    status, out = judge(Case("", steps=f"{steps}; end"))
    assert status == 1
    assert f"certificate:{2 + steps.count(';')}: " in out


@pytest.mark.parametrize("index", range(3))
@pytest.mark.parametrize(
    "content",
    [None, b"", b"\xff\x00\xfe", b"\x1f\x8b\x08", b"[" * 100_000, b"{}", b"aag 1", b"p cnf"],
)
def test_an_unreadable_file_is_refused(tmp_path, capsys, index, content):
    paths = Case("").write(tmp_path)
    Path(paths[index]).unlink() if content is None else Path(paths[index]).write_bytes(content)
    assert referee.main(paths) == 1
    assert capsys.readouterr().out.startswith(f"NOT PROVED: {paths[index]}")


def test_a_bomb_is_not_unpacked(tmp_path, capsys):
    paths = Case("").write(tmp_path)
    Path(paths[2]).write_bytes(gzip.compress(bytes(1 << 22)) * 5000)  # 20 GB
    assert referee.main(paths) == 1
    assert "past the limit" in capsys.readouterr().out


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", " \r").encode("utf-16"),
        lambda text: gzip.compress((text.replace(" ", "\t") + "\n\n").encode()),
    ],
)
def test_files_as_people_save_them(tmp_path, save):
    paths = Case("").write(tmp_path)
    for path in map(Path, paths):
        path.write_bytes(save(path.read_text()))
    assert referee.main(paths) == 0


def test_it_runs_alone_and_prints_its_statement(tmp_path):
    (tmp_path / "referee.py").write_text(SOURCE)
    steps = f"{SETTLE}; lemma 2 : 5; sum 1 1 3 : -1; model; sum 1 1 3 : -2; {FINISH}"
    paths = Case("", "?1?0", steps=steps, more={"require": {"f": 0}, "mines": 1}).write(tmp_path)
    command = [sys.executable, "-I", "-S", "referee.py", *paths]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "requirement   f=0 " in done.stdout
    assert "every layout has 1 mines" in done.stdout
    assert subprocess.run([*command, "--open"], cwd=tmp_path, capture_output=True).returncode == 1


def test_it_is_short_and_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(SOURCE)))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names
    assert SOURCE.count("\n") <= 600


@pytest.mark.parametrize(
    "tiling",
    [
        *NAMED.values(),
        make_tiling("hex", [(1, 1), (-1, -2), (2, 0), (-2, 0), (3, -1), (-3, 0)]),
        make_tiling("tri", [(1, 2), (1, -2), (1, 1), (-1, -1), (0, 3), (0, -3)]),
    ],
    ids=str,
)
def test_its_neighbours_are_those_of_the_tilings(tiling):
    board = Board.from_rows(["?" * 9] * 8, tiling)
    read = referee.Board({**board.header(), "rows": board.rows})
    for cell in range(72):
        near = sorted(divmod(other, 9) for other in read.around(cell))
        assert near == sorted(tiling.neighbours(divmod(cell, 9), board.shape))
