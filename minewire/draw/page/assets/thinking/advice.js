// The best move in a game that is played to the end, and how good another move was.

// Whether a covered cell has been uncovered, or has gone off.
const isOpen = ({ mines, exploded }, cell) => mines[cell] === 0 || exploded.has(cell);

// Tell the evidence what a position shows, and give it back.
function hearAll(evidence, position) {
  for (const cell of evidence.board.covered) {
    if (isOpen(position, cell)) evidence.hear(cell, position.numbers[cell]);
  }
  return evidence;
}

function coveredPeeks(evidence, position, cells) {
  const isUseful = (cell) => !isOpen(position, cell) && evidence.known(cell) !== 1;
  return cells.filter((cell) => evidence.board.peeks.has(cell) && isUseful(cell));
}

// Like `findHint`. A safe cell that is no peek tells nothing, so a guess at a peek goes before it.
function findAdvice(board, position) {
  const evidence = hearAll(new Evidence(board), position);
  const gap = (cell) => board.distance(cell, board.centre(position.focus));
  const covered = board.covered.filter((cell) => !isOpen(position, cell));
  covered.sort((one, other) => gap(one) - gap(other));
  const peeks = coveredPeeks(evidence, position, covered);
  const ring = (cell, before, after) => {
    const flagged = position.mines[cell] === 1 ? " Take your flag off it." : "";
    return { cell, reasons: [], text: `${before} ${cellName(board, cell)}${after}${flagged}` };
  };
  const safePeek = evidence.findSafe(peeks);
  const safe = safePeek === null ? evidence.findSafe(covered) : safePeek;
  const best = safePeek === null ? bestPlay(evidence, peeks) : undefined;
  const none = `No ${safe === null ? "cell" : "peek"} is certainly safe`;
  // Once a mine has gone off, there is no chance of winning to speak of.
  const odds =
    best && !position.isLost ? `. Best play wins ${chanceText(best.wins, best.total)}.` : ".";
  if (best?.cell !== undefined) return ring(best.cell, `${none}. The best guess is`, odds);
  if (safe === undefined)
    return { text: "Whether any cell is certainly safe is too hard to tell." };
  if (safe !== null) return ring(safe, "The cell in the ring,", ", is certainly safe.");
  if (!best && peeks.length) return { text: `${none}, and the best guess is too hard to find.` };
  // The inputs decide the layout, so one of them is still in doubt.
  const pin = board.inputs.find(({ cell }) => !isOpen(position, cell) && evidence.mayBe(cell, 0));
  return pin ? ring(pin.cell, `${none}, and no guess is better than`, odds) : { text: `${none}.` };
}

// `{isBest, text}` for a guess at `cell` in the position before it; null if that is too hard.
function judgeGuess(board, position) {
  const evidence = hearAll(new Evidence(board), position);
  const peeks = coveredPeeks(evidence, position, board.covered);
  const best = bestPlay(evidence, peeks);
  // After the guess, best play wins only among the layouts in which the cell is safe.
  const facts = [...evidence.facts, [board.signals[position.cell] ^ 1]];
  const own = best && bestPlay({ ...evidence, facts }, peeks);
  if (!best) return null;
  const [wins, most] = [own?.wins ?? 0, best.wins].map((count) => chanceText(count, best.total));
  if (wins === most) return { isBest: true, text: `That was a best click: it wins ${most}.` };
  const better = best.cell === undefined ? "another" : cellName(board, best.cell);
  return {
    isBest: false,
    text: `That was not the best click: it wins ${wins}, and ${better} ${most}.`,
  };
}
