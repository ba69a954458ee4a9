import os
import time

import pytest

import minewire
from minewire.core.progress import quiet
from minewire.reduce.threads import run_in_threads

from helpers.awkward import ripple_adder


def test_the_number_of_cores_changes_no_byte(monkeypatch, tmp_path):
    made = set()
    for cores in None, 2, 3:
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        minewire.compile_circuit(ripple_adder(2), seed=5).save(tmp_path / "board.json")
        made.add((tmp_path / "board.json").read_bytes())
    assert len(made) == 1


def test_an_interrupt_stops_the_other_thread(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    finished = []

    def run(numbers, progress):
        if 0 in numbers:
            raise KeyboardInterrupt
        for _ in range(3000):
            progress("waiting", 0)
            time.sleep(0.01)
        finished.append(numbers)

    with pytest.raises(KeyboardInterrupt):
        run_in_threads(run, 2, quiet)
    assert not finished
