// The next step of a game from one click, with its reasons.

// `{text}`, with the `cell` to ring and the `reasons` to outline if there is a move to name.
function findHint(board, position) {
  const step = findStep(board, position);
  if (!step) return { text: "No further cell follows from the clues." };
  return { ...step, text: `The cell in the ring, ${cellName(board, step.cell)}, ${step.text}.` };
}

function findStep(board, { mines, numbers, exploded, focus }) {
  const wrong = mines.findIndex((mine, cell) => mine === 1 && isClue(board.cells[cell]));
  if (wrong >= 0) return { cell: wrong, reasons: [], text: "does not need that flag" };
  if (mines[board.start] === UNKNOWN) {
    return { cell: board.start, reasons: [], text: "is the start: uncover it" };
  }
  const beliefs = mines.slice();
  for (const cell of board.covered) {
    if (beliefs[cell] === 1 && !exploded.has(cell)) beliefs[cell] = UNKNOWN;
  }
  const reasoner = new Reasoner(board, numbers, beliefs);
  const candidates = nextCells(reasoner, board.centre(focus));
  if (!candidates.length) return undefined;
  // A round also has the cells that its zeros open, which do not follow before those zeros do.
  let reasons = [];
  const isMine = (cell) => Number(board.cells[cell] === FLAG);
  const explained = (cell) => (reasons = reasoner.reasons(cell, isMine(cell))).length;
  const cell = candidates.find(explained) ?? candidates[0];
  const clues = ["the clues near it", "the outlined clue"][reasons.length] ?? "the outlined clues";
  return { cell, reasons, text: `is ${isMine(cell) ? "a mine" : "safe"}, because of ${clues}` };
}

// The cells that one clue decides, or else those of the replay's earliest round; nearest first.
function nextCells(reasoner, here) {
  const { board, numbers, beliefs } = reasoner;
  let [best, bestRank] = [[], Infinity];
  const consider = (cell, rank) => {
    if (rank > bestRank || board.cells[cell] === COVERED) return;
    if (rank < bestRank) [best, bestRank] = [[], rank];
    best.push(cell);
  };
  for (let cell = 0; cell < beliefs.length; cell++) {
    if (beliefs[cell] === UNKNOWN && board.rounds[cell] >= 0) consider(cell, board.rounds[cell]);
    if (numbers[cell] <= 0) continue;
    const [lacking, open] = reasoner.balance(cell);
    if (lacking === 0 || lacking === open.length) for (const near of open) consider(near, -1);
  }
  return best
    .filter((cell) => reasoner.cluesAt(cell).length)
    .sort((one, other) => board.distance(one, here) - board.distance(other, here));
}
