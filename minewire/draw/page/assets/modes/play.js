// The game from one click. `mines` is what the player has done: 0 uncovered, 1 flagged.

const EXPLODED = 2; // in saved moves
const DEALS = 2_000_000; // the cells that the search for a hidden layout may look at

// Random inputs whose layout fits the board, or null if none turns up.
function deal(board) {
  const fits = (inputs) => {
    const mines = board.layout(inputs);
    const met = (clue) => board.judge(clue, mines) === "met";
    return !mines.includes(UNKNOWN) && board.watched.every(met);
  };
  const tries = Math.min(200, DEALS / board.cells.length);
  for (let count = 0; count < tries; count++) {
    const inputs = board.inputs.map((pin) => pin.required ?? Number(Math.random() < 0.5));
    if (fits(inputs)) return inputs;
  }
  return null;
}

class Play extends Mode {
  constructor(board, view, report) {
    super(board, view, report);
    this.numbers = new Int8Array(board.cells.length);
    this.thinker = new Thinker(byId("shared").textContent);
    this.newGame();
  }

  get goal() {
    return "Goal: uncover every clue.";
  }

  get prompt() {
    return "Tap a cell to uncover it, and hold it to flag it.";
  }

  get minesLeft() {
    const { mines } = this.board;
    return mines === null || this.over ? null : mines - countOnes(this.mines);
  }

  get legend() {
    const { hidden, exploded } = this.board.lookIndex;
    const covered = this.secret || !this.board.covered.length
      ? [hidden, "not yet uncovered"]
      : [COVERED, "covered: carries a signal"];
    return [
      covered,
      [FLAG, "flag"],
      ...(this.exploded.size ? [[exploded, "mine that went off"]] : []),
    ];
  }

  // What the player sees, for the worker to think about.
  get position() {
    const { mines, numbers, exploded, focus, game } = this;
    return structuredClone({ mines, numbers, exploded, focus, isLost: game.blasts > 0 });
  }

  // The worker's job that gives a hint.
  get adviser() {
    return "findHint";
  }

  // The cell at which a game opens.
  get opening() {
    return this.board.start;
  }

  // What `game` counts, undo does not take back: the player has seen it.
  newGame() {
    const counts = {
      guesses: 0,
      doubts: 0,
      blasts: 0,
      hinted: [],
      replayed: false,
      followed: false,
    };
    this.load({ moves: "", game: { inputs: deal(this.board), ...counts } });
    this.focus = this.opening;
  }

  save() {
    const moves = this.mines.slice();
    for (const cell of this.exploded) moves[cell] = EXPLODED;
    return { moves: packRuns(moves), game: this.game };
  }

  load({ moves, game }) {
    const { board, mines } = this;
    this.game = game;
    this.hidden = game.inputs ? board.layout(game.inputs) : board.flags();
    if (!game.inputs) for (const cell of board.covered) this.hidden[cell] = UNKNOWN;
    this.exploded = new Set();
    unpackRuns(moves, mines.fill(UNKNOWN)).forEach((move, cell) => {
      if (move === EXPLODED) this.exploded.add(cell);
      this.know(cell, Math.min(move, 1));
    });
  }

  know(cell, belief) {
    const { board } = this;
    const code = board.cells[cell];
    this.mines[cell] = belief;
    if (belief !== 0) this.numbers[cell] = UNKNOWN;
    else this.numbers[cell] = isClue(code) ? code : board.shown(cell, this.hidden);
  }

  put(cell, belief) {
    this.know(cell, belief);
    this.view.show(cell, this.look(cell));
  }

  look(cell) {
    const { lookIndex, cells } = this.board;
    if (this.exploded.has(cell)) return lookIndex.exploded;
    if (this.mines[cell] !== UNKNOWN) return this.mines[cell] ? FLAG : this.numbers[cell];
    if (this.secret) return lookIndex.hidden;
    return cells[cell] === COVERED ? this.coveredLook(cell, "covered") : FLAG;
  }

  enter() {
    this.tell();
  }

  leave() {
    this.thinker.drop();
  }

  value() {
    return UNKNOWN;
  }

  showsNumber(cell) {
    return this.numbers[cell] > 0;
  }

  describe(cell) {
    if (this.exploded.has(cell)) return "a mine that went off";
    if (this.mines[cell] === UNKNOWN && !this.secret) return super.describe(cell);
    return ["covered", `clue ${this.numbers[cell]}`, "flagged"][this.mines[cell] + 1];
  }

  // The player's flags are no evidence: they may be guesses themselves. Undefined is a doubt.
  isGuess(cell) {
    if (cell === this.board.start || this.game.hinted.includes(cell)) return false;
    if (isWorkedOut(this.board, this.numbers, cell)) return false;
    const certain = this.numbers.map((number) => (number === UNKNOWN ? UNKNOWN : 0));
    for (const mine of this.exploded) certain[mine] = 1;
    return !new Reasoner(this.board, this.numbers, certain).provesSafe(cell);
  }

