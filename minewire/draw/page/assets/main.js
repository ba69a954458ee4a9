// Ties the board, the modes and the controls together.

const MODES = { compute: Compute, mark: Mark, play: DATA.question ? Endgame : Play, watch: Watch };
const SMALL_SCREEN = 500; // pixels; below that, a board opens close up rather than too small to tap
const FINGER = 8; // pixels by which a tap may miss a tag

class Page {
  constructor(board) {
    this.board = board;
    this.memory = new Memory(document.body.dataset.key);
    this.view = new View(board, byId("cells"), () => {
      const [outlines, labels] = [byId("outlines").checked, byId("labels").checked];
      const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = byId("find");
      const taken = [[offsetLeft, offsetTop, offsetWidth, offsetHeight]];
      this.overlay.draw(this.mode, { outlines, labels, taken });
      this.memory.touch();
    });
    this.overlay = new Overlay(board, this.view, byId("overlay"));
    this.modes = {};
    // Until a move is made, Undo takes back a start-over.
    this.hasJustForgotten = Boolean(this.memory.forgotten) && !this.memory.hasParts;
    document.body.classList.toggle("embedded", IS_EMBEDDED);
    this.connectPins();
    connectButtons(this);
    this.connectBoard();
    this.restore();
    // The focus would scroll the page that this one is in.
    if (!IS_EMBEDDED) byId("overlay").focus();
  }

  // Open as the visitor left the page, or else as it was made.
  restore() {
    const { board, view, memory } = this;
    const switches = { ...board.switches, ...memory.read("switches") };
    for (const [id, checked] of Object.entries(switches)) {
      Object.assign(byId(id), { checked, onchange: () => this.restyle() });
    }
    const mode = memory.read("mode") ?? board.firstMode;
    this.choose(mode);
    const isClose =
      !IS_EMBEDDED && (Math.min(innerWidth, innerHeight) < SMALL_SCREEN || mode === "play");
    const faults = mode === "mark" ? this.mode.broken : [];
    const first = this.mode.focus ?? faults[0] ?? board.pins[0]?.cell ?? board.covered[0] ?? 0;
    const seen = memory.read("view");
    if (seen) view.lookAt(...seen);
    else if (board.region) view.fit(board.region);
    else view.begin(first, isClose ? LEGIBLE : 0);
    const ids = Object.keys(switches);
    memory.keep("switches", () => Object.fromEntries(ids.map((id) => [id, byId(id).checked])));
    memory.keep("mode", () => this.modeName);
    memory.keep("view", () => (view.framing ? null : [view.middle, view.scale]));
  }

  modeNamed(name) {
    if (this.modes[name]) return this.modes[name];
    const report = (...news) => this.modeName === name && this.report(...news);
    const mode = (this.modes[name] = new MODES[name](this.board, this.view, report));
    const state = this.memory.read(name);
    if (state) mode.load(state);
    // A move in another tab is made here too, and can be undone here.
    const follow = (theirs) => {
      mode.history.record(() => mode.load(theirs));
      if (mode === this.mode) this.choose(name);
    };
    this.memory.keep(name, () => mode.save(), follow);
    return mode;
  }

  choose(name) {
    this.mode?.leave();
    [this.mode, this.modeName] = [this.modeNamed(name), name];
    for (const button of byId("modes").children) {
      button.setAttribute("aria-pressed", button.dataset.mode === name);
      byId(button.dataset.mode).hidden = button.dataset.mode !== name;
    }
    byId("goal").textContent = this.mode.goal;
    byId("status").style.minHeight = "";
    this.mode.enter();
    this.restyle();
  }

  // Change to a mode at the visitor's wish, and show what it is about.
  open(name) {
    this.choose(name);
    if (name === "play") this.view.reveal(this.mode.focus);
    if (name !== "watch") return;
    this.view.fit();
    this.mode.toggle();
  }

  restyle() {
    Object.assign(this.mode, { tinted: byId("tint").checked, byValue: byId("values").checked });
    fillLegend(byId("legend"), this.board, this.mode);
    this.mode.redraw();
    this.view.request();
  }

