"""Someone who uses a board's page: with a mouse at a desk, or with fingers on a phone."""

import json
from functools import cache

import numpy as np

import minewire

from helpers.drawn import pixels

DESK, PHONE = (1100, 700), (390, 720)

_SETTLED = """new Promise(async (resolve) => {
    do await new Promise(requestAnimationFrame);
    while (document.body.dataset.state !== "ready" || window.page.view.pending);
    resolve();
})"""


class Visitor:
    def __init__(self, browser, path, board, screen=DESK):
        self.browser, self.path, self.board = browser, path, board
        self.finger = screen == PHONE
        browser.resize(*screen, self.finger)
        self.reload()

    def reload(self):
        self.browser.open(self.path.as_uri())
        self.ask("null")

    def turn(self, screen):
        self.browser.resize(*screen, self.finger)
        # The page hears of its new size some frames later, on a busy machine.
        is_turned = f"innerWidth > innerHeight === {json.dumps(screen[0] > screen[1])}"
        self.ask(f"new Promise((done) => setInterval(() => {is_turned} && done(), 10))")
        self.ask("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def ask(self, script):
        """The value of a script, once nothing moves any more."""
        return self.browser.evaluate(f"{_SETTLED}.then(() => {script})")

    def each(self, selector, script):
        return self.ask(f"[...document.querySelectorAll({json.dumps(selector)})].map({script})")

    def text(self, selector):
        return self.each(selector, "e => e.value ?? e.textContent")[0]

    @property
    def verdict(self):
        return self.text("#verdict")

    @property
    def tone(self):
        return self.each("#status", "e => e.className")[0]

    @property
    def mode(self):
        return self.each("#modes [aria-pressed=true]", "e => e.dataset.mode")[0]

    def values(self, role):
        return dict(self.each(f"#{role} button", "({dataset: d}) => [d.name, Number(d.value)]"))

    def sees(self, selector):
        """Whether the top and the bottom of an element show, with nothing over them."""
        script = """e => {
            const {left, width, top, bottom} = e.getBoundingClientRect();
            const at = (y) => document.elementFromPoint(left + width / 2, y);
            return e.contains(at(top + 2)) && e.contains(at(bottom - 2));
        }"""
        return all(self.each(selector, script) or [False])

    def view(self):
        return self.ask("[page.view.x, page.view.y, page.view.scale]")

    def at(self, cell, view=None):
        left, top, scale = self.each("#overlay", _ORIGIN)[0] if view is None else view
        x, y = self.board.tiling.centre(*cell)
        return left + x * scale, top + y * scale

    def in_sight(self, cell):
        point = "{}, {}".format(*self.at(cell))
        return self.ask(f"document.elementFromPoint({point})?.id") == "overlay"

    def tags(self):
        """The middle of each pin's tag."""
        script = """e => page.overlay.tags.placed.map(({pin, box: [x, y, width, height]}) => {
            const {left, top} = e.getBoundingClientRect();
            return [pin.name, [left + x + width / 2, top + y + height / 2]];
        })"""
        return dict(self.each("#overlay", script)[0])

    def colours(self, cells, right=0.0):
        """The colour that the screen shows in each cell, `right` of its middle."""
        left, top, scale = self.each("#overlay", _ORIGIN)[0]
        self.browser.screenshot(picture := self.path.with_suffix(".png"))
        screen = pixels(picture)
        places = (self.at(cell, (left + right * scale, top, scale)) for cell in cells)
        return [tuple(screen[round(y), round(x)]) for x, y in places]

    def hit(self, point, button=0):
        if self.finger:
            self.browser.touch([point], hold=700 if button else 0)
        else:
            self.browser.mouse(("move", *point), ("down", button), ("up", button))

    def click(self, cell):
        self.hit(self.at(cell))

    def flag(self, cell):
        self.hit(self.at(cell), 2)

    def hover(self, cell):
        self.browser.mouse(("move", *self.at(cell)))
        return self.text("#where")

    def push(self, selector):
        script = """e => {
            e.scrollIntoView({block: "nearest"});
            const {left, top, width, height} = e.getBoundingClientRect();
            return [left + width / 2, top + height / 2];
        }"""
        self.hit(self.each(selector, script)[0])

    def keys(self, *keys):
        for key in keys:
            self.browser.press(*(key.split("+") if len(key) > 1 else key))

    def fill(self, selector, text):
        self.push(selector)
        self.ask("null")
        self.keys("Control+a", *(text or ["Backspace"]))


_ORIGIN = """e => {
    const {left, top} = e.getBoundingClientRect();
    return [left + page.view.x, top + page.view.y, page.view.scale];
}"""


def cells_of(board, code):
    return list(map(tuple, np.argwhere(board.cells == code).tolist()))


@cache
def product_board():
    """A board that requires p = a * b to be 6, where a and b have two bits."""
    product = {"p": minewire.Bus("a", 2) * minewire.Bus("b", 2)}
    return minewire.compile_circuit(product, require={"p": 6}, effort=0)


@cache
def game_board(formula="a ^ b", **require):
    circuit = minewire.parse_formula(formula)
    return minewire.compile_circuit(circuit, require=require, one_click=True, effort=0)
