// A board that poses a question about the game, played until every safe cell is uncovered. While
// clues are still hidden it is the game from one click.

// A share in lowest terms.
function chanceText(wins, total) {
  let [divisor, rest] = [wins, total];
  while (rest) [divisor, rest] = [rest, divisor % rest];
  const percent = Number(((100 * wins) / total).toPrecision(2));
  const exact = `${wins / divisor}/${total / divisor}`;
  return percent < 100 && percent >= 1 ? `${exact} (${percent}%)` : exact;
}

class Endgame extends Play {
  get goal() {
    return this.board.question;
  }

  get opening() {
    return this.board.start ?? [...this.board.peeks.keys()][0] ?? this.board.covered[0] ?? 0;
  }

  load(state) {
    const { board } = this;
    super.load(state);
    this.heard = null;
    if (board.start !== null) return;
    board.cells.forEach((code, cell) => isClue(code) && this.know(cell, 0));
  }

  // It is asked for only once every clue shows.
  get evidence() {
    const evidence = (this.heard ??= new Evidence(this.board));
    for (const cell of this.board.covered) {
      if (this.isOpen(cell)) evidence.hear(cell, this.numbers[cell]);
    }
    return evidence;
  }

  isOpen(cell) {
    return this.mines[cell] === 0 || this.exploded.has(cell);
  }

  get peeks() {
    if (this.secret || this.over) return [];
    return [...this.board.peeks.keys()].filter((cell) => this.mines[cell] === UNKNOWN);
  }

  look(cell) {
    const { lookIndex, peeks } = this.board;
    if (this.mines[cell] === UNKNOWN && this.over) return FLAG;
    if (!peeks.has(cell) || this.secret || this.mines[cell] === 1) return super.look(cell);
    return this.mines[cell] === 0 ? lookIndex.peeked + this.numbers[cell] : lookIndex.peek;
  }

  value(pin) {
    return (this.over ? this.hidden : this.mines)[pin.cell];
  }

  // A tag is no cell: a tap on it should risk nothing.
  press() {}

  describe(cell) {
    const { board, mines } = this;
    if (!board.peeks.has(cell) || this.secret || mines[cell] === 1) return super.describe(cell);
    if (mines[cell] === 0) return `peek: ${this.disclosure(cell)}`;
    return `peek: if safe, its number tells of ${cellName(board, board.peeks.get(cell))}`;
  }

  disclosure(peek) {
    const { board } = this;
    const cell = board.peeks.get(peek);
    const [mine, literal] = [this.evidence.known(cell), board.signals[cell]];
    if (mine === UNKNOWN) return `it shows ${this.numbers[peek]}`;
    const [name, negated] = board.names[literal >> 1] ?? [];
    const so = name === undefined ? "" : `: ${name} = ${mine ^ (literal & 1) ^ negated}`;
    const what = mine ? "a mine" : "safe";
    return `it shows ${this.numbers[peek]}, so ${cellName(board, cell)} is ${what}${so}`;
  }

  isGuess(cell) {
    return this.secret ? super.isGuess(cell) : this.evidence.mayBe(cell, 1);
  }

  remarkOn(cell, guessed) {
    const verdict = { true: "A guess, and it was safe.", false: "No guess: that was certain." };
    const text = verdict[guessed] ?? "Safe. Whether it was a guess is too hard to tell.";
    if (this.secret) return super.remarkOn(cell, guessed);
    if (this.board.peeks.has(cell)) return [`${text} A peek: ${this.disclosure(cell)}.`];
    return [`${text} ${this.progress()}`];
  }

  flag(cell) {
    if (this.secret || this.board.cells[cell] === COVERED) super.flag(cell);
  }

