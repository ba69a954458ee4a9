"""The folders of gadgets/ import each other in one direction only."""

import re

from helpers.sources import MODULES

#: A folder imports only from those after it, and from the modules that lie in gadgets/ itself.
ORDER = ["build", "tiles", "search", "printed", "check", "patch", "library", "files"]


def rank(name):
    return ORDER.index(name) if name in ORDER else len(ORDER)


def test_no_folder_imports_from_one_above_it():
    ours = {name: path for name, path in MODULES.items() if name.startswith("minewire.gadgets.")}
    assert {name.split(".")[2] for name in ours if name.count(".") > 2} == set(ORDER)
    upward = [
        (name, folder)
        for name, path in ours.items()
        for folder in re.findall(r"minewire\.gadgets\.(\w+)", path.read_text("utf-8"))
        if rank(folder) < rank(name.split(".")[2])
    ]
    assert upward == []
