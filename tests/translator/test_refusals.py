"""What the translator must refuse. The line that it must name ends in `# here`."""

from textwrap import dedent, indent

import pytest

from kernels.module import translate
from kernels.program import Source
from kernels.types import TranslationError

PRELUDE = '''\
"""Kernel: a sample."""
from minewire.core.kernels.declarations import Big, Check, Small, big, exported, without_lock
class Cell:
    value: Small
    next: Cell | None
    cells: list[Cell]
    numbers: list[Small]
    def bump(self, by: int) -> int:
        self.value += by
        return self.value
def nothing() -> None:
    return
'''

MODULES = [
    ("import os  # here", "cannot have `import os`"),
    ("from os import getpid  # here", "cannot import os.getpid"),
    ("from math import floor  # here", "cannot import math.floor"),
    ("from . import other  # here", "cannot have"),
    ("from minewire.plain import N  # here", "cannot import minewire.plain.N"),
    ("print(1)  # here", "cannot have"),
    ("if True:  # here\n    N = 1", "cannot have"),
    ("N = 1\nN = 2  # here", "N is defined twice"),
    ("N = 1\nN += 1  # here", "cannot have"),
    ("def nothing() -> None:  # here\n    pass", "nothing is defined twice"),
    ("class Cell:  # here\n    x: int", "Cell is defined twice"),
    ("N = [1, 2]  # here", "must be arithmetic"),
    ("N = len('ab')  # here", "must be arithmetic"),
    ("N = 'a'  # here", "at most 62 bits"),
    ("N = 1 << 63  # here", "at most 62 bits"),
    ("N = 1 // 0  # here", "has no value"),
    ("class A(Cell):  # here\n    x: int", "no base class"),
    ("class A:\n    x: int = 1  # here", "only fields without values"),
    ("class A:\n    x: int\n    x: float  # here", "A.x is defined twice"),
    ("class A:\n    x: int\n    def x(self) -> None: pass  # here", "A.x is defined twice"),
    ("class A:\n    x: Big  # here", "cannot hold a Big"),
    ("class A:\n    x: list[int]  # here", "cannot hold a Python object"),
    ("class A:\n    x: int | None  # here", "cannot hold a Python object"),
    ("class A:\n    x: complex  # here", "no type `complex`"),
    ("class A:\n    def __len__(self) -> int:  # here\n        return 0", "plain methods"),
    ("class A:\n    @property  # here\n    def x(self) -> int: return 0", "only decorators"),
    ("class A:\n    def f(this) -> None: pass  # here", "must be self"),
    ("@exported  # here\ndef f() -> None: pass", "only decorators"),
    ("def f(x: int = 1) -> None: pass  # here", "no defaults"),
    ("def f(*x: int) -> None: pass  # here", "no defaults, stars"),
    ("def f(x) -> None: pass  # here", "x has no type"),
    ("def f(): pass  # here", "result of f has no type"),
    ("def f(x: dict[int, Cell]) -> None: pass  # here", "cannot hold a Cell"),
    ("async def f() -> None: pass  # here", "cannot have"),
    ("def f(n: int) -> int:  # here\n    if n:\n        return 1", "may end without a return"),
    ("def f(n: int) -> int:\n    return f(n)  # here", "recursive"),
    (
        "class A:\n    @exported\n    def f(self) -> list[Cell]:  # here\n        return []",
        "cannot return a list",
    ),
    ("class A:\n    @exported\n    def f(self, c: Cell | None) -> None: pass  # here", "be None"),
    (
        "class A:\n    @exported\n    def f(self, xs: list[Small]) -> None:\n"
        "        xs[0] = 1  # here",
        "passes a copy",
    ),
    (
        "class A:\n    @exported\n    def f(self, xs: list[Cell]) -> None:\n"
        "        xs.clear()  # here",
        "passes a copy",
    ),
    (
        "def pair() -> int:\n    return len([1, 2])  # here\n"
        "class A:\n    @without_lock\n    def run(self) -> int:\n        return pair()",
        "run runs it without Python's lock",
    ),
    (
        "class A:\n    @without_lock\n    def run(self, check: Check) -> None: pass  # here",
        "without Python's lock",
    ),
]

