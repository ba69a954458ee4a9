// The verifier's replay of a one-click board. `board.rounds` says in which round it decides a cell.

const REPLAY_SECONDS = 12;

class Watch extends Mode {
  goal = "A replay, round by round.";

  constructor(board, view, report) {
    super(board, view, report);
    this.lastRound = board.rounds.reduce((last, round) => Math.max(last, round), 0);
    this.round = -1;
  }

  get legend() {
    const { hidden } = this.board.lookIndex;
    return [...super.legend, [hidden, "not yet uncovered"], [COVERED, "stays covered"]];
  }

  save() {
    return { round: this.round };
  }

  load({ round }) {
    this.round = round;
  }

  look(cell) {
    const { lookIndex, cells } = this.board;
    if (this.mines[cell] !== UNKNOWN) return cells[cell];
    return this.secret || cells[cell] !== COVERED
      ? lookIndex.hidden
      : this.coveredLook(cell, "covered");
  }

  enter() {
    this.seek(this.round);
  }

  leave() {
    clearInterval(this.timer);
    this.timer = null;
  }

  showsNumber(cell) {
    return this.mines[cell] === 0 && this.board.cells[cell] > 0;
  }

  describe(cell) {
    if (this.mines[cell] === UNKNOWN) return "covered";
    return `${super.describe(cell)}, from round ${this.board.rounds[cell]}`;
  }

  click() {
    this.pause();
  }

  pause(round = this.round) {
    this.leave();
    this.seek(round);
  }

  // Show the position after a round; -1 is the beginning.
  seek(round) {
    const { cells, rounds } = this.board;
    let left = 0;
    Object.assign(this, { round, secret: round < this.lastRound });
    for (let cell = 0; cell < cells.length; cell++) {
      const decided = rounds[cell] >= 0 && rounds[cell] <= round;
      this.mines[cell] = decided ? Number(cells[cell] === FLAG) : UNKNOWN;
      left += !decided && isClue(cells[cell]);
    }
    this.redraw();
    const end = left ? `is stuck, with ${counted(left, "clue")} left` : "uncovered every clue";
    const text = this.secret ? `Round ${round} of ${this.lastRound}` : `The replay ${end}`;
    this.report(`${round < 0 ? "Before the first click" : text}. Your own game waits under Play.`);
  }

  // Run the replay, or pause it.
  toggle() {
    if (this.timer) return this.pause();
    const interval = Math.min(350, Math.max(40, (1000 * REPLAY_SECONDS) / this.lastRound));
    const stride = Math.ceil((this.lastRound * interval) / (1000 * REPLAY_SECONDS)) || 1;
    this.timer = setInterval(() => {
      const round = Math.min(this.lastRound, this.round + stride);
      if (round === this.lastRound) this.leave();
      this.seek(round);
    }, interval);
    this.seek(this.round < this.lastRound ? this.round : -1);
  }
}
