// What the ways to use a board share. A mode owns what is believed of each cell (`mines`), gives
// each cell its look, and answers clicks. It calls `report` when there is something new to say.
// `save` gives its state, with the part that moves change as the text `moves`; `load` takes it.

class Mode {
  secret = false; // whether the circuit is to stay hidden

  constructor(board, view, report) {
    Object.assign(this, { board, view, report, broken: [], targets: [], reasons: [] });
    this.mines = board.flags();
    for (const cell of board.covered) this.mines[cell] = UNKNOWN;
    this.verdicts = new Map();
    this.banned = new Set(); // the cells that break a rule on mines
    this.history = new History(this);
    Object.assign(this, { tinted: false, byValue: false });
  }

  // What the line under the board says while it describes no cell.
  get prompt() {
    return "Tap a cell to see what it is.";
  }

  // The mines that have no flag yet, where that means something.
  get minesLeft() {
    return null;
  }

  // The looks that this mode shows besides clues, each with its meaning.
  get legend() {
    const { bans, cells, lookIndex } = this.board;
    this.hasNumberless ??= cells.includes(NUMBERLESS);
    return [
      [FLAG, "known mine"],
      ...(this.hasNumberless ? [[NUMBERLESS, "safe, without a number"]] : []),
      ...(bans.length ? [[lookIndex.banned + 1, "breaks the rule on mines"]] : []),
    ];
  }

  // The gadgets of the constraints in which a clue is broken. If one breaks elsewhere, some wire does
  // not follow its signal, and may break a constraint that the inputs meet. Then none is named.
  get unmet() {
    const { gadgets, owners } = this.board;
    const owning = new Set(this.broken.map((cell) => gadgets[owners[cell]]));
    const demands = (gadget) => gadget && (isConstraint(gadget) || gadget.kind.startsWith("force"));
    return [...owning].every(demands) ? [...owning].filter(isConstraint) : [];
  }

  // The covered peeks, to be ringed from afar.
  get peeks() {
    return [];
  }

  redraw() {
    for (let cell = 0; cell < this.mines.length; cell++) this.view.show(cell, this.look(cell));
  }

  leave() {}

  flag(cell) {
    this.click(cell);
  }

  // Both buttons at once, or the middle one.
  chord() {}

  press(pin) {
    this.click(pin.cell);
  }

  value(pin) {
    return this.mines[pin.cell];
  }

  misses(pin) {
    return pin.required !== null && this.value(pin) === 1 - pin.required;
  }

  showsNumber(cell) {
    return isClue(this.board.cells[cell]) && (this.board.cells[cell] || this.verdicts.has(cell));
  }

  // The look `name` of a covered cell, in its signal's colour if asked for.
  coveredLook(cell, name) {
    const { lookIndex, colours, signals } = this.board;
    return lookIndex[name] + (this.tinted ? 1 + colours[signals[cell] >> 1] : 0);
  }

  clueLook(cell) {
    const code = this.board.cells[cell];
    const verdict = this.verdicts.get(cell);
    return verdict ? this.board.lookIndex[verdict] + code : code;
  }

  // Judge some clues again, and show those whose verdict is among `kinds`.
  judge(clues, kinds) {
    for (const clue of clues) {
      const verdict = this.board.judge(clue, this.mines);
      if (kinds.includes(verdict)) this.verdicts.set(clue, verdict);
      else this.verdicts.delete(clue);
      this.view.show(clue, this.look(clue));
    }
    this.broken = [...this.verdicts.keys()].filter((clue) => this.verdicts.get(clue) === "broken");
    const before = this.banned;
    this.banned = this.board.forbidden(this.mines);
    for (const cell of [...before, ...this.banned]) this.view.show(cell, this.look(cell));
  }

  // The look of a cell that breaks a rule on mines.
  bannedLook(cell) {
    const [code, { banned, broken, bare }] = [this.board.cells[cell], this.board.lookIndex];
    if (isClue(code)) return broken + code;
    return { [FLAG]: bare, [NUMBERLESS]: banned + 2 }[code] ?? banned + this.mines[cell];
  }

  // A verdict on the rule on mines, if that is broken in these cells.
  banVerdict(cells = this.banned) {
    const [first] = cells;
    if (first === undefined) return null;
    this.broken = [...new Set([...this.broken, ...cells])];
    return [`The rule on mines is broken at ${cellName(this.board, first)}.`, "bad"];
  }

  // The missed pins that may have broken a clue: those whose signal it touches.
  suspects(clue) {
    const { signals } = this.board;
    const touched = this.board.neighbours(clue).map((cell) => signals[cell] >> 1);
    const touches = (pin) => signals[pin.cell] > 1 && touched.includes(signals[pin.cell] >> 1);
    return this.board.pins.filter((pin) => this.misses(pin) && touches(pin));
  }

  describe(cell) {
    const { board } = this;
    const [code, verdict] = [board.cells[cell], this.verdicts.get(cell)];
    if (this.banned.has(cell)) return "breaks the rule on mines";
    if (code === NUMBERLESS) return "safe, without a number";
    if (code === FLAG) return "flag";
    if (code === COVERED) return ["covered", "safe", "mine"][this.mines[cell] + 1];
    if (verdict !== "broken") return `clue ${code}${verdict ? `, ${verdict}` : ""}`;
    const gap = (pin) => board.distance(pin.cell, board.centre(cell));
    const [nearest] = this.suspects(cell).sort((one, other) => gap(one) - gap(other));
    return `broken clue: ${complaint(board, cell, this.mines, nearest)}`;
  }
}
