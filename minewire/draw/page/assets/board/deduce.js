// What follows from the numbers that are showing. The rule is that of the one-click promise.

const REACH = DATA.reach; // how many steps from a cell the clues that decide it may lie
const PATIENCE = 20000; // the steps of one search for a contradiction

class Reasoner {
  // `numbers` is UNKNOWN where none shows. `beliefs` has what is certain, and is added to.
  constructor(board, numbers, beliefs) {
    Object.assign(this, { board, numbers, beliefs });
  }

  balance(clue) {
    return this.board.balance(clue, this.beliefs, this.numbers);
  }

  cluesAt(cell) {
    return this.board.watchers(cell).filter((near) => this.numbers[near] !== UNKNOWN);
  }

  // Take every step that a single clue gives, from these clues on.
  propagate(clues) {
    const queue = [...clues];
    for (const clue of queue) {
      for (const [cell, mine] of this.board.forced(clue, this.beliefs, this.numbers)) {
        this.beliefs[cell] = mine;
        queue.push(...this.cluesAt(cell));
      }
    }
  }

  // The clues among `near` that undecided cells link to a cell, by the number of links.
  linked(cell, near) {
    const [undecided, clues] = [new Set([cell]), new Set()];
    for (const open of undecided) {
      for (const clue of this.cluesAt(open)) {
        if (!near.has(clue) || clues.has(clue)) continue;
        clues.add(clue);
        for (const next of this.balance(clue)[1]) undecided.add(next);
      }
    }
    return [...clues];
  }

  // Whether these clues force a cell to be `mine`; false if the search takes too long.
  force(clues, cell, mine) {
    const trial = this.beliefs;
    const sums = clues.map((clue) => this.balance(clue));
    let effort = 0;
    const fitsWith = (chosen, value) => {
      trial[chosen] = value;
      const found = ++effort > PATIENCE || fits();
      trial[chosen] = UNKNOWN;
      return found;
    };
    // A clue that leaves no choice goes first, and else the nearest one.
    const fits = () => {
      let [forced, nearest] = [undefined, undefined];
      for (const [total, cells] of sums) {
        const open = cells.filter((other) => trial[other] === UNKNOWN);
        const lacking = cells.reduce((left, other) => left - (trial[other] === 1), total);
        if (lacking < 0 || lacking > open.length) return false;
        if (lacking === 0 || lacking === open.length) forced ??= open[0];
        nearest ??= open[0];
      }
      const next = forced ?? nearest;
      return next === undefined || fitsWith(next, 0) || fitsWith(next, 1);
    };
    return !fitsWith(cell, 1 - mine);
  }

  // Clues within reach that force a cell to be `mine`; none if there are none.
  proof(cell, mine) {
    for (let steps = 1; steps <= REACH; steps++) {
      const clues = this.linked(cell, this.board.ball(cell, steps));
      if (this.force(clues, cell, mine)) return clues;
    }
    return [];
  }

  // The same, with none of them needless.
  reasons(cell, mine) {
    let clues = this.proof(cell, mine);
    const alone = clues.find((clue) => this.force([clue], cell, mine));
    if (alone !== undefined) return [alone];
    for (const clue of [...clues].reverse()) {
      const fewer = clues.filter((other) => other !== clue);
      if (this.force(fewer, cell, mine)) clues = fewer;
    }
    return clues;
  }

  // Whether a chain of steps near a cell shows it to be safe. The hidden board only says which
  // way to try each step.
  provesSafe(cell) {
    const { board, beliefs } = this;
    const near = [...board.ball(cell, 2 * REACH)];
    this.propagate(near.filter((other) => this.numbers[other] !== UNKNOWN));
    const steps = near.filter(
      (other) => (other === cell || board.cells[other] !== COVERED) && this.cluesAt(other).length,
    );
    const step = (other) => {
      const mine = Number(other !== cell && board.cells[other] === FLAG);
      if (beliefs[other] !== UNKNOWN || !this.proof(other, mine).length) return false;
      beliefs[other] = mine;
      this.propagate(this.cluesAt(other));
      return true;
    };
    while (steps[0] === cell && beliefs[cell] === UNKNOWN && steps.some(step));
    return beliefs[cell] === 0;
  }
}