  click(cell) {
    const { board, mines, game, hidden } = this;
    if (this.over) return false;
    this.focus = cell;
    // As in the game, a click on a clue that has its flags uncovers the cells round it.
    const [lacking, around] =
      mines[cell] === 0 ? board.balance(cell, mines, this.numbers) : [mines[cell] + 1, [cell]];
    const queue = lacking ? [] : around;
    const risks = queue.map((next) => hidden[next] === 1 || this.isGuess(next));
    const guessed = risks.includes(true) || (risks.includes(undefined) ? undefined : false);
    game.guesses += guessed === true;
    game.doubts += guessed === undefined;
    let remark = null;
    for (const next of queue) {
      if (mines[next] !== UNKNOWN) continue;
      if (hidden[next] === 1) {
        game.blasts++;
        this.exploded.add(next);
        this.put(next, 1);
        remark = ["That was a mine, so the game is lost. Play on, or restart.", "bad"];
      } else if (hidden[next] === 0) {
        this.put(next, 0);
        if (!this.numbers[next]) queue.push(...board.neighbours(next));
      } else if (next === cell) {
        const text = "That cell carries a signal of the circuit, so it stays covered.";
        remark = [guessed ? `A guess. ${text}` : text];
      }
    }
    this.tell(remark ?? (queue.length ? this.remarkOn(queue[0], guessed) : null));
    return guessed;
  }

  chord(cell) {
    if (this.mines[cell] === 0) this.click(cell);
  }

  // What to say of a cell that proved safe, if anything.
  remarkOn(_, guessed) {
    return guessed ? ["Safe, but a guess: it did not follow from the clues near it."] : null;
  }

  flag(cell) {
    if (this.over) return;
    this.focus = cell;
    if (this.mines[cell] !== 0 && !this.exploded.has(cell)) this.put(cell, -this.mines[cell]);
    this.tell();
  }

  restart() {
    this.newGame();
    this.tell();
    this.redraw();
    this.view.begin(this.opening, LEGIBLE);
  }

  // Go on from a position of the replay.
  takeOver(mines) {
    this.newGame();
    mines.forEach((belief, cell) => this.know(cell, belief));
    this.game.replayed = mines.includes(0);
    this.tell();
    this.redraw();
  }

  cluesLeft() {
    const { board, mines } = this;
    let left = 0;
    for (let cell = 0; cell < mines.length; cell++) {
      left += isClue(board.cells[cell]) && mines[cell] !== 0;
    }
    return left;
  }

  // The cells that must still be uncovered to win.
  left() {
    return this.cluesLeft();
  }

  tell(remark = null) {
    const { board, mines } = this;
    this.thinker.drop();
    const [secret, over] = [this.cluesLeft() > 0, !this.left()];
    const changed = this.secret !== secret || this.over !== over;
    Object.assign(this, { secret, over, reasons: [] });
    if (changed) this.redraw();
    this.targets = secret && mines[board.start] !== 0 ? [board.start] : [];
    this.say(...(over ? this.outcome() : (remark ?? [this.progress()])));
  }

  // Report something, but never forget a mine that went off.
  say(text, tone = "") {
    const { blasts } = this.game;
    if (!blasts || this.over || tone === "bad") this.report(text, tone);
    else this.report(`Lost: ${counted(blasts, "mine")} went off. ${text}`, "bad");
  }

  // The result of a job of the worker's. Any move in the meantime drops it.
  think(job, position = this.position, meanwhile = "Thinking…") {
    this.report(meanwhile, "busy");
    return this.thinker.ask(job, position);
  }

  progress() {
    if (this.targets.length) return `Start with the cell in the ring.${this.guessesSoFar()}`;
    return `${counted(this.cluesLeft(), "clue")} to uncover.${this.guessesSoFar()}`;
  }

  guessesSoFar() {
    const { guesses } = this.game;
    return guesses ? ` ${counted(guesses, "guess", "guesses")} so far.` : "";
  }

  outcome() {
    const { guesses, blasts, hinted, replayed } = this.game;
    const rest = this.board.covered.length ? "The blue cells carry the circuit's signals." : "";
    const hints = hinted.length ? `, with ${counted(hinted.length, "hint")}` : "";
    if (blasts) return [`Finished, but ${counted(blasts, "mine")} went off. ${rest}`];
    if (replayed) return [`Finished, with the replay's help. ${rest}`];
    if (guesses) return [`Won, but with ${counted(guesses, "guess", "guesses")}. ${rest}`];
    return [`Won without a guess${hints}. ${rest}`, "good"];
  }

  // Flag the mines that earlier hints named, so that the next hint goes on from them.
  flagHinted() {
    const isMissed = (cell) => this.board.cells[cell] === FLAG && this.mines[cell] === UNKNOWN;
    for (const cell of this.game.hinted.filter(isMissed)) this.put(cell, 1);
  }

  // Once a puzzle's game has begun, its worked steps give the hints.
  workedHint() {
    const { board, mines } = this;
    if (!board.steps || mines[board.start] === UNKNOWN) return null;
    const step = nextWorkedStep(board, mines);
    return { ...step, cell: step.cells[0] };
  }

  async hint() {
    if (this.over) return;
    this.flagHinted();
    const { cell, reasons, text } = this.workedHint() ?? (await this.think(this.adviser));
    if (cell === undefined) return this.tell([text]);
    const { hinted } = this.game;
    if (cell !== this.board.start && !hinted.includes(cell)) hinted.push(cell);
    [this.targets, this.reasons, this.focus] = [[cell], reasons, cell];
    this.view.reveal(cell);
    this.say(text);
  }
}