BODIES = [
    ("cell.bump(by=1)  # here", "by keyword"),
    ("max(n, 1, key=abs)  # here", "by keyword"),
    ("cell.bump()  # here", "not the arguments of bump"),
    ("cell.bump(1, 2)  # here", "not the arguments of bump"),
    ("cell.bump(*items)  # here", "with a star"),
    ("cell.bump(0.5)  # here", "float, not int"),
    ("cell.bump(big(n))  # here", "Big, not int"),
    ("cell.value = big(n) << 70  # here", "Big, not int"),
    ("cell.value /= 2  # here", "float, not int"),
    ("cell.other = 1  # here", "declares no field other"),
    ("cell.missing()  # here", "cannot call this missing"),
    ("n = cell.bump  # here", "declares no field bump"),
    ("Cell(1)  # here", "takes no arguments"),
    ("n = N  # here", "N is neither a local variable nor a constant"),
    ("n = n**2  # here", "cannot use the expression"),
    ("n = 1 << 64  # here", "62 bits"),
    ("n = 99999999999999999999  # here", "cannot hold the constant"),
    ("x = 1.5 % n  # here", "% on a float"),
    ("x = 1\nx = 0.5  # here", "types int and float"),
    ("x = 1\nx: float = 0.5  # here", "already has another type"),
    ("x = 1 if n else 0.5  # here", "mixes the types"),
    ("x = cell or cell.next  # here", "cannot give a record"),
    ("x: bool = n  # here", "int, not bool"),
    ("x = nothing()  # here", "has no value"),
    ("if n:\n    x = 1\nn = x  # here", "x may have no value"),
    ("for x in range(n):\n    pass\nn = x  # here", "x may have no value"),
    ("y = [x for x in items]\nn = x  # here", "x is neither"),
    ("for x in range(0, 9, n):  # here\n    pass", "step of a range"),
    ("for x in n:  # here\n    pass", "cannot run over"),
    ("x = n is n  # here", "`is` compares only"),
    ("x = cell == cell  # here", "Cell, not Python object"),
    ("x = cell in cell.cells  # here", "Cell, not Python object"),
    ("x = cell.cells[1:]  # here", "cannot be sliced"),
    ("x = cell.cells + cell.cells  # here", "not Python object"),
    ("x = sorted(cell.numbers)  # here", "not Python object"),
    ("x = (cell, 1)  # here", "Cell, not Python object"),
    ("a, b = cell.cells  # here", "cannot assign"),
    ("items.append(cell)  # here", "Cell, not Python object"),
    ("cell.cells.reverse()  # here", "cannot call this reverse"),
    ("cell.cells.pop(0)  # here", "cannot call this pop"),
    ("cell.numbers.append(1)  # here", "cannot call this append"),
    ("cell.numbers = [1] * n  # here", "only [0] * n"),
    ("cell.numbers = items  # here", "not list[Small]"),
    ("x = [each.bump(1) for each in cell.cells]  # here", "can make no calls"),
    ("x = sum(each for each in items)  # here", "cannot use the expression"),
    ("x = lambda: 1  # here", "cannot use the expression"),
    ("x = f'{n}'  # here", "cannot use the expression"),
    ("x = (y := 1)  # here", "cannot use the expression"),
    ("x = round(0.5)  # here", "cannot call"),
    ("assert cell.bump(1)  # here", "assertion can make no call"),
    ("del cell.cells[0]  # here", "cannot use the statement"),
    ("global N  # here", "cannot use the statement"),
    ("yield n  # here", "cannot use the statement"),
    ("try:  # here\n    pass\nfinally:\n    pass", "cannot use the statement"),
    ("with items:  # here\n    pass", "cannot use the statement"),
    ("def inner() -> None:  # here\n    pass", "cannot use the statement"),
    ("match n:  # here\n    case 1:\n        pass", "cannot use the statement"),
    ("return 1  # here", "int, not None"),
]
HEAD = "def sample(cell: Cell, n: int, items: list[int]) -> None:\n"
CASES = [*MODULES, *((HEAD + indent(body, "    "), cause) for body, cause in BODIES)]


def modules(text, **others):
    texts = {"sample": PRELUDE + text, "plain": "N = 1", "other": '"""Kernel: N."""\nN = 5'}
    return {f"minewire.{n}": Source(f"{n}.py", text) for n, text in (texts | others).items()}


def test_the_frame_of_these_cases_is_accepted():
    assert "f2_sample" in translate(modules(HEAD + "    cell.bump(n)"))


@pytest.mark.parametrize(("text", "cause"), CASES, ids=[cause for _, cause in CASES])
def test_it_is_refused_with_file_and_line(text, cause):
    lines = (PRELUDE + text).splitlines()
    [number] = [number for number, line in enumerate(lines, 1) if line.endswith("# here")]
    with pytest.raises(TranslationError) as refusal:
        translate(modules(text))
    assert str(refusal.value).startswith(f"sample.py:{number}: ")
    assert cause in str(refusal.value)


def test_other_code_may_ask_only_for_exported_classes():
    with pytest.raises(TranslationError, match=r"plain\.py:2: Cell is no kernel's class with an"):
        translate(modules("", plain="\ncell = built(Cell)()"))


def test_classes_that_python_sees_need_different_names():
    text = dedent("""\
        class Twin:
            @exported
            def __init__(self) -> None: pass
        """)
    with pytest.raises(TranslationError, match="two classes that Python sees are named Twin"):
        translate(modules(text, other=PRELUDE + text))
