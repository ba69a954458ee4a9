"""The folder that a build fills: its gadgets, and a journal of the searches so far."""

import json
import math
import threading
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from minewire.core.errors import InputError
from minewire.core.files import StrPath, write_atomic
from minewire.core.rules.tiling import Tiling
from minewire.formats.jsontext import parse_json_object
from minewire.formats.text import read_text, reading
from minewire.gadgets.build.needs import Need, is_required, jobs_done, needs_of
from minewire.gadgets.check.checker import check_gadget
from minewire.gadgets.files.writer import write_gadget
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.kinds import SPECS
from minewire.gadgets.library.catalogue import SUFFIX, read_gadget
from minewire.gadgets.orient import orientations

JOURNAL, _FORMAT = "journal.json", "minewire-build"


def _is_twin(gadget: Gadget, other: Gadget) -> bool:
    """Whether one is the other, turned."""
    return (gadget.kind, gadget.one_click) == (other.kind, other.one_click) and any(
        np.array_equal(turned.cells, other.cells) for turned in orientations(gadget)
    )


class Folder:
    """A library in the making. Every change is on disk at once, so a build can stop at any time."""

    def __init__(self, path: StrPath, tiling: Tiling) -> None:
        self.path, self.tiling, self._lock = Path(path), tiling, threading.Lock()
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder: {error.strerror}", str(path)) from None
        #: For each need, the file that met it, and for each box the outcome.
        self._found: dict[str, str] = {}
        self._tried: dict[str, dict[str, int]] = {}
        if (self.path / JOURNAL).exists():
            with reading(self.path / JOURNAL):
                self._resume(parse_json_object(read_text(self.path / JOURNAL)))
        self.gadgets = {
            file.stem: self._read(file) for file in sorted(self.path.glob(f"*{SUFFIX}"))
        }

    def _resume(self, journal: Mapping[str, Any]) -> None:
        found, tried = journal.get("found"), journal.get("tried")
        if not (
            (journal.get("format"), journal.get("version")) == (_FORMAT, 1)
            and isinstance(found, dict)
            and isinstance(tried, dict)
            and all(isinstance(name, str) for name in found.values())
            and all(isinstance(boxes, dict) for boxes in tried.values())
            and all(type(steps) is int for boxes in tried.values() for steps in boxes.values())
        ):
            raise InputError("this is no journal of a build; delete it to search afresh")
        if journal.get("tiling") != self.tiling.stated:
            raise InputError("this folder is being built for another rule")
        self._found, self._tried = found, tried

    def _read(self, file: Path) -> Gadget:
        gadget = read_gadget(file)
        if gadget.tiling is not self.tiling:
            raise InputError(f"this gadget is for another rule, {gadget.tiling.name}", str(file))
        if gadget.breaks or not check_gadget(gadget).ok:
            raise InputError("this gadget fails its check; mend it or delete it", str(file))
        return gadget

    def jobs(self, one_click: bool) -> set[str]:
        """The jobs that its gadgets do, or those of them that a player can uncover."""
        with self._lock:
            usable = [gadget for gadget in self.gadgets.values() if gadget.one_click >= one_click]
        return set().union(*map(jobs_done, usable))

    def best_area(self, need: Need) -> float:
        """The sites of the gadget that was last found for the need, if it is still there."""
        gadget = self.gadgets.get(self._found.get(str(need), ""))
        return gadget.height * gadget.width if gadget else math.inf

    def tried(self, need: Need) -> dict[str, int]:
        """The outcome of each search for the need."""
        with self._lock:
            return dict(self._tried.get(str(need), {}))

    def record(self, need: Need, box: str, steps: int) -> None:
        """Note a search that found nothing."""
        with self._lock:
            self._tried.setdefault(str(need), {})[box] = steps
            self._save()

    def add(self, gadget: Gadget, need: Need | None = None) -> None:
        """Prove a gadget, and write it. Only one with its kind's own table gets the kind's name."""
        report = check_gadget(gadget)
        assert all([report.ok, *report.promises.values()]), f"the checker objects: {report}"
        kind = gadget.kind
        names = (f"{kind}-{n}" if n > 1 else kind for n in count(1))
        if set(gadget.relation) != set(SPECS[kind].relation):
            next(names)
        with self._lock:
            twins = (name for name, other in self.gadgets.items() if _is_twin(gadget, other))
            name = next(twins, "") or next(name for name in names if name not in self.gadgets)
            if name not in self.gadgets:
                self.gadgets[name] = replace(gadget, name=name)
                write_gadget(self.gadgets[name], self.path / f"{name}{SUFFIX}")
            self._found.update({str(need): name} if need else {})
            self._save()

    def _save(self) -> None:
        head = {"format": _FORMAT, "version": 1, "tiling": self.tiling.stated}
        journal = {**head, "found": self._found, "tried": self._tried}
        write_atomic(
            self.path / JOURNAL, json.dumps(journal, sort_keys=True) + "\n", is_update=True
        )


def is_complete(path: StrPath, tiling: Tiling) -> bool:
    """Whether a folder's gadgets with ports do every job. They are not proved here."""
    gadgets = [read_gadget(file) for file in Path(path).glob(f"*{SUFFIX}")]
    done = set[str]().union(*(jobs_done(each) for each in gadgets if each.tiling is tiling))
    return bool(done) and all(n.job in done for n in needs_of(tiling, False) if is_required(n))
