import sys
from itertools import count

import pytest

from minewire.cli import progress


def work(monkeypatch, capsys, seconds, is_quiet=False):
    """What standard error shows for work of so many seconds, with a new stage in each."""
    monkeypatch.setattr(progress.time, "monotonic", count().__next__)
    progress.start_command(is_quiet)
    with progress.progress_display() as show:
        for second in range(seconds):
            show(f"stage {second}", second / seconds)
    return capsys.readouterr().err


@pytest.mark.parametrize(("seconds", "lines"), [(9, 0), (10, 1), (100, 4), (3600, 9)])
def test_a_log_gets_no_line_for_quick_work_and_a_few_for_long_work(
    monkeypatch, capsys, seconds, lines
):
    assert len(work(monkeypatch, capsys, seconds).splitlines()) == lines


def test_a_terminal_gets_a_bar_that_is_wiped(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = work(monkeypatch, capsys, 4)
    assert "\r[############            ] 50% stage 2" in shown
    assert shown.endswith("\r\x1b[K")
    assert "\n" not in shown
    assert work(monkeypatch, capsys, 100, is_quiet=True) == ""


def test_the_option_turns_it_off(run, monkeypatch, tmp_path):
    monkeypatch.setattr(progress, "_LOG_DELAY", 0)
    line = "compile", "--formula", "a | b", "-o", tmp_path / "board.json", "--json"
    assert run(*line).err != ""
    assert run(*line, "--quiet").err == ""
    assert run("gadgets", "list", "-q").status == 0
