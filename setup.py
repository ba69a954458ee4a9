"""The build. Beyond pyproject.toml, it finds the packages and compiles the kernels."""

import sys
from pathlib import Path

from setuptools import find_packages, setup

sys.path.insert(0, str(Path(__file__).parent / "scripts"))
from kernels.build import BuildKernels, Kernels
from kernels.program import Source

ROOTS = {
    "minewire": "minewire",
    "minewire.gadgets": "gadgets",
    "minewire.reduce": "reduce",
    "minewire.verify": "verify",
}

# The links in minewire/ are not followed, so a checkout without them gives the same packages.
folders = {
    f"{root}.{name}".rstrip("."): Path(folder, *name.split("."))
    for root, folder in ROOTS.items()
    for name in ("", *find_packages(folder))
}
modules = {
    f"{package}.{path.stem}": Source(path.as_posix(), path.read_text("utf-8"))
    for package, folder in sorted(folders.items())
    for path in sorted(folder.glob("*.py"))
}
setup(
    packages=list(folders),
    package_dir=ROOTS,
    ext_modules=[Kernels(modules)],
    cmdclass={"build_ext": BuildKernels},
)
