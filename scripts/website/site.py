"""The playground's folder: its own files, Pyodide, Python's packages, and a first example."""

import json
import shutil
import tempfile
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from minewire.playground import answer

from .tools import Tools
from .wasm import MODULE, build_kernels
from kernels.program import Source

ROOT = Path(__file__).resolve().parents[2]
_SOURCES = ROOT / "playground"
_RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
#: What the browser has no use for.
_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "tests", "testing", "examples", "f2py", "include", "*.data"),
    *("*.pyi", "*.pxd", "*.a"),
)
#: A file that marks a folder as the playground's, which a new build may replace.
_MARK = "packages.zip"


def build(output: Path) -> int:
    """Fill a folder, and give the bytes in it."""
    if output.exists() and any(output.iterdir()) and not (output / _MARK).exists():
        raise OSError(f"{output} holds other files, which a build would replace")
    tools = Tools(ROOT / "build" / "playground")
    with tempfile.TemporaryDirectory() as scratch:
        site, packages = Path(scratch, "site"), Path(scratch, "packages")
        shutil.copytree(_SOURCES, site)
        (site / "pyodide").mkdir()
        for name in _RUNTIME:
            shutil.copy(tools.pyodide / name, site / "pyodide")
        shutil.copytree(
            tools.made(f"{tools.wheels.name}-bytecode", partial(_unpack, tools)), packages
        )
        _add_minewire(tools, packages)
        shutil.make_archive(str(site / "packages"), "zip", packages)
        _write_example(site)
        shutil.rmtree(output, ignore_errors=True)
        shutil.copytree(site, output)
    return sum(path.stat().st_size for path in output.rglob("*") if path.is_file())


def _unpack(tools: Tools, folder: Path) -> None:
    """The wheels, with bytecode in place of their sources: that is smaller, and starts sooner."""
    with tempfile.TemporaryDirectory() as scratch:
        for wheel in sorted(tools.wheels.glob("*.whl")):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(scratch)
        shutil.copytree(scratch, folder, ignore=_UNUSED)
    tools.run("python", "-m", "compileall", "-q", "-j0", "-b", "-s", folder, folder)
    for source in folder.rglob("*.py"):
        source.unlink()


def _add_minewire(tools: Tools, packages: Path) -> None:
    """Minewire keeps its sources, since it reads some of them."""
    package, parts = packages / "minewire", ("gadgets", "reduce", "verify")
    ignore = shutil.ignore_patterns("__pycache__")
    for entry in (ROOT / "minewire").iterdir():
        source = ROOT / entry.name if entry.name in parts else entry
        if source.is_file():
            package.mkdir(exist_ok=True)
            shutil.copy(source, package)
        elif entry.name not in ("cli", "__pycache__"):
            shutil.copytree(source, package / entry.name, ignore=ignore)
    names = {path: path.relative_to(packages) for path in sorted(package.rglob("*.py"))}
    modules = {
        ".".join(name.with_suffix("").parts): Source(name.as_posix(), path.read_text("utf-8"))
        for path, name in names.items()
    }
    shutil.copy(build_kernels(tools, modules), packages / f"{MODULE}.so")
    unchecked = "--invalidation-mode", "unchecked-hash"
    tools.run("python", "-m", "compileall", "-q", "-j0", *unchecked, "-s", packages, package)
    shutil.copy(ROOT / "LICENSE", package)


def _write_example(site: Path) -> None:
    """The answers for the form as it opens, so that a board shows while Python loads."""
    form = json.loads((site / "form.json").read_text("utf-8"))
    answers = {
        job: json.loads(answer(json.dumps(form | {"job": job}))) for job in ("compile", "verify")
    }
    (site / "example.json").write_text(json.dumps(answers), "utf-8")


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        """Requests are not worth a line each."""


def server(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    """A server of the folder, to this machine alone."""
    return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=folder))
