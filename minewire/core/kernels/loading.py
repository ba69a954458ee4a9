"""The compiled twins of the kernels, which are the inner loops. `setup.py` builds them.

A kernel is plain Python, and gives the same results whether it is compiled or not.
"""

import hashlib
import logging
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TypeVar

_Kernel = TypeVar("_Kernel")
#: It lies outside the package, so a checkout that hides the installed package still finds it.
_MODULE = "_minewire_kernels"


def built(kernel: type[_Kernel]) -> type[_Kernel]:
    """The compiled twin of a kernel's class, or the class itself where there is none."""
    compiled = extension()
    return kernel if compiled is None else getattr(compiled, kernel.__name__)


@cache
def extension() -> ModuleType | None:
    """The compiled kernels, if they were built from the present sources. If not, says so once."""
    try:
        compiled = import_module(_MODULE)
    except ModuleNotFoundError:
        cause = f"its kernels have not been built for {sys.executable}"
    except ImportError as error:
        # The build leaves a module that raises this if it finds no C compiler.
        cause = f"its kernels do not load: {error}"
    else:
        changed = [name for name, digest in compiled.SOURCES.items() if _digest(name) != digest]
        if not changed:
            return compiled
        cause = f"{compiled.__file__} was built from another version of {changed[0]}"
    remedy = "to build them, run `pip install .` or scripts/setup in Minewire's source folder"
    logging.getLogger("minewire").warning("minewire: work will be slow, as %s; %s", cause, remedy)
    return None


def _digest(module: str) -> str | None:
    """The digest of a module's text, whatever its line ends; None if there is no such module."""
    # It is looked up by its path, since importing its packages would load the compiler.
    package, *names = module.split(".")
    for folder in sys.modules[package].__path__:
        if (file := Path(folder, *names).with_suffix(".py")).is_file():
            return hashlib.sha256(file.read_text("utf-8").encode()).hexdigest()
    return None
