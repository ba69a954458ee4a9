// The keyboard. Keys work wherever the focus is, unless the control there has a use for them.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const BUTTON_KEYS = {
  "+": "closer",
  "=": "closer",
  "-": "farther",
  0: "fit",
  u: "follow",
  b: "find",
  z: "undo",
  y: "redo",
};

function listenToKeys(page) {
  const { board, view, overlay } = page;
  const { canvas } = overlay;
  const atCursor = (action) => () => overlay.cursor !== null && page.act(action, overlay.cursor);
  const move = (down, right) => {
    let cell = overlay.cursor;
    if (cell === null || !view.sees(cell)) {
      cell = board.cellAt(view.middle) ?? 0;
    } else {
      const [row, column] = board.place(cell);
      if (board.has(row + down, column + right)) cell += down * board.width + right;
    }
    page.visit(cell);
  };
  const push = (id) => () => byId(id).closest("[hidden]") || byId(id).click();
  const following = (items, item) => items[(items.indexOf(item) + 1) % items.length];
  let pin = null;
  const anywhere = {
    f: atCursor("flag"),
    g: () => byId("place").focus(),
    h: () => push(page.modeName === "mark" ? "step" : "hint")(),
    i: () => byId("inputs").querySelector("input, button")?.focus(),
    m: () => page.open(following(board.modes, page.modeName)),
    p: () => (pin = following(board.pins, pin)) && page.goTo({ cells: [pin.cell] }),
  };

  const actionFor = ({ key, target, shiftKey, ctrlKey, metaKey, altKey }) => {
    const [step, name] = [ARROWS[key], key.toLowerCase()];
    if (key === "Escape") return () => canvas.focus();
    if (altKey || target.type === "text" || (step && target.type === "range")) return undefined;
    if (name === "z" && shiftKey) return push("redo");
    if ((ctrlKey || metaKey) && name !== "z" && name !== "y") return undefined;
    if (step && shiftKey) return () => view.pan(-80 * step[1], -80 * step[0]);
    if (step) return () => move(...step);
    if (key === "Enter" || key === " ") {
      return target === canvas || target === document.body ? atCursor("click") : undefined;
    }
    return name in BUTTON_KEYS ? push(BUTTON_KEYS[name]) : anywhere[name];
  };
  document.addEventListener("keydown", (event) => {
    const action = event.key && actionFor(event);
    if (!action) return;
    event.preventDefault();
    // So that Enter then clicks the cell under the cursor.
    canvas.focus();
    action();
  });
}
