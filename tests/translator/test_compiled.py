"""A sample kernel, built as the real ones are, against itself as plain Python."""

import importlib.util
import itertools
import runpy
import shutil
from pathlib import Path

import pytest
from setuptools import Distribution
from setuptools.errors import CompileError

from kernels.build import BuildKernels, Kernels
from kernels.program import Source

HERE = Path(__file__).parent
SAMPLES = {
    name: Source(f"{name}.py", (HERE / f"{name}.py").read_text("utf-8"))
    for name in ("sample", "sample_neighbour")
}
pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")


def build(folder, name, modules=SAMPLES, checked=False):
    """The module that the build leaves under that name."""
    command = BuildKernels(Distribution({"ext_modules": [Kernels(modules, name)]}))
    command.build_lib, command.build_temp = str(folder), str(folder / "temp")
    command.checked = checked
    command.ensure_finalized()
    command.run()
    spec = importlib.machinery.PathFinder.find_spec(name, [str(folder)])
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="module")
def plain():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(HERE)
        return runpy.run_path(HERE / "sample.py")["Sample"]


def assert_same_as_plain(compiled, plain):
    pairs = list(itertools.product([-1001, -7, -1, 0, 2, 9, 5000], [-45, -2, 1, 3, 40]))
    for method in "names", "arithmetic", "order", "lists", "large":
        ours, theirs = compiled([5, 70_000, -3]), plain([5, 70_000, -3])
        for pair in pairs[:: 7 if method == "order" else 1]:
            assert getattr(ours, method)(*pair) == getattr(theirs, method)(*pair), (method, pair)
    assert ours.spin(5000) == theirs.spin(5000) == 5
    with pytest.raises(ZeroDivisionError):
        ours.quotient(1, 0)
    with pytest.raises(OverflowError):
        ours.quotient(1 << 64, 1)
    with pytest.raises(OverflowError):
        compiled([1 << 31])
    with pytest.raises(ZeroDivisionError):
        ours.fault(-1, 0, lambda: 1 // 0)
    assert not hasattr(ours, "_bump")


def test_the_ordinary_build_equals_plain_python(tmp_path, plain):
    assert_same_as_plain(build(tmp_path, "ordinary").Sample, plain)


def test_the_checked_build_equals_plain_python_or_names_the_line(tmp_path, plain):
    module = build(tmp_path, "checked", checked=True)
    assert_same_as_plain(module.Sample, plain)
    lines = SAMPLES["sample"].text.splitlines()
    for which, number, mark, cause in [
        (0, 3, "index", "outside its list"),
        (0, -1, "index", "outside its list"),
        (1, 1 << 32, "product", "outgrew 62 bits"),
        (2, 1 << 31, "narrow", "outgrew 31 bits"),
        (3, 63, "shift", "not by 0 to 62 bits"),
        (3, -1, "shift", "not by 0 to 62 bits"),
        (4, 0, "assertion", "is false"),
        (5, 0, "null", "is None"),
        (6, 0, "domain", "no finite value"),
        (7, 0, "endless", "without a Check"),
    ]:
        [line] = [n for n, text in enumerate(lines, 1) if text.endswith(f"# {mark}")]
        with pytest.raises(module.KernelCheckError, match=f"sample.py:{line}: .*{cause}"):
            module.Sample([1, 2, 3]).fault(which, number, print)


@pytest.mark.parametrize("compiler", ["cc", "no-such-compiler"])
def test_a_translation_error_fails_the_build(tmp_path, monkeypatch, compiler):
    monkeypatch.setenv("CC", compiler)
    with pytest.raises(SystemExit, match=r"error: bad\.py:2: "):
        build(tmp_path, "bad", {"bad": Source("bad.py", '"""Kernel: bad."""\nimport os')})


def test_an_error_of_the_c_compiler_fails_the_build(tmp_path, monkeypatch):
    # This breaks the extension's C code, but not Python's headers.
    monkeypatch.setenv("CFLAGS", "-DPyInit_broken=1")
    with pytest.raises(CompileError):
        build(tmp_path, "broken", {})


def test_without_a_c_compiler_the_build_leaves_the_reason(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(ImportError, match="no working C compiler"):
        build(tmp_path, "absent")
