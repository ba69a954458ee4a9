import os
import threading
import time

import pytest

import minewire
from minewire.core.progress import quiet
from minewire.reduce.threads import side_by_side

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

    def run(progress):
        if threading.current_thread() is threading.main_thread():
            raise KeyboardInterrupt
        for _ in range(3000):
            progress("waiting", 0)
            time.sleep(0.01)
        finished.append(True)

    with pytest.raises(KeyboardInterrupt):
        side_by_side([run, run], quiet)
    assert not finished
