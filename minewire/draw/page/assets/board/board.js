// The board as data: its geometry, its cells, and the circuit that they compute.
// A cell is its index in reading order. A literal is twice a node, plus 1 if it is negated.

const [NUMBERLESS, COVERED, FLAG] = DATA.codes;
const UNKNOWN = -1;
const [FREE, AND, XOR] = [0, 1, 2];

const isClue = (code) => code < NUMBERLESS;

async function unpack(text, ArrayType) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new ArrayType(await new Response(stream).arrayBuffer());
}

// The number of mines in a layout, or of ones among bits.
function countOnes(values) {
  return values.reduce((total, value) => total + (value === 1), 0);
}

class Board {
  static async load(data) {
    const board = Object.assign(new Board(), data);
    // The page's x starts at 0, also on a rhombus that leans to the left.
    board.indent = -data.box[0];
    for (const key of ["box", "region"]) {
      board[key] = data[key]?.map((at, side) => (side % 2 ? at : at + board.indent)) ?? null;
    }
    for (const key of ["cells", "colours"]) board[key] = await unpack(data[key], Uint8Array);
    board.signs = await unpack(data.signs, Int8Array);
    for (const key of ["signals", "gates", "owners", "rounds", "watched"]) {
      board[key] = await unpack(data[key], Int32Array);
    }
    for (const key of ["gadgets", "labels"]) {
      const { shapes, entries } = data[key];
      board[key] = entries.map(([shape, x, y, signal]) => {
        const box = shapes[shape].box.map((side, i) => side + (i % 2 ? y : x));
        return { ...shapes[shape], box, x, y, signal };
      });
    }
    board.labels.forEach((label, index) => {
      Object.assign(label, { cell: data.results[index], isClause: data.clauses[index] });
    });
    if (data.marks) board.marks = await unpack(data.marks, Uint8Array);
    board.peeks = new Map(data.peeks); // from a peek to the cell that it tells of
    board.pins = [...board.inputs, ...board.outputs];
    for (const goal of board.goals) {
      goal.pins = goal.pins.map((index) => Object.assign(board.pins[index], { goal }));
    }
    board.covered = [];
    board.cells.forEach((code, cell) => code === COVERED && board.covered.push(cell));
    return board;
  }

  place(cell) {
    return [Math.floor(cell / this.width), cell % this.width];
  }

  has(row, column) {
    return row >= 0 && row < this.height && column >= 0 && column < this.width;
  }

  // Every tiling repeats after two rows and two columns.
  form(row, column) {
    return this.forms[2 * (row & 1) + (column & 1)];
  }

  // How much further right a row stands than on a rectangle; a rhombus of hexagons leans.
  slide(row) {
    return this.indent + ((row >> 1) * this.lean * this.period[0]) / 2;
  }

  centre(cell) {
    const [row, column] = this.place(cell);
    const [x, y] = this.form(row, column).centre;
    return [x + this.slide(row) + (column >> 1) * this.period[0], y + (row >> 1) * this.period[1]];
  }

  // The cells of the board that one of its form's lists of steps leads to.
  stepsFrom(cell, kind) {
    const [row, column] = this.place(cell);
    const found = [];
    for (const [down, right] of this.form(row, column)[kind]) {
      if (this.has(row + down, column + right)) found.push(cell + down * this.width + right);
    }
    return found;
  }

  neighbours(cell) {
    return this.stepsFrom(cell, "steps");
  }

  // The cells that see a cell. In the ordinary game they are its neighbours.
  watchers(cell) {
    return this.stepsFrom(cell, "watchers");
  }

  // The cells at most `steps` neighbour steps from a cell, nearest first.
  ball(cell, steps) {
    const near = new Set([cell]);
    for (let step = 0; step < steps; step++) {
      for (const known of [...near]) for (const next of this.neighbours(known)) near.add(next);
    }
    return near;
  }

  distance(cell, [x, y]) {
    const [cx, cy] = this.centre(cell);
    return Math.hypot(cx - x, cy - y);
  }

  // The cell under a point, or null.
  cellAt(point) {
    const row = Math.floor((2 * point[1]) / this.period[1]);
    const column = Math.floor((2 * (point[0] - this.slide(row))) / this.period[0]);
    let [best, nearest] = [null, 0.87];
    for (let r = row - 1; r <= row + 1; r++) {
      for (let c = column - 1; c <= column + 1; c++) {
        const distance = this.has(r, c) ? this.distance(r * this.width + c, point) : Infinity;
        if (distance < nearest) [best, nearest] = [r * this.width + c, distance];
      }
    }
    return best;
  }

