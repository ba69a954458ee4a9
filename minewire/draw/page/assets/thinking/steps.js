// Hints from a puzzle's worked steps. Each step rests on those before it.

// The first wrong mark, or else the first step with an undecided cell: `{cells, reasons, text}`.
function nextWorkedStep(board, mines) {
  const marked = (step, safe, mine) => [
    ...step.safe.filter((cell) => mines[cell] === safe),
    ...step.mines.filter((cell) => mines[cell] === mine),
  ];
  const [wrong] = board.steps.flatMap((step) => marked(step, 1, 0));
  if (wrong !== undefined) {
    const fault = mines[wrong] ? "does not need that flag" : "is not safe";
    const text = `The cell in the ring, ${cellName(board, wrong)}, ${fault}.`;
    return { cells: [wrong], reasons: [], text };
  }
  const step = board.steps.find((each) => marked(each, UNKNOWN, UNKNOWN).length);
  if (!step) return { cells: [], reasons: [], text: "No further cell follows from the clues." };
  return { cells: marked(step, UNKNOWN, UNKNOWN), reasons: step.clues, text: step.text };
}

// Whether a game's steps show that a cell is safe, with no number that is still covered.
function isWorkedOut(board, numbers, cell) {
  const isUncovered = (safe) => numbers[safe] !== UNKNOWN;
  const pending = board.steps?.find((step) => !step.safe.every(isUncovered));
  return Boolean(pending?.safe.includes(cell));
}
