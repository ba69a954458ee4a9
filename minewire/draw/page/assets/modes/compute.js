// The mines follow the inputs.

const FLIP_SECONDS = 1.2;

class Compute extends Mode {
  constructor(board, view, report) {
    super(board, view, report);
    this.setAtOnce(board.inputs.map((pin) => pin.value));
  }

  get goal() {
    const goal = goalText(this.board);
    return goal ? `Goal: ${goal}.` : "No goal is set: try any inputs.";
  }

  get legend() {
    const { valued, mine, broken } = this.board.lookIndex;
    const covered = this.showsValues
      ? [
          [valued + 1, "mine"],
          [valued + 2, "wire that is 1"],
          [valued, "wire that is 0"],
        ]
      : [
          [mine, "mine"],
          [COVERED, "covered and safe"],
        ];
    return [...super.legend, ...covered, [broken + 2, "broken clue"]];
  }

  get showsValues() {
    return this.byValue && !this.tinted;
  }

  // 1 or 0 for a cell on a wire with that value, and otherwise UNKNOWN.
  wireValue(cell) {
    const [sign, mine] = [this.board.signs[cell], this.mines[cell]];
    return sign < 0 || mine === UNKNOWN ? UNKNOWN : mine ^ sign;
  }

  // Clues along a wire that is 1 make a band of colour.
  clueLook(cell) {
    const { cells, lookIndex } = this.board;
    if (!this.showsValues || !cells[cell] || !isClue(cells[cell]) || this.verdicts.has(cell)) {
      return super.clueLook(cell);
    }
    const votes = this.board.neighbours(cell).map((near) => [0, -1, 1][this.wireValue(near) + 1]);
    return votes.reduce((sum, vote) => sum + vote, 0) > 0
      ? lookIndex.band + cells[cell]
      : cells[cell];
  }

  save() {
    return { moves: packRuns(this.inputs) };
  }

  load({ moves }) {
    this.setAtOnce(unpackRuns(moves, [...this.inputs]));
  }

  look(cell) {
    if (this.banned.has(cell)) return this.bannedLook(cell);
    if (this.board.cells[cell] !== COVERED) return this.clueLook(cell);
    if (this.mines[cell] === UNKNOWN) return this.board.lookIndex.unknown;
    if (!this.mines[cell] && this.board.peeks.has(cell)) {
      return this.board.lookIndex.peeked + this.board.shown(cell, this.mines);
    }
    if (this.showsValues) {
      return this.board.lookIndex.valued + 2 * (this.wireValue(cell) === 1) + this.mines[cell];
    }
    return this.coveredLook(cell, this.mines[cell] ? "mine" : "covered");
  }

  enter() {
    this.advance(Infinity);
  }

  leave() {
    this.advance(Infinity);
  }

  value(pin) {
    if (pin.role === "input") return this.inputs[pin.index];
    if (!this.isBelied || (pin.required ?? null) === null) return this.mines[pin.cell];
    const required = this.board.pins.filter((other) => other.required !== null);
    return required.length === 1 ? 1 - pin.required : UNKNOWN;
  }

  // A required AND may be many constraints, beside a pin that is always right. If a constraint is
  // broken, that pin would mislead.
  get isBelied() {
    const isKept = (pin) => pin.required === null || this.mines[pin.cell] === pin.required;
    return this.broken.length > 0 && this.board.pins.every(isKept);
  }

  // Here only a missed pin breaks a clue, even where a gadget lies between the two.
  suspects(clue) {
    const touching = super.suspects(clue);
    return touching.length ? touching : this.board.pins.filter((pin) => this.misses(pin));
  }

  click(cell) {
    const { inputs, signals } = this.board;
    const signal = signals[cell] >> 1;
    const pin =
      inputs.find((pin) => pin.cell === cell) ??
      inputs.find((pin) => signal > 0 && signals[pin.cell] >> 1 === signal);
    if (pin) this.press(pin);
  }

