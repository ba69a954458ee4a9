"""For each check that the referee makes, files with a fault that only this check refuses."""

from helpers.printed_referee import BUF, FINISH, NOT, NOTHING, SETTLE, WIRE, Case, pins

A = "INPUT(a)\n"


def rule(*steps, cells="square", **more):
    return {"version": 2, "tiling": {"cells": cells, "neighbours": steps, **more}}


def variant(message, *rules, cells="square", neighbours=None, **options):
    tiling = {"cells": cells, "rules": rules} | ({"neighbours": neighbours} if neighbours else {})
    return Case(message, more={"version": 3, "tiling": tiling}, forged=False, **options)


def played(message, rows, flags, steps, **options):
    """A board without pins, whose cells are the variables from 1, and a start at the first."""
    steps = "; ".join(filter(None, ["clues", flags, "model; total 1; play", steps, "end"]))
    return Case(message, rows, {"start": [0, 0]}, NOTHING, steps, **options)


def zero_beside_a(message, clues, model, **options):
    """The input a is pinned to a cell that a 0 keeps safe, so a = 1 has no layout."""
    steps = f"clues; same 6 2 : 1; {clues}model; {model}total 1; part 1 2 : -1; play; end"
    return Case(message, "0?", pins(a=[0, 1]), A, steps, **options)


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


def inferring(message, rows, more_steps, trial="1", **options):
    steps = f"clues; same 8 2 : 1; same 12 3 : 5; {more_steps}model; try {trial}; {FINISH}"
    return Case(message, rows, steps=steps, more={"problem": "inference"}, **options)


def ordered(*order):
    return {"circuit": BUF, "more": {"problem": "best-play", "order": order}, "forged": False}


TOSS = ("01*/011", "same 6 1 : 6")
SEVENTEEN = " ".join(f"1 {v} -1 {v}" for v in range(20, 54, 2))
AS_X1 = pins({"f": [0, 2]}, x1=[0, 0])
SIDEWAYS = (0, 1), (0, -1)
NAMES = "i0 a\no0 f\n"

BOARD_FILE = [
    Case("no board file", more={"format": "minewire-layout"}),
    Case("no board file of version 1", more={"version": 4}),
    Case("no board file of version 1", more={"version": True}),
    Case("no board file of version 1", more={"version": 1.0}),
    Case("'wrap' is unknown in a board", more={"wrap": True}),
    Case("'rules' is unknown in a board", more={"rules": ["liar"]}),
    Case("'target' is unknown in a board for consistency", more={"target": {"f": 1}}),
    Case("'order' is unknown in a board for consistency", more={"order": []}),
    Case("'liar' is unknown in a rule", more=rule(*SIDEWAYS, liar=1)),
    Case("'inouts' is unknown in \"pins\"", keys={"pins": Case().keys["pins"] | {"inouts": {}}}),
    Case('"require" must be an object', more={"require": []}),
    Case("a list of strings", more={"rows": [["?", "1", "?"]]}, forged=False),
    Case("a list of strings", more={"rows": "?"}, forged=False),
    Case("with some cell", rows="", forged=False),
    Case("rows differ", rows="?1?/", forged=False),
    Case("a cell is no clue", rows="?1X", forged=False),
    Case("not square, hex or tri", more=rule(*SIDEWAYS, cells="cubes"), forged=False),
    Case("has version 2", more=rule(*SIDEWAYS) | {"version": 1}),
    Case("two whole numbers", more=rule((0, True), (0, -1))),
    Case("two whole numbers", more=rule((0, 1, 2), (0, -1)), forged=False),
    Case("24 other cells", more=rule(*SIDEWAYS, (0, 0))),
    Case("listed twice", more=rule(*SIDEWAYS, (1, 0), (1, 0), (-1, 0))),
    Case("version 3", more=rule(*SIDEWAYS, *((i, 0) for i in range(-6, 7) if i)), forged=False),
    Case("version 3", more=rule(*SIDEWAYS, (1, 0)), forged=False),
    Case("version 3", more=rule(*SIDEWAYS, (1, 0), (-1, 0), cells="hex"), forged=False),
    Case("version 3", rows="?1?_"),
    Case("first clicks are for", rows="?1?_", more={"version": 3, "start": [0, 1]}, forged=False),
    Case("a mine total is balanced", more={"mines": 1, "unclaimed": ["balanced"]}),
    Case("can be left unclaimed", more={"unclaimed": ["faithful"]}),
    Case('"numbers" is a list', more={"numbers": [0, 1, 2.0]}),
    Case("no whole number", more={"mines": 1.0}),
    Case("off the board", keys=pins({"f": [1, -1]}, a=[0, 0])),
    Case("off the board", keys=pins({"f": [0, -1]}, a=[0, 0])),
    Case("off the board", keys=pins({"f": [-1, 2]}, a=[0, 0])),
    Case("off the board", keys=pins({"f": [0, 2]}, a=[False, 0])),
    Case("off the board", keys=pins({"f": [0, 2, 7]}, a=[0, 0])),
    Case("value is not 0 or 1", more={"require": {"f": "1"}}, forged=False),
    Case("value is not 0 or 1", more={"require": {"f": 0.5}}, forged=False),
]

