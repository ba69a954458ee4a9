"""From a file to its text."""

import gzip
import json
from collections.abc import Iterable
from typing import TypeVar

from ..notation import need

MAX_BYTES = 1 << 29
GZIP_MARK = b"\x1f\x8b"

Value = TypeVar("Value")


def read_text(path: str, limit: int = MAX_BYTES) -> str:
    """The Unicode text of a file, which may be gzipped, with each line ending in a line feed."""
    with open(path, "rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MARK) else file
        data = stream.read(limit + 1)
    need(len(data) <= limit, "the file is past the limit of %d bytes", limit)
    return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")


def defined_once(pairs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    """Names with their meanings. If a name had two, a person might read the other one."""
    meanings: dict[str, Value] = {}
    for name, meaning in pairs:
        need(name not in meanings, "%r is defined twice", name)
        meanings[name] = meaning
    return meanings
