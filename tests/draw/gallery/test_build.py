import re

import pytest

from minewire.core.rules.tiling import RULES
from minewire.draw.gallery import build as gallery
from minewire.gadgets.library.catalogue import KINDS, catalogue

from helpers.drawn import TILINGS


@pytest.fixture(scope="module")
def files():
    return gallery.gallery_files()


def test_the_gallery_is_whole_and_small(files):
    index = files[gallery.INDEX].decode()
    assert set(re.findall(r"\]\((\S+\.svg)\)", index)) == set(files) - {gallery.INDEX}
    assert all(f"## {kind}\n" in index for kind in KINDS)
    assert {"three-tilings.svg", "replay.svg", "reasoning-square.svg"} <= set(files)
    for tiling in TILINGS:
        assert f"circuit-{tiling}.svg" in files
        for name in catalogue(tiling):
            sheets = files[f"variants-{tiling}.svg"] + files[f"counting-{tiling}.svg"]
            on_sheet = f">{name}<".encode() in sheets
            assert on_sheet or f"{tiling}-{name}.svg" in files
    for rule in RULES:
        assert f"circuit-{rule}.svg" in files
        for name in catalogue(rule):
            on_sheet = f">{name}<".encode() in files[f"library-{rule}.svg"]
            assert on_sheet or f"{rule}-{name}.svg" in files
    others = sum(
        len(files[f"{part}-{rule}.svg"]) for rule in RULES for part in ("circuit", "library")
    )
    assert others < 2_000_000
    counting = sum(len(files[name]) for name in files if "-of-" in name or "counting" in name)
    assert counting < 1_500_000
    assert sum(map(len, files.values())) - others - counting < 5_000_000


def test_the_check_finds_missing_changed_and_left_over_figures(run, tmp_path, monkeypatch, files):
    def check():
        ran = run("gadgets", "render", "--gallery", "-o", tmp_path, "--check", "--json")
        assert ran.status == bool(ran.json["stale"])
        return ran.json["stale"]

    current = dict(files)
    monkeypatch.setattr(gallery, "gallery_files", lambda: current)
    (tmp_path / "mine.svg").write_text("not the gallery's")
    assert check() == sorted(files)
    assert run("gadgets", "render", "--gallery", "-o", tmp_path).status == 0
    assert check() == []

    (tmp_path / "hex-wire.svg").write_text("changed")
    del current["square-bend.svg"]
    assert check() == ["hex-wire.svg", "square-bend.svg"]
    assert run("gadgets", "render", "--gallery", "-o", tmp_path).status == 0
    assert {path.name for path in tmp_path.iterdir()} == {*current, "mine.svg"}


def test_the_gallery_does_not_overwrite_another_readme(run, tmp_path, monkeypatch, files):
    monkeypatch.setattr(gallery, "gallery_files", lambda: files)
    (tmp_path / "README.md").write_text("# My project")
    assert run("gadgets", "render", "--gallery", "-o", tmp_path).status == 2
    assert (tmp_path / "README.md").read_text() == "# My project"
