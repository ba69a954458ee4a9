"""Building a library of tiles: first any library, and then one with more promises.

Each round gives every level of promises a few trials, with twice the steps of the round before.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from minewire.core.board import OPTIONAL_PROMISES
from minewire.core.errors import InputError, UndecidedError
from minewire.core.files import StrPath, write_atomic
from minewire.core.progress import Progress
from minewire.core.workers import Workers
from minewire.formats.drat import make_folder
from minewire.formats.jsontext import parse_json_object
from minewire.formats.text import read_text, reading
from minewire.gadgets.tiles.catalogue import own_tiles
from minewire.gadgets.tiles.files import SUFFIX, read_tiles, tiles_fault, tiles_text
from minewire.gadgets.tiles.jobs import HELPFUL
from minewire.gadgets.tiles.tile import Target, TileSet
from minewire.gadgets.tiles.trials import Trial, backgrounds, find_wish, run_trial

FIRST_EFFORT, _TRIALS_A_ROUND = 40, 4
#: Without an effort, a build that has found nothing gives up after the round with so many steps.
_LAST_EFFORT = 640
#: The promises to try for, from all of them down.
_LEVELS = [frozenset(names) for names in (OPTIONAL_PROMISES, ("balanced", "silent"), ("silent",))]
_JOURNAL, _FORMAT = "tiles-journal.json", "minewire-tile-searches"


def read_journal(folder: StrPath) -> set[str]:
    """The searches for tiles that have failed in a folder."""
    if not (path := Path(folder, _JOURNAL)).exists():
        return set()
    with reading(path):
        journal = parse_json_object(read_text(path))
        failed = journal.get("failed")
        is_ours = (journal.get("format"), journal.get("version")) == (_FORMAT, 1)
        if not (is_ours and isinstance(failed, list) and set(map(type, failed)) <= {str}):
            raise InputError("this is no journal of a build; delete it to search afresh")
        return set(failed)


class TileFolder:
    """Libraries in the making, and a journal of the searches that failed; all on disk at once."""

    def __init__(self, path: StrPath) -> None:
        make_folder(path)
        self.path, self.failed = Path(path), read_journal(path)

    def record(self, search: str) -> None:
        """Note a search that found nothing."""
        self.failed.add(search)
        journal = {"format": _FORMAT, "version": 1, "failed": sorted(self.failed)}
        write_atomic(self.path / _JOURNAL, json.dumps(journal, indent=0) + "\n", is_update=True)

    def keep(self, library: TileSet, target: Target) -> TileSet:
        """Prove what a worker has found for the target, and write it."""
        library, path = replace(library, target=target), self.path / (target.name + SUFFIX)
        if fault := tiles_fault(library) or " ".join(map(str, library.missing)):
            raise UndecidedError(f"a worker gave tiles that are faulty or incomplete: {fault}")
        if path.exists() and read_tiles(path).target.tiling is not target.tiling:
            raise InputError("this folder is being built for another rule", str(path))
        write_atomic(path, tiles_text(library), is_update=True)
        return library


def build_tiles(
    wanted: Target, folder: TileFolder, effort: int | None, workers: Workers, progress: Progress
) -> TileSet | None:
    """The library for the game and the numbers of `wanted`, if one is found in time.

    With an `effort`, rounds go on up to so many steps, for more promises. Without, the first
    round with a complete library is the last.
    """
    best = own_tiles(folder.path, wanted.tiling, wanted.numbers)
    with suppress(UndecidedError):
        for number, steps in enumerate(_efforts(effort or _LAST_EFFORT)):
            if (best and effort is None) or not backgrounds(wanted):
                break
            turns = range(number * _TRIALS_A_ROUND, (number + 1) * _TRIALS_A_ROUND)
            trials = [Trial(wanted, turn, steps) for turn in turns]
            if best := best or first_library(trials, folder, workers, progress):
                levels = [each for each in _LEVELS if each > best.target.promises]
                targets = [replace(wanted, promises=promises) for promises in levels]
                trials = [
                    Trial(t, turn, steps) for t in targets if backgrounds(t) for turn in turns
                ]
                best = first_library(trials, folder, workers, progress) or best
        for grown in _with_helpful_tiles(best, folder, effort, workers, progress) if best else ():
            best = grown
    return best


def _efforts(most: int) -> Iterator[int]:
    for number in count():
        yield (steps := min(FIRST_EFFORT << number, most))
        if steps == most:
            return


def first_library(
    trials: list[Trial], folder: TileFolder, workers: Workers, progress: Progress
) -> TileSet | None:
    """The library of the first trial that finds one, of those that the journal does not have."""
    trials = [trial for trial in trials if str(trial) not in folder.failed]
    with workers.results(run_trial, trials) as results:
        for done, (trial, library) in enumerate(results):
            progress(f"searching for tiles, {trial.effort} steps each", done / len(trials))
            if library:
                return folder.keep(library, trial.target)
            folder.record(str(trial))
    return None


def _with_helpful_tiles(
    library: TileSet, folder: TileFolder, effort: int | None, workers: Workers, progress: Progress
) -> Iterator[TileSet]:
    """The library as it grows by the tiles that make boards smaller."""
    steps = effort or FIRST_EFFORT
    names = {wish: f"{library.target}: {wish.job}, {steps} steps" for wish in HELPFUL}
    wishes = [w for w in HELPFUL if not w.is_met(library.tiles) and names[w] not in folder.failed]
    with workers.results(partial(find_wish, library, steps), wishes) as results:
        for done, (wish, tile) in enumerate(results):
            progress("searching for tiles that make boards smaller", done / len(wishes))
            if tile:
                yield (library := folder.keep(library.adding(tile), library.target))
            else:
                folder.record(names[wish])