  // Uncover and flag what the wires and gates decide without a search, and what that then shows.
  follow() {
    const { board, mines } = this;
    if (this.over) return;
    if (this.secret) return this.openClues();
    const before = this.save().moves;
    for (let more = true; more;) {
      const { evidence } = this;
      more = false;
      for (const cell of board.covered) {
        const mine = evidence.known(cell);
        if (mine === UNKNOWN || mine === mines[cell] || this.hidden[cell] === UNKNOWN) continue;
        this.put(cell, mine);
        more ||= !mine && board.peeks.has(cell);
      }
    }
    const stuck = this.save().moves === before;
    this.tell(stuck ? ["Nothing more follows gate by gate. Think, guess, or take a hint."] : null);
  }

  openClues() {
    const { cells, rounds } = this.board;
    cells.forEach((code, cell) => isClue(code) && rounds[cell] >= 0 && this.put(cell, 0));
    this.game.replayed = true;
    this.tell();
  }

  tell(remark = null) {
    const { board } = this;
    // Once every clue shows, so do the flags, which those clues force.
    if (!this.cluesLeft()) board.cells.forEach((code, cell) => code === FLAG && this.put(cell, 1));
    super.tell(remark);
  }

  left() {
    const safe = (cell) => this.hidden[cell] !== 1 && this.mines[cell] !== 0;
    return this.cluesLeft() + this.board.covered.filter(safe).length;
  }

  progress() {
    if (this.secret) return super.progress();
    return `${counted(this.left(), "safe cell")} to uncover.${this.guessesSoFar()}`;
  }

  outcome() {
    const { guesses, doubts, blasts, hinted, replayed } = this.game;
    const help = [
      hinted.length && counted(hinted.length, "hint"),
      replayed && "the replay's help for the clues",
    ].filter(Boolean);
    const helped = help.length ? ` You had ${listed(help)}.` : "";
    const unsure = doubts ? ` ${counted(doubts, "more click")} may have been a guess.` : "";
    if (blasts) return [`Finished, but ${counted(blasts, "mine")} went off.${helped}`];
    if (guesses) return [`Won, with ${counted(guesses, "guess", "guesses")}.${unsure}${helped}`];
    if (doubts) return [`Won, but ${counted(doubts, "click")} may have been a guess.${helped}`];
    return [`Won without a guess.${helped}`, "good"];
  }

  // A safe cell that is no peek tells nothing, so the best guess at a peek goes before it.
  advice() {
    if (this.secret) return super.advice();
    const { board, evidence, focus } = this;
    const gap = (cell) => board.distance(cell, board.centre(focus));
    const covered = board.covered.filter((cell) => !this.isOpen(cell));
    covered.sort((one, other) => gap(one) - gap(other));
    const peeks = covered.filter((cell) => board.peeks.has(cell) && evidence.known(cell) !== 1);
    const ring = (cell, before, after) => {
      const flagged = this.mines[cell] === 1 ? " Take your flag off it." : "";
      return { cell, reasons: [], text: `${before} ${cellName(board, cell)}${after}${flagged}` };
    };
    const safePeek = evidence.findSafe(peeks);
    const safe = safePeek === null ? evidence.findSafe(covered) : safePeek;
    const best = safePeek === null ? bestPlay(evidence, peeks) : undefined;
    const none = `No ${safe === null ? "cell" : "peek"} is certainly safe`;
    const odds = best ? `. Best play wins ${chanceText(best.wins, best.total)}.` : ".";
    if (best?.cell !== undefined) return ring(best.cell, `${none}. The best guess is`, odds);
    if (safe === undefined)
      return { text: "Whether any cell is certainly safe is too hard to tell." };
    if (safe !== null) return ring(safe, "The cell in the ring,", ", is certainly safe.");
    if (!best && peeks.length) return { text: `${none}, and the best guess is too hard to find.` };
    // The inputs decide the layout, so one of them is still in doubt.
    const pin = board.inputs.find(({ cell }) => !this.isOpen(cell) && evidence.mayBe(cell, 0));
    return pin
      ? ring(pin.cell, `${none}, and no guess is better than`, odds)
      : { text: `${none}.` };
  }
}
