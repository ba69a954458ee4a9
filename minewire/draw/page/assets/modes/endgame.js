// A board that poses a question about the game, played until every safe cell is uncovered. While
// clues are still hidden it is the game from one click.

class Endgame extends Play {
  get goal() {
    return this.board.question.text;
  }

  get legend() {
    const hasPeeks = this.board.peeks.size && !this.secret;
    return [
      ...super.legend,
      ...(hasPeeks ? [[this.board.lookIndex.peek, "peek: tells a signal"]] : []),
    ];
  }

  get adviser() {
    return this.secret ? super.adviser : "findAdvice";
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
    return hearAll((this.heard ??= new Evidence(this.board)), this);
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

  // A click may answer the board's question, and is then judged.
  click(cell) {
    const { board, game } = this;
    const isMove = !this.secret && !this.over && !game.blasts && this.mines[cell] === UNKNOWN;
    const isFirst = isMove && !board.covered.some((other) => isOpen(this, other));
    const before = isMove ? { ...this.position, cell } : null;
    const guessed = super.click(cell);
    const { problem } = board.question;
    if (problem === "inference" && isFirst && guessed === false) this.answer(1, cell);
    else if (problem.startsWith("best") && isMove && guessed) this.judgeClick(before, isFirst);
    return guessed;
  }

  async judgeClick(before, isFirst) {
    const said = this.said;
    const verdict = await this.think("judgeGuess", before, said);
    const isAnswer = isFirst && verdict && this.board.question.problem === "best-move";
    const reason = isAnswer ? (await this.think("findAnswer", null, said))?.text : null;
    const text = verdict?.text ?? "Whether it was the best click is too hard to tell.";
    if (isAnswer) this.game.verdict = `${verdict.isBest ? "Right" : "Wrong"}. ${text}`;
    const isGood = verdict?.isBest && !this.game.blasts;
    this.report(
      [said, text, reason].filter(Boolean).join(" "),
      this.game.blasts ? "bad" : isGood ? "good" : "",
    );
  }

  // Judge an answer: 1 or 0 for yes or no, a chance, or null to be told. `cell` may be its proof.
  async answer(claim, cell = null) {
    const truth = await this.think("findAnswer", null);
    if (!truth) return this.tell(["The answer is too hard for this page to work out."]);
    const isRight = claim !== null && Math.abs(claim - truth.value) <= 0.02 * truth.value;
    const judgement = claim === null ? "" : isRight ? "Right. " : "Wrong. ";
    const found =
      cell === null ? "" : `${cellName(this.board, cell)} is certainly safe, which answers it. `;
    // The first answer stands, as the player has then seen the truth.
    this.game.verdict ??= `${judgement}${truth.text}`;
    this.say(`${judgement}${found}${truth.text}`, isRight ? "good" : "");
  }

  say(text, tone) {
    this.said = text;
    super.say(text, tone);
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
    this.game.followed ||= !stuck;
    this.tell(stuck ? ["Nothing more follows gate by gate. Think, guess, or take a hint."] : null);
  }

  openClues() {
    const { cells, rounds } = this.board;
    cells.forEach((code, cell) => isClue(code) && rounds[cell] >= 0 && this.put(cell, 0));
    this.game.followed = true;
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
    const left = `${counted(this.left(), "safe cell")} to uncover.${this.guessesSoFar()}`;
    return this.game.verdict ? `Answered. ${this.game.verdict} You may play on: ${left}` : left;
  }

  outcome() {
    const { guesses, doubts, blasts, hinted, replayed, followed } = this.game;
    const help = [
      hinted.length && counted(hinted.length, "hint"),
      replayed && "the replay's help for the clues",
      followed && "the help of “Uncover what follows”",
    ].filter(Boolean);
    const helped = help.length ? ` You had ${listed(help)}.` : "";
    const unsure = doubts ? ` ${counted(doubts, "more click")} may have been a guess.` : "";
    if (blasts) return [`Finished, but ${counted(blasts, "mine")} went off.${helped}`];
    if (guesses) return [`Won, with ${counted(guesses, "guess", "guesses")}.${unsure}${helped}`];
    if (doubts) return [`Won, but ${counted(doubts, "click")} may have been a guess.${helped}`];
    return [`Won without a guess.${helped}`, "good"];
  }
}
