"""The census: for which sets of numbers is the ordinary game still hard?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from itertools import combinations, count
from typing import NamedTuple

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.files import StrPath, keeping_inputs
from minewire.core.progress import Progress, quiet
from minewire.core.rules.tiling import SQUARE
from minewire.core.workers import Workers
from minewire.gadgets.tiles.builder import FIRST_EFFORT, TileFolder, read_journal
from minewire.gadgets.tiles.catalogue import SHIPPED, tile_files
from minewire.gadgets.tiles.easy import is_easy
from minewire.gadgets.tiles.files import read_tiles
from minewire.gadgets.tiles.theorem import make_theorem
from minewire.gadgets.tiles.tile import Target
from minewire.gadgets.tiles.trials import Trial, backgrounds, run_trial

HARD, EASY = "NP-complete", "P"
#: All 512, from the smallest on.
SETS = [frozenset(each) for size in range(10) for each in combinations(range(9), size)]
#: So many sets are searched at a time. After that, those that have been decided are dropped.
_BATCH = 16


class Standing(NamedTuple):
    """What is known of a set: `HARD`, `EASY`, or None if it is open."""

    verdict: str | None
    #: For a hard set, the subset whose theorem shows it. For an open one, the trials that failed.
    by: str | None = None
    trials: int = 0


def set_name(numbers: frozenset[int]) -> str:
    """A set by its digits, as in "045"."""
    return "".join(map(str, sorted(numbers)))


@keeping_inputs()
def take_census(
    folder: StrPath | None = None,
    *,
    search: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress = quiet,
) -> dict[str, Standing]:
    """The standing of each of the 512 sets, by its name. The referee checks every theorem anew.

    The libraries in `folder` count beside Minewire's. With `search`, that folder gets new ones and
    a journal, until `timeout`; the same call goes on from there.
    """
    if search and folder is None:
        raise InputError("a search needs a folder, for what it finds")
    deadline, folders = Deadline(timeout), [SHIPPED] if folder is None else [SHIPPED, folder]
    hard = list(_proved_sets(folders, progress))
    if search and folder is not None:
        with suppress(UndecidedError):
            workers = Workers(deadline, executor, jobs)
            _search(hard, TileFolder(folder), workers, progress)
    failed = [name for each in folders for name in read_journal(each)]
    trials = Counter(name.partition(":")[0] for name in set(failed))
    return {set_name(numbers): _standing(numbers, hard, trials) for numbers in SETS}


def _proved_sets(folders: Sequence[StrPath], progress: Progress) -> Iterator[frozenset[int]]:
    files = [path for folder in folders for path in tile_files(folder) if "numbers" in path.name]
    for done, library in enumerate(map(read_tiles, files)):
        progress("checking the theorems", done / len(files))
        if library.target.tiling is SQUARE and library.target.numbers is not None:
            make_theorem(library)
            yield library.target.numbers


def _standing(
    numbers: frozenset[int], hard: list[frozenset[int]], trials: Mapping[str, int]
) -> Standing:
    if subsets := [each for each in hard if each <= numbers]:
        return Standing(HARD, by=set_name(min(subsets, key=SETS.index)))
    if is_easy(numbers):
        return Standing(EASY)
    return Standing(None, trials=trials.get(str(Target(SQUARE, numbers=numbers)), 0))


def _search(
    hard: list[frozenset[int]], folder: TileFolder, workers: Workers, progress: Progress
) -> None:
    """Give each open set one more trial, again and again. What is proved is added to `hard`."""
    failed = folder.failed | read_journal(SHIPPED)

    def is_open(numbers: frozenset[int]) -> bool:
        return _standing(numbers, hard, {}).verdict is None

    for turn in count():
        # A cell that shows 8 touches no other safe cell. A flag would do as well in its place.
        sets = [numbers for numbers in SETS if is_open(numbers) and 8 not in numbers]
        targets = [Target(SQUARE, numbers=numbers) for numbers in sets]
        trials = [Trial(target, turn, FIRST_EFFORT << turn // 8) for target in targets]
        if not (trials := [trial for trial in trials if backgrounds(trial.target)]):
            return
        trials = [trial for trial in trials if str(trial) not in failed]
        while batch := trials[:_BATCH]:
            with workers.results(run_trial, batch) as results:
                for done, (trial, library) in enumerate(results):
                    progress(f"round {turn + 1}: {trial.target}", done / len(batch))
                    if library and is_open(numbers := trial.target.numbers or frozenset()):
                        make_theorem(folder.keep(library, trial.target))
                        hard.append(numbers)
                    elif not library:
                        folder.record(str(trial))
            trials = [
                each for each in trials[_BATCH:] if is_open(each.target.numbers or frozenset())
            ]
