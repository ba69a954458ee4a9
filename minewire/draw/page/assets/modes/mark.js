// The visitor says where the mines are, and the clues answer.

class Mark extends Mode {
  constructor(board, view, report) {
    super(board, view, report);
    if (board.marks) this.mines.set(board.marks);
  }

  get goal() {
    const goal = goalText(this.board);
    return goal ? `Goal: meet every clue; ${goal}.` : "Goal: flag mines to meet every clue.";
  }

  get prompt() {
    return "Tap a covered cell to flag it, again to mark it safe, and again to clear it.";
  }

  get minesLeft() {
    return this.board.mines === null ? null : this.board.mines - countOnes(this.mines);
  }

  get legend() {
    const { flagged, cleared, met, broken } = this.board.lookIndex;
    const marks = [
      [COVERED, "covered"],
      [flagged, "your flag"],
      [cleared, "marked safe"],
    ];
    return [...super.legend, ...marks, [met + 2, "clue met"], [broken + 2, "broken clue"]];
  }

  save() {
    return { moves: packRuns(this.mines) };
  }

  load({ moves }) {
    unpackRuns(moves, this.mines);
  }

  // Only a layout file can put a mine on a clue, or leave a flag without one.
  isStray(cell) {
    const code = this.board.cells[cell];
    return code !== COVERED && this.mines[cell] !== Number(code === FLAG);
  }

  look(cell) {
    const { cells, lookIndex } = this.board;
    if (this.isStray(cell)) return cells[cell] === FLAG ? lookIndex.bare : lookIndex.exploded;
    if (this.banned.has(cell)) return this.bannedLook(cell);
    if (cells[cell] !== COVERED) return this.clueLook(cell);
    return this.coveredLook(cell, ["covered", "cleared", "flagged"][this.mines[cell] + 1]);
  }

  enter() {
    const { board } = this;
    this.strays = [];
    this.mines.forEach((_, cell) => this.isStray(cell) && this.strays.push(cell));
    this.clues = new Set([...board.watched, ...this.strays.flatMap((cell) => this.cluesAt(cell))]);
    this.verdicts.clear();
    this.update(this.clues);
  }

  cluesAt(cell) {
    return this.board.watchers(cell).filter((near) => isClue(this.board.cells[near]));
  }

  refresh() {
    this.enter();
    this.redraw();
  }

  clear() {
    this.mines = this.board.flags();
    for (const cell of this.board.covered) this.mines[cell] = UNKNOWN;
    this.refresh();
  }

  // Mark every cell that single clues decide, one after another.
  fill() {
    const { board, mines } = this;
    const numbers = Int8Array.from(board.cells, (code) => (isClue(code) ? code : UNKNOWN));
    const before = this.save().moves;
    new Reasoner(board, numbers, mines).propagate(board.watched);
    this.refresh();
    if (this.save().moves === before && !this.broken.length && mines.includes(UNKNOWN)) {
      this.report("No single clue decides another cell. Mark one yourself.");
    }
  }

  // Explain the next step, or show a wrong mark. Asked again, it first takes the step.
  hint() {
    const { board, mines, targets } = this;
    for (const cell of targets.filter((each) => mines[each] === UNKNOWN)) {
      this.put(cell, Number(board.steps.some((step) => step.mines.includes(cell))));
    }
    const { cells, reasons, text } = nextWorkedStep(board, mines);
    if (!cells.length && !mines.includes(UNKNOWN)) return;
    [this.targets, this.reasons] = [cells, reasons];
    if (cells.length) this.view.reveal(cells[0]);
    this.report(text);
  }

  click(cell) {
    this.put(cell, [1, UNKNOWN, 0][this.mines[cell] + 1]);
  }

  flag(cell) {
    this.put(cell, this.mines[cell] === 1 ? UNKNOWN : 1);
  }

  put(cell, belief) {
    if (this.isStray(cell)) {
      this.mines[cell] ^= 1;
      this.refresh();
    } else if (this.board.cells[cell] === COVERED) {
      this.mines[cell] = belief;
      this.view.show(cell, this.look(cell));
      this.update(this.cluesAt(cell));
    }
  }

  update(clues) {
    [this.targets, this.reasons] = [[], []];
    this.judge(clues, ["met", "broken"]);
    this.report(...this.verdict());
  }

  verdict() {
    const { board, strays } = this;
    const [total, broken] = [this.clues.size, this.broken.length];
    const met = this.verdicts.size - broken;
    this.broken = [...new Set([...strays, ...this.broken])];
    if (strays.length) {
      const [cell] = strays;
      return [
        `The layout does not fit: ${cellName(board, cell)} is a ${this.describe(cell)}.`,
        "bad",
      ];
    }
    // Once every clue is met, the cells without a flag are taken to be safe.
    const ban = this.banVerdict(met < total ? this.banned : board.forbidden(this.mines, 0));
    if (ban) return ban;
    if (met < total) {
      const text = `${met.toLocaleString("en")} of ${counted(total, "clue")} met, ${broken} broken.`;
      return [text, broken ? "bad" : ""];
    }
    const flags = countOnes(this.mines);
    if (board.mines !== null && flags !== board.mines) {
      const text = `Every clue is met, but with ${counted(flags, "mine")}`;
      return [`${text}, and the board has ${board.mines.toLocaleString("en")}.`];
    }
    const inputs = board.inputGroups.map(({ name, bits }) => {
      const values = bits.map((bit) => Number(this.value(board.inputs[bit]) === 1));
      return `${name} = ${numeral(values)}`;
    });
    return [`Solved. Every clue is met${inputs.length ? `, with ${listed(inputs)}` : ""}.`, "good"];
  }

  describe(cell) {
    const code = this.board.cells[cell];
    if (this.isStray(cell)) return code === FLAG ? "flag without a mine" : "clue with a mine on it";
    if (code !== COVERED || this.banned.has(cell)) return super.describe(cell);
    return ["covered", "marked safe", "flagged by you"][this.mines[cell] + 1];
  }
}
