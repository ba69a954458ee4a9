from itertools import count

import pytest

import minewire

from helpers.browsers import chromium, firefox
from helpers.visitor import DESK, Visitor

_numbers = count()


@pytest.fixture(scope="module")
def browser(request, tmp_path_factory):
    """Chromium, unless a test asks for "firefox"."""
    wanted = getattr(request, "param", "chromium")
    with firefox(tmp_path_factory.mktemp("profile")) if wanted == "firefox" else chromium() as one:
        yield one


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a board's page, under a name of its own. Any console message or error is a failure."""

    def visit(board, screen=DESK, **options):
        path = tmp_path / f"board{next(_numbers)}.html"
        minewire.render(board, path, **options)
        return Visitor(browser, path, board, screen)

    browser.complaints.clear()
    yield visit
    assert not browser.complaints
