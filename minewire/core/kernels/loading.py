"""The compiled twins of the kernels, which are the inner loops. `setup.py` builds them.

A kernel is plain Python, and gives the same results whether it is compiled or not.
"""

import hashlib
import logging
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TypeVar

_Kernel = TypeVar("_Kernel")


def built(kernel: type[_Kernel]) -> type[_Kernel]:
    """The compiled twin of a kernel's class, or the class itself where there is none."""
    compiled = extension()
    return kernel if compiled is None else getattr(compiled, kernel.__name__)


@cache
def extension() -> ModuleType | None:
    """The compiled kernels, if they were built from the present sources. If not, says so once."""
    try:
        compiled = import_module("minewire.core._kernels")
    except ImportError:
        cause = "it was installed without a C compiler; install one, and then Minewire again"
    else:
        if all(_digest(name) == digest for name, digest in compiled.SOURCES.items()):
            return compiled
        cause = "its kernels have changed since they were built; run scripts/setup"
    logging.getLogger("minewire").warning("minewire: its work will be slow, because %s", cause)
    return None


def _digest(module: str) -> str | None:
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        return None
    return hashlib.sha256(Path(spec.origin).read_bytes()).hexdigest()
