"""What the build fetches, each once: Emscripten, Pyodide, and wheels for WebAssembly."""

import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path

#: These go together: the wheels and the kernels must be for Pyodide's Python and platform.
PYODIDE, PYTHON, PLATFORM, EMSCRIPTEN = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32", "4.0.9"
WHEELS = "numpy==2.6.0", "python-sat==1.9.dev27", "networkx==3.7"


class Tools:
    """The tools in a folder that outlasts the build."""

    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self.prefix = self.made(f"emscripten-{EMSCRIPTEN}-{PYTHON}", _install_emscripten)
        self.pyodide = self.made(f"pyodide-{PYODIDE}", self._fetch_pyodide) / "package"
        self.wheels = self.made("-".join(WHEELS).replace("==", "-"), _fetch_wheels)

    def made(self, name: str, make: Callable[[Path], None]) -> Path:
        """A folder of the cache, which `make` fills unless it has once done so to the end."""
        folder, done = self.cache / name, self.cache / f"{name}.done"
        if not done.exists():
            print(f"making {name}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            self.cache.mkdir(parents=True, exist_ok=True)
            make(folder)
            done.touch()
        return folder

    def run(self, program: str, *arguments: str | Path, folder: Path | None = None) -> str:
        """The output of one of the programs that came with Emscripten."""
        path = f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return subprocess.check_output(
            [self.prefix / "bin" / program, *arguments],
            cwd=folder,
            env=os.environ | {"PATH": path},
            text=True,
        )

    def _fetch_pyodide(self, folder: Path) -> None:
        folder.mkdir()
        name = self.run("npm", "pack", "--silent", f"pyodide@{PYODIDE}", folder=folder).strip()
        with tarfile.open(folder / name) as archive:
            archive.extractall(folder, filter="data")


def _install_emscripten(prefix: Path) -> None:
    """Emscripten, with Node, and Python's headers and compiler of bytecode."""
    if not (conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)):
        raise OSError("micromamba, mamba or conda must be on the PATH, to install Emscripten")
    packages = f"emscripten={EMSCRIPTEN}", f"python={PYTHON}"
    options = "--quiet", "--yes", "--override-channels", "--channel", "conda-forge"
    subprocess.check_call([conda, "create", *options, "--prefix", prefix, *packages])


def _fetch_wheels(folder: Path) -> None:
    options = "--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"
    target = "--platform", PLATFORM, "--python-version", PYTHON, "--dest", folder
    subprocess.check_call([sys.executable, "-m", "pip", "download", *options, *target, *WHEELS])
