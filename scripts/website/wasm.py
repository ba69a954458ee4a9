"""The kernels as an extension module for Pyodide."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from .tools import PYODIDE, PYTHON, Tools
from kernels.module import translate
from kernels.program import Source

MODULE = "_minewire_kernels"
_ASK_PYODIDE = """
const { loadPyodide } = await import("./pyodide.mjs");
const code = "import json, sysconfig; json.dumps(sysconfig.get_config_vars())";
console.log((await loadPyodide()).runPython(code));
"""
#: As in the native build, fused multiply-adds would give other boards than plain Python does.
_FLAGS = "-O2", "-ffp-contract=off", "-fno-strict-aliasing", "-fPIC", "-DNDEBUG"


def build_kernels(tools: Tools, modules: Mapping[str, Source]) -> Path:
    """The compiled module of the kernels among these modules."""
    text = translate(modules, False)

    def compile_in(folder: Path) -> None:
        headers = folder / "include"
        shutil.copytree(tools.prefix / "include" / f"python{PYTHON}", headers)
        _configure(tools, headers / "pyconfig.h")
        (folder / f"{MODULE}.pyx").write_text(text, "utf-8")
        subprocess.check_call([sys.executable, "-m", "cython", f"{MODULE}.pyx"], cwd=folder)
        tools.run("emcc", *_FLAGS, "-Iinclude", "-c", f"{MODULE}.c", folder=folder)
        # Linking at -O0 leaves out wasm-opt, which conda-forge has in too old a version.
        exports = "-sSIDE_MODULE=2", f"-sEXPORTED_FUNCTIONS=_PyInit_{MODULE}"
        tools.run("emcc", "-O0", *exports, f"{MODULE}.o", "-o", f"{MODULE}.wasm", folder=folder)

    digest = hashlib.sha256(f"{PYODIDE} {_FLAGS} {text}".encode()).hexdigest()[:16]
    return tools.made(f"kernels-{digest}", compile_in) / f"{MODULE}.wasm"


def _configure(tools: Tools, header: Path) -> None:
    """Give this machine's `pyconfig.h` the values of Pyodide's, such as the size of a pointer."""
    asked = tools.run("node", "--input-type=module", "-e", _ASK_PYODIDE, folder=tools.pyodide)
    values = json.loads(asked)

    def line(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        if not isinstance(value := values.get(name), int):
            return match[0]
        return f"#define {name} {value}" if value else f"/* #undef {name} */"

    setting = r"(?m)^#\s*define (\w+) .*$|^/\* #\s*undef (\w+) \*/$"
    header.write_text(re.sub(setting, line, header.read_text("utf-8")), "utf-8")
