"""The examples in the docstrings, with each module under the name that users import it by."""

import doctest
from importlib import import_module

import pytest

from helpers.sources import MODULES

WITH_EXAMPLES = [name for name, path in MODULES.items() if ">>> " in path.read_text("utf-8")]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_examples(name):
    failed, attempted = doctest.testmod(import_module(name), optionflags=doctest.ELLIPSIS)
    assert (failed, attempted) == (0, MODULES[name].read_text("utf-8").count(">>> "))