CIRCUIT_FILE = [
    Case("the name says a formula", circuit_name="not.formula"),
    Case("the name says DIMACS", circuit_name="not.CNF.gz"),
    Case("no clear meaning", circuit=f"{NOT}# \u2028INPUT(b)"),
    Case("'f' is defined twice", circuit=BUF + "f = NOT(a)"),
    Case("'a' is defined twice", circuit=A + NOT),
    Case("line 3 is no plain .bench", circuit=NOT.replace("NOT(a)", "NOT(a")),
    Case("line 1 is no plain .bench", circuit=f"LATCH(a)\n{NOT}", forged=False),
    Case("line 3 is no plain .bench", circuit=NOT.replace("NOT", "DFF"), forged=False),
    Case("no INPUT and no OUTPUT", "0", {}, "", f"clues; model; {FINISH}"),
    Case("'b' is undriven", circuit=NOT.replace("NOT(a)", "NOT(b)"), forged=False),
    Case("'b' is undriven", circuit=NOT + "unread = NOT(b)", forged=False),
    Case("without latches", circuit=f"aag 1 1 1 1 0\n2\n3\n{NAMES}", forged=False),
    Case("without latches", circuit="aag 1 2 0 -1 0\n2\n", forged=False),
    Case("fewer lines than its header", circuit="aag 2 1 0 1 1\n2\n3\n", forged=False),
    Case("line 4 does not have", circuit=f"aag 2 1 0 1 1\n2\n3\n4 2 2 2\n{NAMES}", forged=False),
    Case("line 2 does not have", circuit=f"aag 0 1 0 1 0\n2\n3\n{NAMES}"),
    Case("line 3 does not have", circuit=f"aag 1 1 0 1 0\n2\n0_3\n{NAMES}"),
    Case("3 is a negation", circuit=f"aag 1 1 0 1 0\n3\n2\n{NAMES}"),
    Case("line 6 is neither", circuit=f"aag 1 1 0 1 0\n2\n3\n{NAMES}i1 b"),
    Case("line 6 is neither", circuit=f"aag 1 1 0 1 0\n2\n3\n{NAMES}4 2 2"),
    Case("'i0' is defined twice", circuit=f"aag 1 1 0 1 0\n2\n3\ni0 b\n{NAMES}"),
    Case("the header 'p cnf", keys=AS_X1, circuit="p cnf 1 1 1\n-1 0"),
    Case("limit of 0", keys=AS_X1, circuit="p cnf 1 1\n-1 0", limits={"MAX_VARIABLES": 0}),
    Case("line 2 has more than", keys=AS_X1, circuit="p cnf 1 1\n-0_1 0"),
    Case("line 2 has more than", keys=AS_X1, circuit="p cnf 1 1\na 1 0\n-1 0", forged=False),
    Case("line 3 has more than", keys=AS_X1, circuit="p cnf 1 1\n-1 0\n%\n1 0", forged=False),
    Case("do not fit the header", keys=AS_X1, circuit="p cnf 1 2\n-1 0"),
    Case("do not fit the header", keys=AS_X1, circuit="p cnf 1 1\n-1 0 1"),
]

