"""The manifest of a set of instances: their files, their answers and their measured grades."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from minewire.core.errors import InputError
from minewire.core.files import StrPath, write_atomic
from minewire.formats.jsontext import parse_json_object
from minewire.formats.text import read_text, reading

#: An instance as the manifest has it. docs/guides/solvers.md lists the keys.
Entry = dict[str, Any]
_NEEDED = {"family": str, "name": str, "grade": int, "consistent": bool, "files": dict}


def manifest_path(folder: StrPath) -> Path:
    """Where a set's manifest is."""
    return Path(folder, "manifest.json")


def read_manifest(folder: StrPath) -> list[Entry]:
    """The instances of a set, from the easiest on."""
    with reading(path := manifest_path(folder)):
        entries = parse_json_object(read_text(path)).get("instances")
        if not isinstance(entries, list) or not all(map(_is_entry, entries)):
            raise InputError(f"this is no manifest, whose instances each have {', '.join(_NEEDED)}")
        return entries


def _is_entry(entry: object) -> bool:
    if not isinstance(entry, dict) or any(type(entry.get(k)) is not t for k, t in _NEEDED.items()):
        return False
    return all(type(entry["files"].get(kind)) is str for kind in ("board", "mine", "cnf"))


def save_manifest(folder: StrPath, entries: Iterable[Entry]) -> list[Entry]:
    """Write the manifest, with a line for each instance. They come back in its order."""
    ordered = sorted(entries, key=lambda e: (e["family"] != "expert", e.get("conflicts") or 0))
    lines = ",\n".join(map(json.dumps, ordered))
    write_atomic(manifest_path(folder), f'{{"instances": [\n{lines}\n]}}\n', is_update=True)
    return ordered
