"""Writing files safely: a failure never leaves half of one, and no input is written over."""

import contextlib
import gzip
import os
import stat
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import IO, cast

from minewire.core.errors import InputError

StrPath = str | os.PathLike[str]


#: The files that the call in hand has read or written, each as its device and inode.
_in_use: ContextVar[set[tuple[int, int]] | None] = ContextVar("in_use", default=None)


@contextlib.contextmanager
def keeping_inputs() -> Iterator[None]:
    """Around a command, or a function that both reads and writes files.

    Within it, no file that was read or written is written over, under whatever name or link.
    """
    outer = _in_use.get()
    token = _in_use.set(set() if outer is None else outer)
    try:
        yield
    finally:
        _in_use.reset(token)


def keep(file: StrPath | int) -> None:
    """Note that the call in hand uses a file, given by its name or its descriptor."""
    if (in_use := _in_use.get()) is not None and (identity := _identity(file)) is not None:
        in_use.add(identity)


def _identity(file: StrPath | int) -> tuple[int, int] | None:
    """What tells a plain file from all others; None for anything else, such as a pipe."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def check_writable(*paths: StrPath | None) -> None:
    """Refuse, before long work is done, outputs that could only fail or do harm afterwards."""
    targets = set()
    for name in (os.fspath(path) for path in paths if path is not None):
        if os.path.isdir(name):
            raise InputError("cannot write: it is a folder", name)
        if not os.path.isdir(folder := os.path.dirname(name) or "."):
            raise InputError(f"cannot write: there is no folder {folder}", name)
        _refuse_if_in_use(name, os.path.realpath(name) in targets)
        targets.add(os.path.realpath(name))


def _refuse_if_in_use(name: str, is_named_twice: bool = False) -> None:
    if is_named_twice or _identity(name) in (_in_use.get() or ()):
        cause = "cannot write: it would overwrite a file that this call uses for something else"
        raise InputError(cause, name)


@contextlib.contextmanager
def atomic_writer(path: StrPath, *, is_update: bool = False) -> Iterator[IO[bytes]]:
    """A binary stream whose contents replace `path` once the block ends without an error.

    A name that ends in `.gz` is compressed, without a time stamp, so equal contents give equal
    bytes. A pipe or device cannot be replaced and is written directly. Only an update may replace
    a file that the call in hand has used, as a build does with its journal.
    """
    name = os.fspath(path)
    if not is_update:
        _refuse_if_in_use(name)
    try:
        with _replacing(Path(name)) as raw:
            if name.lower().endswith(".gz"):
                with gzip.GzipFile("", "wb", 6, raw, mtime=0) as packed:
                    yield cast(IO[bytes], packed)
            else:
                yield raw
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", name) from error
    if not is_update:
        keep(name)


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    if path.exists() and not path.is_file():
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(f".minewire-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_atomic(path: StrPath, data: str | bytes, *, is_update: bool = False) -> None:
    """Replace `path` with `data`; text is written as UTF-8."""
    with atomic_writer(path, is_update=is_update) as stream:
        stream.write(data.encode() if isinstance(data, str) else data)