  press(pin) {
    if (pin.role === "input") this.set(this.inputs.map((value, i) => value ^ (i === pin.index)));
  }

  setAtOnce(inputs) {
    Object.assign(this, { inputs, waves: [], mines: this.board.layout(inputs) });
    this.unjudged = new Set(this.board.watched);
  }

  set(inputs) {
    const { board } = this;
    this.flip(Infinity);
    const sources = board.inputs
      .filter((_, i) => inputs[i] !== this.inputs[i])
      .map((pin) => pin.cell);
    this.inputs = inputs;
    const target = board.layout(inputs);
    const flipping = board.covered.filter((cell) => target[cell] !== this.mines[cell]);
    [this.target, this.waves] = [target, this.spread(sources, new Set(flipping))];
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.advance(Infinity);
    const total = this.waves.length;
    const duration = Math.min(1000 * FLIP_SECONDS, 45 * total);
    const begun = performance.now();
    const tick = () => {
      const due = Math.ceil((total * (performance.now() - begun)) / (duration || 1));
      this.advance(due - (total - this.waves.length));
      if (this.waves.length) this.timer = requestAnimationFrame(tick);
    };
    tick();
  }

  // The cells that flip, in waves that run from the pins along the wires.
  spread(sources, flipping) {
    const waves = [];
    let wave = sources.filter((cell) => flipping.delete(cell));
    while (wave.length) {
      waves.push(wave);
      const clues = new Set(wave.flatMap((cell) => this.board.neighbours(cell)));
      const near = [...clues].flatMap((clue) => [clue, ...this.board.neighbours(clue)]);
      wave = near.filter((cell) => flipping.delete(cell));
    }
    return flipping.size ? [...waves, [...flipping]] : waves;
  }

  flip(count) {
    const { board } = this;
    cancelAnimationFrame(this.timer);
    for (const cell of this.waves.splice(0, count).flat()) {
      this.mines[cell] = this.target[cell];
      this.view.show(cell, this.look(cell));
      for (const near of board.watchers(cell)) {
        if (!isClue(board.cells[near])) continue;
        this.unjudged.add(near);
        this.view.show(near, this.look(near));
      }
    }
  }

  advance(count) {
    this.flip(count);
    if (this.waves.length) return this.report("The change runs along the wires…", "busy");
    this.judge(this.unjudged, ["broken"]);
    this.unjudged.clear();
    for (const cell of this.board.peeks.keys()) this.view.show(cell, this.look(cell));
    this.report(...this.verdict());
  }

  verdict() {
    const { board, mines, broken } = this;
    const missed = board.goals.filter((goal) => goal.pins.some((pin) => this.misses(pin)));
    if (broken.length || missed.length) {
      const [first, ...others] = missed;
      const shown = first && numeral(first.pins.map((pin) => this.value(pin)));
      const more = others.length ? ` (and ${others.length} more missed)` : "";
      const cause = first ? `${first.label} is ${shown}, but must be ${first.value}${more}. ` : "";
      const clues = broken.length ? `: ${counted(broken.length, "clue")} broken` : "";
      const isFalse = (label) => label.isClause && this.mines[label.cell] === 0;
      const unmet = [...this.unmet, ...board.labels.filter(isFalse)].map(({ signal }) => signal);
      const names = unmet.length ? ` Not met: ${listed([...new Set(unmet)], 3)}.` : "";
      return [`${cause}No layout has these inputs${clues}.${names}`, "bad"];
    }
    if (this.banned.size) return this.banVerdict();
    const unknown = board.covered.filter((cell) => mines[cell] === UNKNOWN).length;
    if (unknown) {
      return [`${counted(unknown, "cell")}, marked “?”, could not be worked out from the inputs.`];
    }
    const total = counted(countOnes(mines), "mine");
    return [`${board.goals.length ? "Solved. " : ""}Every clue is met, with ${total}.`, "good"];
  }
}