CERTIFICATE_FILE = [
    Case("past the limit of 1280", steps=WIRE + " " * 1280, limits={"ALLOWANCE": 0}),
    Case("first line", header="minewire-certificate 2"),
    Case("3: expected a word", steps=WIRE.replace("clues", "clues; lemma 1e9"), forged=False),
    Case("2: expected a word", steps=f"lemma 1 {'9' * 19}; {WIRE}"),
    Case("2: expected a word", steps=f"lemma 1 -2; {WIRE}"),
    Case("2: expected a word", steps=f"and -2 2; {WIRE}", forged=False),
    Case("5: expected a word", steps=WIRE.replace("model", "model : 1")),
    Case("7: expected a word", steps=WIRE.replace("play", "play 1")),
    Case("at most 2097152 characters", steps=f"lemma{' ' * (1 << 21)}1; {WIRE}"),
    Case("cut short", circuit=BUF, steps=f"{SETTLE}; model"),
    Case("'end' is no step of the section 'clues'", steps=f"{SETTLE}; end", circuit=BUF),
    Case("'try' is no step", steps=WIRE.replace("model", "model; try 1"), forged=False),
]

SUBJECT = [
    Case("one lacks the output 'f'", keys=pins(a=[0, 0])),
    Case("must set pins to 0 or 1", more={"require": {"g": 1}}, forged=False),
    Case("set each pin once, to 0 or 1", words=("f=2",)),
    Case("set each pin once, to 0 or 1", words=("f=0", "f=1"), forged=False),
]

DEDUCTION = [
    Case(
        "reads no earlier variable",
        circuit=BUF,
        steps="xor 4 1; lemma 4 : 2; lemma : -1 2; clues; same 6 2 : 1; same 10 3 : 4; model; "
        f"sum 1 1 3 -1 2 : -2; {FINISH}",
    ),
    zero_beside_a("2 is no fact", "", "lemma 3 : 2; sum 1 1 2 : -1; ", forged=False),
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
    Case("may be true where", "?", {}, NOTHING, f"clues; same 2 0; model; {FINISH}"),
    Case("may be false where", "?", {}, NOTHING, f"clues; same 2 1; model; {FINISH}"),
    Case("not always 0", circuit=BUF, steps=f"{SETTLE}; model; sum 1 1 3 -1 2; {FINISH}"),
]

CONSISTENCY = [
    Case("do not fix the cell [0, 0]", "?1?", {}, NOTHING, f"clues; same 6 3 : 2; model; {FINISH}"),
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
]

GAMES = [
    Case("the problem is unknown", more={"problem": "chess"}, forged=False),
    peeking("lacks a fresh input", more={"problem": "solvability"}, forged=False),
    peeking("a fresh input too many", circuit=BUF),
    peeking("must set pins", circuit=BUF, more={"target": {"b": 1}}, forged=False),
    peeking("each input once", **ordered()),
    peeking("each input once", **ordered(["choose", ["a"]], ["draw", ["a"]])),
    peeking("an order is a list", **ordered(["guess", ["a"]])),
    peeking("an order is a list", **ordered(["choose", "a"])),
    peeking("not both", more={"target": {"f": 1}, "require": {"f": 0}}),
    peeking("a peek is a covered cell", "peek 5", "peek 4", forged=False),
    peeking("a peek is a covered cell", "peek 5", "peek 1", forged=False),
    peeking("3 is no call that is still open", "peek 9 2", "peek 9 3", forged=False),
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
    inferring("one number for each input", "?1?", "", trial="1 0"),
    inferring("the cell [0, 3] may be certain", "?1??0", "same 14 0 : 8; "),
    inferring(
        "no cell is safe",
        "?1?",
        "",
        keys=pins({"f": [0, 1]}, a=[0, 0]),
        circuit="aag 1 1 0 1 0\n2\n0\ni0 a\no0 f",
    ),
]