  report(text, tone = "") {
    const { board, mode } = this;
    const state = tone === "busy" ? "busy" : "ready";
    let problem;
    if (mode instanceof Compute) {
      const misses = (pin) => mode.misses(pin);
      this.inputs.show(mode.inputs, misses);
      problem = this.inputs.problem;
      const outputs = board.outputs.map((pin) => (problem ? UNKNOWN : mode.value(pin)));
      this.outputs.show(outputs, misses);
    } else if (mode instanceof Watch) {
      Object.assign(byId("round"), { max: mode.lastRound, value: mode.round });
      byId("replay").textContent = mode.timer ? "Pause" : "Run";
    }
    setText(byId("verdict"), problem ?? text);
    const left = mode.minesLeft;
    setText(byId("counter"), left === null ? "" : `Mines left: ${left.toLocaleString("en")}`);
    byId("status").className = problem ? "bad" : tone;
    // The box grows with its text but does not shrink, so the buttons below seldom move.
    byId("status").style.minHeight = `${byId("status").offsetHeight}px`;
    fillLegend(byId("legend"), board, mode);
    byId("stage").classList.toggle("stale", Boolean(problem));
    byId("find").hidden = Boolean(problem) || !mode.broken.length;
    this.showHistory();
    this.point(mode.targets[0] ?? this.overlay.cursor);
    document.body.dataset.state = state;
  }

  showHistory() {
    const { past, future } = this.mode.history;
    byId("undo").setAttribute("aria-disabled", !past.length && !this.hasJustForgotten);
    byId("redo").setAttribute("aria-disabled", !future.length);
  }

  // Make a move that can be undone.
  change(move, run = null) {
    this.overlay.found = [];
    this.mode.history.record(move, run);
    this.hasJustForgotten &&= !this.mode.history.past.length;
    this.showHistory();
  }

  // Undo or redo.
  travel(way) {
    this.inputs.forgetTyping();
    this.mode.history[way]();
    if (this.mode instanceof Compute) this.mode.enter();
  }

  act(action, cell) {
    const isFlagging = action === "click" && this.mode instanceof Play && byId("flagging").checked;
    this.change(() => this.mode[isFlagging ? "flag" : action](cell));
    this.point(cell);
  }

  point(cell) {
    const { board, mode } = this;
    this.overlay.point(cell, mode.secret);
    if (cell === null) {
      const canHover = matchMedia("(hover: hover)").matches;
      return setText(byId("where"), canHover ? "Point at a cell to see what it is." : mode.prompt);
    }
    const more = mode.secret || mode.broken.includes(cell) ? [] : roles(board, cell);
    const what = `${cellName(board, cell)} ${mode.describe(cell)}`;
    return setText(byId("where"), [what, ...more].join(" · "));
  }

  visit(cell) {
    this.view.reveal(cell);
    this.point(cell);
  }

  goTo({ cells, box }) {
    this.overlay.found = cells;
    if (box) this.view.fit(box);
    else this.view.showAll(cells);
    this.point(cells[0] ?? null);
  }

  connectPins() {
    const { board } = this;
    const assign = (bits, values, run) => {
      const inputs = [...this.mode.inputs];
      bits.forEach((bit, place) => (inputs[bit] = values[place]));
      this.change(() => this.mode.set(inputs), run);
    };
    this.inputs = new PinPanel(byId("inputs"), board.inputs, board.inputGroups, {
      press: (pin) => this.change(() => this.mode.press(pin)),
      assign,
    });
    this.outputs = new PinPanel(byId("outputs"), board.outputs, board.outputGroups, {
      press: (pin) => this.goTo({ cells: [pin.cell] }),
    });
    connectPlaces(board, (place) => this.goTo(place));
  }

  connectBoard() {
    const { board, view, overlay } = this;
    const cellAt = (point) => board.cellAt(view.toBoard(point));
    // A tag takes a click only if it hides no cell that could.
    const tagAt = (point, slack = 0) => {
      const isBusy = board.cells[cellAt(point)] > 0 && view.scale >= LEGIBLE;
      return isBusy && !(this.mode instanceof Compute) ? undefined : overlay.tags.at(point, slack);
    };
    const press = (action, point, finger) => {
      const cell = cellAt(point);
      const onSignal = board.cells[cell] === COVERED && view.scale >= LEGIBLE;
      const pin = action === "chord" ? undefined : tagAt(point, finger && !onSignal ? FINGER : 0);
      if (pin) {
        this.change(() => this.mode.press(pin));
        return this.point(pin.cell);
      }
      if (cell === null) return undefined;
      // Where cells are too small to aim at, a click brings them closer.
      if (view.scale < (finger ? LEGIBLE : DETAIL)) return this.visit(cell);
      return this.act(action, cell);
    };
    listenToPointers(overlay.canvas, view, {
      hover: (point) => this.point(point && (tagAt(point)?.cell ?? cellAt(point))),
      click: (...where) => press("click", ...where),
      flag: (...where) => press("flag", ...where),
      chord: (...where) => press("chord", ...where),
      passWheel: () => setText(byId("where"), "Hold Ctrl to zoom with the wheel."),
    });
    listenToKeys(this);
    new ResizeObserver(() => view.resize()).observe(byId("stage"));
  }
}

window.page = new Page(await Board.load(DATA));
