// A board's goal, signals and cells in words.

function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

// "a, b and c", or "a, b and 7 more".
function listed(items, most = 4) {
  const parts =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : parts[0];
}

// Bits, the least significant first, as a decimal number; "?" unless all are known.
function numeral(bits) {
  return bits.includes(UNKNOWN) ? "?" : String(BigInt(`0b${[...bits].reverse().join("")}`));
}

function cellName(board, cell) {
  return `[${board.place(cell).join(", ")}]`;
}

// The requirement in the circuit's terms, as "p must be 143"; undefined on an open board.
function goalText(board) {
  const parts = [...new Set(board.goals.map((goal) => goal.value))].map((value) => {
    const goals = board.goals.filter((goal) => goal.value === value);
    const all = goals.length > 3 && goals.length === board.outputs.length;
    const outputs = goals.every(({ pins }) => pins.length === 1 && pins[0].role === "output");
    const subject = all && outputs ? "every output" : listed(goals.map((goal) => goal.label));
    return `${subject} must be ${value}`;
  });
  return listed(parts);
}

// A literal by the name of a pin, if there is one.
function literalName(board, literal) {
  const [name, negated] = board.names[literal >> 1] ?? [];
  return name === undefined || (literal & 1) === negated ? name : `NOT ${name}`;
}

// What a covered cell's wire carries, and what a mine there means.
function wireWords(board, literal) {
  const [node, flip] = [literal >> 1, literal & 1];
  const [name, negated] = board.names[node] ?? [];
  if (name !== undefined)
    return `wire of ${name}: a mine here means ${name} = ${1 ^ flip ^ negated}`;
  const wire = board.wires[node] ? `wire of ${board.wires[node]}` : "a signal inside the circuit";
  const [operation, a, b] = board.gates.subarray(3 * node, 3 * node + 3);
  const operands = [operation === XOR ? a : a ^ flip, b ^ flip];
  const [left, right] = operands.map((operand) => literalName(board, operand));
  if (left === undefined || right === undefined) return wire;
  return `${wire}: a mine here means ${left} ${operation === XOR ? "XOR" : flip ? "OR" : "AND"} ${right}`;
}

// The kinds of gadget whose names say nothing to a newcomer.
const GADGET_WORDS = {
  and: "an AND gate",
  or: "an OR gate",
  xor: "an XOR gate",
  "adder-multiplier": "a half adder",
  inverter: "a NOT gate",
  "phase-shifter": "a wire's spacer",
  splitter: "a wire's branching",
  tap: "a wire's branching",
  crossover: "a crossing of two wires",
  variable: "a wire's start",
  "cut-off": "a wire's end",
  "force-0": "an end that fixes its wire's value",
  "force-1": "an end that fixes its wire's value",
};

// Whether a gadget enforces a clause or a count, which is then its `signal`.
const isConstraint = ({ kind }) => kind.includes("-of-");

// The parts that a cell plays in the circuit.
function roles(board, cell) {
  const parts = [];
  for (const pin of board.pins) if (pin.cell === cell) parts.push(`the ${pin.role} ${pin.name}`);
  const isCircuit = board.pins.length || board.gadgets.length;
  if (isCircuit && board.signals[cell] > 1) parts.push(wireWords(board, board.signals[cell]));
  const gadget = board.gadgets[board.owners[cell]];
  if (gadget && isConstraint(gadget)) parts.push(`in the check of ${gadget.signal}`);
  else if (gadget) parts.push(`in ${GADGET_WORDS[gadget.kind] ?? `a ${gadget.kind}`}`);
  return parts;
}

// A share in lowest terms.
function chanceText(wins, total) {
  let [divisor, rest] = [wins, total];
  while (rest) [divisor, rest] = [rest, divisor % rest];
  if (wins === 0 || wins === total) return String(wins / total);
  const percent = Number(((100 * wins) / total).toPrecision(2));
  const exact = `${wins / divisor}/${total / divisor}`;
  return percent < 100 && percent >= 1 ? `${exact} (${percent}%)` : exact;
}

// The values of the first few inputs, with each bus as a number.
function inputWords(board, bits) {
  const groups = board.inputGroups.filter((group) => group.bits[0] < bits.length);
  return listed(
    groups.map((group) => `${group.name} = ${numeral(group.bits.map((i) => bits[i]))}`),
    8,
  );
}

// Why a clue is broken. `pin` is the missed pin that is to blame, if any.
function complaint(board, clue, mines, pin) {
  const [lacking, open] = board.balance(clue, mines);
  const number = board.cells[clue];
  const room = lacking > 0 && open.length ? ` and room for only ${open.length} more` : "";
  const fitting = board.allowed.flatMap((scores, n) =>
    scores.includes(number - lacking) ? n : [],
  );
  const text = board.isCounting
    ? `needs ${counted(number, "mine")}, has ${number - lacking}${room}`
    : `shows ${number}, but its mines${open.length ? " so far" : ""} give ${fitting.join(" or ")}`;
  if (!pin) return text;
  const bit = pin.goal.pins.length > 1 ? `, so ${pin.label} must be ${pin.required}` : "";
  return `${text}, because ${pin.goal.label} must be ${pin.goal.value}${bit}`;
}
