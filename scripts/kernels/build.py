"""The step of setuptools that translates the kernels and compiles them."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

from .module import translate
from .program import Source
from .types import TranslationError

#: It is a top-level module, so that a checkout of Minewire finds the one that was installed.
MODULE = "_minewire_kernels"
#: Fused multiply-adds round differently, and would give other boards than plain Python does.
_FLAGS = ["-g0", "-ffp-contract=off", "-fno-strict-aliasing"]
#: A checked build is made for one run of the tests, so it should be quick to compile. It shows that
#: no kernel overflows, so the ordinary build can do without Python's integers that wrap round.
_CHECKED, _FAST = ["-Og"], ["-O3", "-fno-wrapv"]


class Kernels(Extension):
    """The extension that is made of the kernels among these modules."""

    def __init__(self, modules: Mapping[str, Source], name: str = MODULE) -> None:
        super().__init__(name, sources=[])
        self.modules = modules


class BuildKernels(build_ext):
    """Builds `Kernels`. Every error fails the build, but for the lack of a C compiler."""

    user_options = [  # noqa: RUF012
        *build_ext.user_options,
        ("checked", None, "test indices and overflow at run time"),
    ]
    boolean_options = [*build_ext.boolean_options, "checked"]  # noqa: RUF012

    def initialize_options(self) -> None:
        super().initialize_options()
        self.checked = False
        self.skipped: list[Extension] = []

    def run(self) -> None:
        super().run()
        for extension in self.skipped:
            # In the place of the extension goes a module that says why there is none.
            cause = "the install found no working C compiler with Python's headers"
            stand_in = Path(self.get_ext_fullpath(extension.name)).with_name(f"{extension.name}.py")
            stand_in.parent.mkdir(parents=True, exist_ok=True)
            stand_in.write_text(f"raise ImportError({cause!r})\n", "utf-8")
            self.warn(f"Minewire will be slow, because {cause}")

    def build_extension(self, extension: Any) -> None:
        from Cython.Build import cythonize

        try:
            text = translate(extension.modules, bool(self.checked))
        except TranslationError as error:
            sys.exit(f"error: {error}")
        source = Path(self.build_temp, f"{extension.name}.pyx")
        source.parent.mkdir(parents=True, exist_ok=True)
        if not self._has_c_compiler():
            extension.optional = True
            self.skipped.append(extension)
            return
        if not source.exists() or source.read_text("utf-8") != text:
            source.write_text(text, "utf-8")
        [in_c] = cythonize([Extension(extension.name, [str(source)])], quiet=True, force=self.force)
        extension.sources = in_c.sources
        if os.name == "posix":
            extension.extra_compile_args = [*(_CHECKED if self.checked else _FAST), *_FLAGS]
        super().build_extension(extension)

    def _has_c_compiler(self) -> bool:
        """Whether a file that only includes Python's headers can be compiled."""
        probe = Path(self.build_temp, "probe.c")
        probe.write_text("#include <Python.h>\n", "utf-8")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except (CCompilerError, ExecError, PlatformError):
            return False
        return True
