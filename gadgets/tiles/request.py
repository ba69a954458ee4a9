"""A search for one tile, as users state it."""

from collections.abc import Sequence
from itertools import count

from minewire.core.board import OPTIONAL_PROMISES
from minewire.core.deadline import Deadline
from minewire.core.errors import InputError, UndecidedError
from minewire.core.progress import Progress, quiet
from minewire.formats.numbers import AnyNumbers, parse_numbers
from minewire.formats.rules import AnyRules, AnyTiling, find_tiling
from minewire.gadgets.files.reader import parse_size
from minewire.gadgets.search.request import Table, state_goal
from minewire.gadgets.tiles.builder import FIRST_EFFORT
from minewire.gadgets.tiles.catalogue import shipped_tiles
from minewire.gadgets.tiles.files import tiles_fault
from minewire.gadgets.tiles.jobs import ACROSS, BLANK, DOWN, Job, Wish
from minewire.gadgets.tiles.search.finder import TileFinder
from minewire.gadgets.tiles.tile import Target, TileSet
from minewire.gadgets.tiles.trials import Trial, backgrounds, find_frame, find_wish
from minewire.verify.promises.table import Choice, choose_promises

_LARGEST_SIZE = 32


def search_tile(
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    table: Table = None,
    *,
    kind: str | None = None,
    tiling: AnyTiling = "square",
    rule: AnyRules = None,
    numbers: AnyNumbers = None,
    promises: Choice = None,
    size: str | None = None,
    timeout: float | None = 60,
    effort: int | None = None,
    progress: Progress = quiet,
) -> TileSet:
    """A tile with that table, in a library that also has its blank and straight tiles.

    The ports and the table are as for `search_gadget`, with one port on a side. By default the tile
    fits the library that comes with Minewire, and keeps its promises. The search proves no tile
    impossible: it raises `UndecidedError` after `timeout` seconds, or `effort` steps.
    """
    game, deadline = find_tiling(tiling, rule), Deadline(timeout)
    wish, kept = Wish(_job(inputs, outputs, table, kind), False), parse_numbers(numbers, game)
    usual = shipped_tiles(game, kept)
    wanted = (
        usual.target.promises if usual else frozenset(OPTIONAL_PROMISES if kept is None else ())
    )
    if promises is not None:
        wanted = frozenset(each.name for each in choose_promises(promises)) & {*OPTIONAL_PROMISES}
    target = Target(game, wanted, kept)
    side = None if size is None else _side(size, target)
    if not backgrounds(target):
        raise UndecidedError(f"no background is known for {target}")
    for turn in count():
        steps = min(FIRST_EFFORT << (turn + 1) // 2, effort or 1 << 30)
        progress(f"searching for a tile, {steps} steps", 0)
        # Every second turn tries other joints, as not all admit every tile.
        if (
            usual
            and turn % 2 == 0
            and side in (None, usual.size)
            and wanted <= usual.target.promises
        ):
            plain = {job: usual.tiles[job] for job in (BLANK, ACROSS, DOWN)}
            library: TileSet | None = TileSet(target, usual.links, plain)
        else:
            library = find_frame(Trial(target, turn, steps), TileFinder(target, deadline), side)
        if library and (
            tile := library.tiles.get(wish.job) or find_wish(library, steps, wish, deadline)
        ):
            library = library.adding(tile)
            assert not tiles_fault(library), "the referee objects to a tile"
            return library
        if steps == effort and turn % 2:
            break
    raise UndecidedError(f"no tile was found in {effort} steps")


def _side(size: str, target: Target) -> int:
    """The side of the square tile that fits into that size."""
    if not 2 * target.rim + 2 <= (side := min(parse_size(size))) <= _LARGEST_SIZE:
        raise InputError(f"a tile is {2 * target.rim + 2} to {_LARGEST_SIZE} cells each way")
    return side


def _job(inputs: Sequence[str], outputs: Sequence[str], table: Table, kind: str | None) -> Job:
    """Ports without a side take the first that is free: inputs from W, and outputs from E."""
    if kind == "window" or kind == "peek":
        raise InputError(f"there is no {kind} among tiles")
    goal = state_goal(None, inputs, outputs, table, kind)
    taken = [port.side.name for port in goal.ports if port.side is not None]
    if (
        len(set(taken)) < len(taken)
        or len(goal.ports) > 4
        or any(p.offset is not None for p in goal.ports)
    ):
        raise InputError("a tile has at most one port on a side, and that lies in the middle")
    sides = ""
    for port in goal.ports:
        choices = "WNSE" if port.is_input else "SENW" if kind == "bend" else "ESNW"
        sides += (
            port.side.name
            if port.side is not None
            else next(s for s in choices if s not in [*taken, *sides])
        )
    return Job.of(sides, goal.relation)