REPLAY = [
    played("start is no 0", "1*", "same 4 1 : 1", "open 1"),
    played("not uncovered", "01*10", "same 6 1 : 2", "open 1 2 5 4"),
    played("not uncovered", "01*", "same 6 1 : 2", "open 1 2 0", forged=False),
    played("not uncovered", "01*", "same 6 1 : 2", "open 1 2 3", forged=False),
    played("only clues and flags", "00", "", "open 1; look 0"),
    played("decides nothing alone", *TOSS, "open 1 2 2", forged=False),
    played("only clues and flags", "0?0", "same 4 0 : 1", "look 2 1; decide : 1"),
    played("too far away", "000000", "", "open 1 2 3 4; look 6 1 5; decide : 5"),
    played("may contradict", "01*", "same 6 1 : 2", "open 1; look 3 2; decide : 2"),
    played("looks at no cell", "0", "", "decide"),
    played("guesses", *TOSS, "open 1; look 3 2 : 3; decide : 2; open 2"),
    played("misses a clue", *TOSS, "open 1"),
]

VARIANTS = [
    variant("only one rule for clues", "liar", "modulo"),
    variant("is for squares", "quad", cells="hex"),
    variant("no rule here is 'snake'", "snake"),
    Case('"rules" must be a list', more=rule(*SIDEWAYS, rules={})),
    variant("a name or an object", 7),
    variant("has no weights or scores", {"patterns": {"?" * 8: 1}, "shows": {}}),
    variant("a list of objects", {"forbidden": {}}),
    variant("true or false", {"forbidden": [{"mines": [[0, 0], [0, 1]], "overhang": 1}]}),
    variant("has no weight", {"weights": [1]}),
    variant("under 100", {"weights": [100] + [1] * 7}),
    variant("a sign for each", {"patterns": {"*": 1}}),
    variant("shows a whole number", {"shows": {"1": [1, -1]}}),
    variant("the clue [0, 3] may fail", "modulo", rows="?1?0"),
    variant("may be forbidden", "horizontal", steps=f"{SETTLE}; model; {FINISH}"),
    variant(
        "the cell [0, 2] may tell",
        "modulo",
        rows="?1??1?",
        keys=pins(a=[0, 0], b=[0, 3]),
        circuit=A + "INPUT(b)",
        steps=f"clues; same 6 2 : 1; same 10 3 : 4; same 12 4 : 2; same 16 5 : 7; model; {FINISH}",
    ),
    Case("may show another number", more={"numbers": [1]}),
    Case("may have another value", steps=WIRE.replace("model", "model; among 1 1 0 1 2")),
    Case("a huge sum", more={"numbers": [0, 1]}, limits={"MAX_SUM": -1}),
    variant(
        "more unknown cells",
        "liar",
        rows="?????/?????/??1??/?????/?????",
        steps="clues; lemma 4 : 14; end",
        neighbours=[(i, j) for i in range(-2, 3) for j in range(-2, 3) if i or j],
    ),
]

BOARD_CASES = [
    *BOARD_FILE,
    *VARIANTS,
    *CIRCUIT_FILE,
    *CERTIFICATE_FILE,
    *SUBJECT,
    *DEDUCTION,
    *CONSISTENCY,
    *GAMES,
    *REPLAY,
]
