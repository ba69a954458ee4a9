"""Files as people save them, turned into clean text. Every reader starts here."""

import contextlib
import gc
import gzip
import io
import json
import os
import re
import sys
import traceback
import zlib
from collections.abc import Iterator
from typing import IO, Any

from minewire.core.errors import InputError, current_file
from minewire.core.files import StrPath, keep
from minewire.formats.limits import MAX_FILE_BYTES

#: What stands for bytes that are no character, or for half a character from a JSON escape.
#: It is harmless in a comment, but not in a name.
_UNDECODABLE = re.compile(r"[\ufffd\ud800-\udfff]")

_GZIP_MARK = b"\x1f\x8b"
_CHUNK = 1 << 20


#: What a reader takes: a file's name, "-" for standard input, or an open file of bytes or text.
Source = StrPath | IO[bytes] | IO[str]


def file_label(path: Source) -> str:
    """What messages call a file."""
    if not isinstance(path, str | os.PathLike):
        if not hasattr(path, "read"):
            raise InputError(f"expected a file's name or an open file, not a {type(path).__name__}")
        name = getattr(path, "name", None)
        return name if isinstance(name, str) and name else "<file>"
    name = os.fspath(path)
    return "<stdin>" if name == "-" else name


def read_text(path: Source, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a file, or of standard input for "-", unzipped and with plain line ends."""
    data = read_bytes(path, limit)
    with located(file_label(path)):
        # One wide character makes Python keep up to four bytes for every character.
        if len(data) > MAX_FILE_BYTES // 2 and not data.isascii():
            cause = f"is larger than the limit of {MAX_FILE_BYTES >> 21} MiB"
            raise InputError(f"the file {cause} for text that is not plain ASCII")
        return decode(data)


def read_bytes(path: Source, limit: int = MAX_FILE_BYTES) -> bytes:
    """The bytes of a file, or of standard input for "-", unzipped if they are gzipped."""
    with located(file_label(path)):
        try:
            with _open(path) as stream:
                data = _drain(stream, limit, "the file")
                with contextlib.suppress(OSError, AttributeError):  # A stream may have no file.
                    keep(stream.fileno())
            if not data.startswith(_GZIP_MARK):
                return data
            with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream_of_zip:
                return _drain(stream_of_zip, limit, "the decompressed file")
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"the gzip data is damaged or cut short ({error})") from None
        except OSError as error:
            raise InputError(f"cannot read: {error.strerror or error}") from None
        except InputError:
            raise
        except ValueError as error:  # An open file may be closed, or have the wrong encoding.
            raise InputError(f"cannot read: {error}") from None


def _open(path: Source) -> contextlib.AbstractContextManager[IO[Any]]:
    if not isinstance(path, str | os.PathLike):
        return contextlib.nullcontext(path)
    if "\0" in (name := os.fspath(path)):
        raise InputError("cannot read: the name holds a NUL character")
    if name != "-":
        return open(name, "rb")
    if sys.stdin is None:
        raise InputError("cannot read: standard input is closed")
    return contextlib.nullcontext(sys.stdin.buffer)


def _drain(stream: IO[Any] | gzip.GzipFile, limit: int, what: str) -> bytes:
    gathered = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        gathered.write(chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk)
        if gathered.tell() > limit:
            raise InputError(f"{what} is larger than the limit of {limit / (1 << 20):g} MiB")
    return gathered.getvalue()


def decode(data: bytes) -> str:
    r"""Bytes in UTF-8, UTF-16 or UTF-32 as text, without byte-order mark, lines ending in \n.

    >>> decode("a\r\nb".encode("utf-16"))
    'a\nb'
    """
    text = data.decode(json.detect_encoding(data), "replace")
    # DOS editors end a file with Ctrl-Z, and files joined with `cat` hold several marks.
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    text = text.removeprefix("\ufeff").replace("\n\ufeff", "\n")
    if (position := text.find("\0")) >= 0:
        cause = "this is not text: it holds a NUL byte; if it is UTF-16, save it as UTF-8"
        raise InputError(cause, line=line_at(text, position))
    return text


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of `text` with their numbers from 1, without holding them all at once."""
    start, number = 0, 1
    while start < len(text):
        end = text.find("\n", start + _CHUNK)
        end = len(text) if end < 0 else end
        lines = text[start:end].split("\n")
        yield from enumerate(lines, number)
        start, number = end + 1, number + len(lines)


def line_at(text: str, position: int) -> int:
    """The number of the line that holds the character at `position`."""
    return text.count("\n", 0, position) + 1


def excerpt(value: object) -> str:
    """A piece of a file, quoted and short enough for a message."""
    text = repr(value[:60] if isinstance(value, str | list) else value)
    return text if len(text) <= 50 else f"{text[:47]}..."


def check_name(name: str, line: int | None = None) -> None:
    """Refuse a name that lost characters in decoding."""
    if not name.isascii() and _UNDECODABLE.search(name):
        cause = f"the name {excerpt(name)} is not in UTF-8 or UTF-16; save the file as UTF-8"
        raise InputError(cause, line=line)


@contextlib.contextmanager
def located(file: str | None) -> Iterator[None]:
    """Names `file` in the block's warnings, and in its InputErrors that name no file yet."""
    outer = current_file.set(file or current_file.get())
    try:
        yield
    except InputError as error:
        if error.file is not None or file is None:
            raise
        raise InputError(error.cause, file, error.line) from None
    finally:
        current_file.reset(outer)


@contextlib.contextmanager
def at_line(line: int) -> Iterator[None]:
    """Names `line` in the block's InputErrors that name no place yet."""
    try:
        yield
    except InputError as error:
        if error.line is not None or error.file is not None:
            raise
        raise InputError(error.cause, line=line) from None


@contextlib.contextmanager
def reading(path: Source) -> Iterator[None]:
    """Around the parsing of a file: errors name it, and one that exhausts the memory is refused."""
    collecting = gc.isenabled()
    gc.disable()  # Parsing makes many small objects and no cycles, so collecting only costs time.
    try:
        with located(file_label(path)):
            yield
    except MemoryError as error:
        traceback.clear_frames(error.__traceback__)  # Frees what has been parsed so far.
        raise InputError("the file is too large for the memory at hand", file_label(path)) from None
    finally:
        if collecting:
            gc.enable()