  // For each cell, 1 if it holds a mine on these input values, 0 if not, or UNKNOWN.
  layout(inputs) {
    const values = new Int8Array(this.gates.length / 3).fill(UNKNOWN, 1);
    const read = (literal) =>
      values[literal >> 1] < 0 ? UNKNOWN : values[literal >> 1] ^ (literal & 1);
    this.inputs.forEach((pin, index) => (values[pin.node] = inputs[index]));
    for (let node = 1; node < values.length; node++) {
      const operation = this.gates[3 * node];
      const [a, b] = [read(this.gates[3 * node + 1]), read(this.gates[3 * node + 2])];
      if (operation === AND) values[node] = a && b ? Math.min(a, b) : 0;
      else if (operation === XOR && a !== UNKNOWN && b !== UNKNOWN) values[node] = a ^ b;
    }
    const mines = this.flags();
    for (const cell of this.covered) mines[cell] = read(this.signals[cell]);
    return mines;
  }

  flags() {
    const mines = new Int8Array(this.cells.length);
    for (let cell = 0; cell < mines.length; cell++) mines[cell] = this.cells[cell] === FLAG;
    return mines;
  }

  // The weight of the mines that a cell sees, and the undecided cells that it sees, with theirs.
  view(cell, mines) {
    const [row, column] = this.place(cell);
    let score = 0;
    const open = [];
    for (const [[down, right], weight] of this.form(row, column).sight) {
      if (!this.has(row + down, column + right)) continue;
      const seen = cell + down * this.width + right;
      if (mines[seen] === UNKNOWN) open.push([seen, weight]);
      else score += weight * mines[seen];
    }
    return [score, open];
  }

  // The number that a cell shows in a layout.
  shown(cell, mines) {
    const [score] = this.view(cell, mines);
    return this.allowed.findIndex((scores) => scores.includes(score));
  }

  // Whether mines in some `open` cells can bring a score to one that `number` allows.
  canMeet(number, score, open) {
    if (this.isCounting) return score <= number && number <= score + open.length;
    const scores = new Set([score]);
    for (const [, weight] of open) for (const sum of [...scores]) scores.add(sum + weight);
    return this.allowed[number].some((allowed) => scores.has(allowed));
  }

  // The undecided cells that one clue decides, each with 1 for a mine or 0 for none.
  forced(clue, mines, numbers) {
    const [score, open] = this.view(clue, mines);
    return open.flatMap((term) => {
      const [[cell, weight], others] = [term, open.filter((other) => other !== term)];
      const fits = [0, 1].filter((bit) =>
        this.canMeet(numbers[clue], score + bit * weight, others),
      );
      return fits.length === 1 ? [[cell, fits[0]]] : [];
    });
  }

  // A literal for each neighbour that may be a mine. A flag's is 1, which is always true.
  literalsAround(cell) {
    const literal = (near) => (this.cells[near] === FLAG ? 1 : this.signals[near]);
    return this.neighbours(cell).map(literal).filter(Boolean);
  }

  // Where clues count plainly: the mines that one still lacks, and the cells that could hold them.
  balance(clue, mines, numbers = this.cells) {
    const [score, open] = this.view(clue, mines);
    return [numbers[clue] - score, open.map(([cell]) => cell)];
  }

  // The cells of the forbidden patterns that mines form. An undecided cell counts as `undecided`.
  forbidden(mines, undecided = UNKNOWN) {
    const found = new Set();
    for (const { steps, cells } of this.bans) {
      for (const cell of cells) {
        const [row, column] = this.place(cell);
        const terms = steps[2 * (row & 1) + (column & 1)]
          .filter(([[down, right]]) => this.has(row + down, column + right))
          .map(([[down, right], weight]) => [cell + down * this.width + right, Number(weight > 0)]);
        const matches = ([at, mine]) => (mines[at] === UNKNOWN ? undecided : mines[at]) === mine;
        if (terms.every(matches)) for (const [at] of terms) found.add(at);
      }
    }
    return found;
  }

  // "met", "broken" or "open".
  judge(clue, mines) {
    const [number, [score, open]] = [this.cells[clue], this.view(clue, mines)];
    if (this.allowed[number].includes(score)) return "met";
    return this.canMeet(number, score, open) ? "open" : "broken";
  }
}
