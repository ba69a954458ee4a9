"""Searches for tiles, here and on a cluster. The game is a small one, so that they are quick."""

import os
from concurrent.futures import Executor, Future
from dataclasses import replace

import pytest

import minewire
from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.rules.cells import COVERED
from minewire.core.rules.tiling import SQUARE
from minewire.core.workers import Workers, cluster
from minewire.gadgets.tiles.builder import TileFolder, first_library
from minewire.gadgets.tiles.catalogue import SHIPPED
from minewire.gadgets.tiles.files import read_tiles, tiles_fault, tiles_text
from minewire.gadgets.tiles.jobs import ACROSS, DOWN
from minewire.gadgets.tiles.tile import Target
from minewire.gadgets.tiles.trials import Trial, run_trial

LIBRARY = read_tiles(SHIPPED / "square-4.tiles")
#: The first trial has too few steps to find anything.
TRIALS = [Trial(LIBRARY.target, 0, 0), *(Trial(LIBRARY.target, turn, 40) for turn in range(3))]


def search(folder, executor=None, jobs=None):
    workers = Workers(Deadline(120), executor, jobs)
    return tiles_text(first_library(TRIALS, TileFolder(folder), workers, lambda *_: None))


class Answering(Executor):
    """Gives one answer to every task, and counts them."""

    def __init__(self, answer):
        self.answer, self.tasks = answer, 0

    def submit(self, *_):
        self.tasks += 1
        (future := Future()).set_result(self.answer)
        return future


def test_a_rule_file_goes_to_a_proved_board(tmp_path, run):
    rule, folder, board = tmp_path / "rule.json", tmp_path / "tiles", tmp_path / "board.json"
    rule.write_text('{"sees": [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1]]}')
    assert run("gadgets", "build", "--rule", rule, "-o", folder, "--effort", 40).status == 0
    assert run("gadgets", "check", folder).status == 0
    options = "--formula", "a | b"
    assert run("compile", *options, "--rule", rule, "--library", folder, "-o", board).status == 0
    assert run("verify", board, *options).status == 0


def test_one_tile_is_found_and_checked(tmp_path, run):
    path = tmp_path / "not.tiles"
    assert run("gadgets", "search", "--rule", "liar", "--kind", "inverter", "-o", path).status == 0
    assert run("gadgets", "check", path).status == 0
    path.write_text(path.read_text().replace('"table": ["01", "10"]', '"table": ["00", "11"]'))
    assert run("gadgets", "check", path).status != 0


def test_a_search_for_a_straight_wire_describes_that_wire(run):
    ran = run("gadgets", "search", "--rule", "liar", "--kind", "wire", "--json")
    assert ran.json["name"] == "wire EW"


def test_what_a_worker_returns_is_proved_before_it_is_kept(tmp_path):
    wrong = LIBRARY.adding(replace(LIBRARY.tiles[DOWN], job=ACROSS))
    with pytest.raises(UndecidedError, match="faulty"):
        search(tmp_path, Answering(wrong))
    assert not list(tmp_path.iterdir())


def test_a_search_goes_on_from_its_journal(tmp_path):
    executor = Answering(None)
    for _ in range(2):
        workers = Workers(Deadline(), executor, None)
        assert first_library(TRIALS, TileFolder(tmp_path), workers, lambda *_: None) is None
    assert executor.tasks == len(TRIALS)


def test_a_cluster_that_loses_a_worker_gives_the_same_tiles(tmp_path):
    distributed = pytest.importorskip("distributed")
    mark = tmp_path / "killed"

    def dying_once(function, *arguments):
        try:
            mark.touch(exist_ok=False)
        except FileExistsError:
            return function(*arguments)
        os._exit(1)

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as local, cluster(local.scheduler_address) as executor:
        submit = executor.submit
        executor.submit = lambda *task: submit(dying_once, *task)
        found = search(tmp_path / "there", executor)
    assert mark.exists()
    assert found == search(tmp_path / "here", jobs=1)


def test_a_census_without_time_keeps_what_is_known(tmp_path):
    census = minewire.take_census(tmp_path, search=True, timeout=0)
    assert (census["5"].verdict, census["2"].verdict) == ("NP-complete", None)


def test_a_trial_covers_safe_cells_where_their_numbers_must_change():
    library = run_trial(Trial(Target(SQUARE, numbers=frozenset({0, 1})), 1, 40))
    assert tiles_fault(library) is None
    assert not library.missing
    tiles = library.tiles.values()
    assert any(((tile.cells == COVERED) & ~tile.states.any(axis=0)).any() for tile in tiles)
