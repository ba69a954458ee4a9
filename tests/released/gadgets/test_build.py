"""A folder that the release's `gadgets build --tiling square-4 --effort 2` left unfinished."""

import json
import shutil
from pathlib import Path

import minewire
from minewire.gadgets.files.writer import gadget_text

FOLDER = Path(__file__).parent / "square-4"


def test_its_gadget_files_of_version_2_open_whole():
    files = sorted(FOLDER.glob("*.gadget"))
    assert len(files) == 11
    for file in files:
        gadget = minewire.read_gadget(file)
        assert (gadget.tiling.name, gadget_text(gadget)) == ("square-4", file.read_text("utf-8"))


def test_a_build_goes_on_from_its_journal_and_repeats_no_search(tmp_path, monkeypatch):
    def search_again(goal, *arguments, **options):
        raise AssertionError(f"the journal already holds {goal}")

    monkeypatch.setattr("minewire.gadgets.build.hunt.GadgetFinder", search_again)
    monkeypatch.setattr("minewire.gadgets.build.builder.assemble", lambda *arguments: None)
    folder = shutil.copytree(FOLDER, tmp_path / "library")
    report = minewire.build_library("square-4", folder, effort=2, jobs=1)
    assert set(report.gadgets) == {file.stem for file in FOLDER.glob("*.gadget")}
    assert report.missing == ("splitter NSW", "and", "xor", "adder-multiplier", "crossover")
    before, after = (json.loads((f / "journal.json").read_bytes()) for f in (FOLDER, folder))
    assert after == before
