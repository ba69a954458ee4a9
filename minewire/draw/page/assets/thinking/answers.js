// The answer to a board's question, worked out from its cells, with the reason in the circuit's terms.

// Words for the circuit's inputs that meet the target; null if none do, undefined if too hard.
function findWitness(board) {
  const { needed, ownInputs } = board.question;
  const { solver } = new Evidence(board);
  for (const literal of needed) solver.add([literal]);
  const truth = solver.solve(1, solver.steps + MOST_STEPS);
  const bits = truth && board.inputs.slice(0, ownInputs).map(({ node }) => truth[2 * node]);
  return truth && (ownInputs ? `the inputs ${inputWords(board, bits)} give` : "the circuit gives");
}

// Inference and solvability both ask whether one of some cells is certainly safe.
function answerByCells(board, cells, ifSo, ifNot) {
  const { target } = board.question;
  const [safe, witness] = [new Evidence(board).findSafe(cells), findWitness(board)];
  if (safe === undefined || witness === undefined) return null;
  if (safe === null)
    return { value: 0, text: `No: ${witness ? `${witness} ${target}, so ` : ""}${ifNot}.` };
  const because = witness ? "" : `no inputs give ${target}, so `;
  return {
    value: 1,
    text: `Yes: ${because}${cellName(board, safe)} is safe in every layout${ifSo}.`,
  };
}

function answerByChance(board) {
  const { problem, target, needed, choices } = board.question;
  const evidence = new Evidence(board);
  const best = bestPlay(evidence, [...board.peeks.keys()]);
  if (!best) return null;
  const { wins, total } = best;
  const first = best.cell === undefined ? "" : `, and starts at ${cellName(board, best.cell)}`;
  const answer = {
    value: wins / total,
    text: `Best play wins ${chanceText(wins, total)}${first}.`,
  };
  if (problem === "best-play") {
    const met = chanceText(wins * 2 ** (choices + 1) - total, total);
    const guesses = `Each of its ${counted(choices, "choice")} is a guess of 1/2`;
    answer.text += ` ${guesses}, and so is the coin unless ${target}, which has the chance ${met}.`;
    return answer;
  }
  const facts = [...evidence.facts, ...needed.map((literal) => [literal])];
  const met = listLayouts({ ...evidence, facts }, []).total;
  const bet = ["it does not hold", "it holds, or that it does not", "it holds"];
  answer.text += ` A share of ${chanceText(met, total)} of all inputs gives ${target}, so that bets`;
  answer.text += ` that ${bet[1 + Math.sign(2 * met - total)]}, and the peeks then show every input.`;
  return answer;
}

// `{value, text}`, where the value is 1 for yes, 0 for no, or a chance; null if it is too hard.
function findAnswer(board) {
  const { problem } = board.question;
  if (problem === "inference") {
    return answerByCells(board, board.covered, "", "each covered cell is a mine in some layout");
  }
  if (problem !== "solvability") return answerByChance(board);
  const doubt = "any peek may be a mine, and no other cell tells anything";
  return answerByCells(board, [...board.peeks.keys()], ", and the peeks show every input", doubt);
}
