// What is drawn over the cells: outlines, rings and tags.

const COLOURS = {
  ink: "#1b1f27",
  input: "#00569c",
  output: "#a34400",
  alarm: "#c8102e",
  label: "#3d6b35",
  hint: "#7a1fa2",
  peek: "#0a7479",
};

class Overlay {
  constructor(board, view, canvas) {
    Object.assign(this, { board, view, canvas, context: canvas.getContext("2d") });
    this.cursor = null;
    this.found = []; // the cells that "Go to" last went to
    this.wire = [];
    this.tags = new Tags(board, view, this.context);
  }

  // Put the cursor on a cell, and unless that gives a game away, pick out its signal's cells.
  point(cell, secret) {
    const { signals, covered } = this.board;
    const signal = cell === null || secret ? 0 : signals[cell] >> 1;
    if (signal !== this.signal) {
      this.wire = signal > 0 ? covered.filter((other) => signals[other] >> 1 === signal) : [];
    }
    Object.assign(this, { cursor: cell, signal });
    this.view.request();
  }

  draw(mode, { outlines, labels, taken }) {
    const { canvas, context, view } = this;
    if (canvas.width !== view.canvas.width || canvas.height !== view.canvas.height) {
      Object.assign(canvas, { width: view.canvas.width, height: view.canvas.height });
    }
    context.setTransform(view.ratio, 0, 0, view.ratio, 0, 0);
    context.clearRect(0, 0, view.width, view.height);
    context.lineJoin = "round";
    if (outlines && !mode.secret) this.drawGadgets();
    this.outline(this.wire, COLOURS.input, Math.min(2, view.scale / 2));
    if (view.scale >= DETAIL) this.drawNeighbours(mode);
    const wanted = labels && !mode.secret;
    const marked = [...mode.targets, ...mode.broken, ...mode.peeks];
    const kept = wanted ? [...this.drawLabels(mode), ...this.boxesRound(marked)] : [];
    if (wanted) kept.push(...this.drawUnmet(mode));
    this.drawTags(mode, wanted, [...taken, ...kept]);
    this.outline(mode.reasons, COLOURS.hint, 2.5);
    if (view.scale < LEGIBLE) this.ring(mode.peeks, COLOURS.peek);
    if (view.scale < LEGIBLE) this.ring(mode.broken, COLOURS.alarm);
    if (this.cursor !== null) this.outline([this.cursor], COLOURS.ink, 3);
    this.ring([...mode.targets, ...this.found], COLOURS.hint);
  }

  // The cells that a clue counts: those of the clue under the cursor, or else of the broken ones.
  drawNeighbours(mode) {
    const { board, cursor, view } = this;
    const pointed = cursor !== null && mode.showsNumber(cursor);
    const clues = pointed
      ? [cursor]
      : mode.broken.filter((cell) => isClue(board.cells[cell]) && view.sees(cell)).slice(0, 100);
    const alarm = !pointed || mode.broken.includes(cursor);
    this.around = clues.flatMap((clue) => board.neighbours(clue));
    this.outline(this.around, alarm ? COLOURS.alarm : COLOURS.hint, 2.5);
    this.context.fillStyle = `${alarm ? COLOURS.alarm : COLOURS.hint}28`;
    if (pointed) this.context.fill();
  }

  stroke(colour, width) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    this.context.stroke();
  }

  outline(cells, colour, width) {
    const { board, context, view } = this;
    context.beginPath();
    for (const cell of cells.filter((cell) => view.sees(cell, -view.scale))) {
      const [x, y] = board.centre(cell);
      const corners = board.outlines[board.form(...board.place(cell)).shape];
      trace(
        context,
        corners.map(([dx, dy]) => view.toScreen([x + dx, y + dy])),
      );
    }
    this.stroke(colour, width);
  }

  // Rings keep their size on the screen, so that they show from far away.
  get radius() {
    return Math.max(10, 0.6 * this.view.scale);
  }

  boxesRound(cells) {
    const { board, view, radius } = this;
    const inSight = cells.filter((cell) => view.sees(cell)).slice(0, 100);
    const middles = inSight.map((cell) => view.toScreen(board.centre(cell)));
    return middles.map(([x, y]) => [x - radius, y - radius, 2 * radius, 2 * radius]);
  }

  ring(cells, colour) {
    const { board, context, view, radius } = this;
    const drawn = [];
    context.beginPath();
    for (const cell of cells.filter((cell) => view.sees(cell, -radius)).slice(0, 500)) {
      const [x, y] = view.toScreen(board.centre(cell));
      if (drawn.some(([ox, oy]) => Math.hypot(x - ox, y - oy) < radius)) continue;
      drawn.push([x, y]);
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    this.stroke("#fff", 6);
    this.stroke(colour, 3);
  }

  drawGadgets() {
    const { board, context, view } = this;
    if (view.scale < 2) return;
    const inSight = boxesInSight(view, board.gadgets).filter(({ kind }) => kind !== "wire");
    traceBoxes(context, view, inSight);
    this.stroke(COLOURS.ink, view.scale < DETAIL ? 0.6 : 1.5);
    if (view.scale < 20) return;
    context.font = "11px system-ui, sans-serif";
    for (const { kind, box } of inSight) {
      const [px, py] = view.toScreen(box);
      this.tag(kind, [px, py - 7, context.measureText(kind).width + 8, 15], COLOURS.ink, true);
    }
  }

  // Returns the boxes that the texts take.
  drawLabels(mode) {
    const { board, context, view } = this;
    const inSight = boxesInSight(view, board.labels);
    traceBoxes(context, view, inSight);
    this.stroke(COLOURS.label, view.scale < DETAIL ? 1 : 2);
    this.lettering = letterLabels(context, view, inSight, mode);
    return this.lettering.map(({ text, value, isFalse, font, box }) => {
      context.font = font;
      this.tag(text, box, isFalse ? COLOURS.alarm : COLOURS.label, isFalse || value !== 0);
      return box;
    });
  }

  // A heavy line round each false clause and broken constraint. Returns the boxes of their names.
  drawUnmet(mode) {
    const { board, context, view } = this;
    const isFalse = (label) => label.isClause && label.cell !== null && mode.value(label) === 0;
    const gadgets = boxesInSight(view, mode.unmet).slice(0, 30);
    traceBoxes(context, view, [...boxesInSight(view, board.labels).filter(isFalse), ...gadgets]);
    this.stroke(COLOURS.alarm, 4);
    context.font = "600 12px system-ui, sans-serif";
    return gadgets.slice(0, 8).map(({ signal, box }) => {
      const [text, [x, y]] = ["not met", view.toScreen(box)];
      const width = context.measureText(text).width + 10;
      const place = [
        Math.max(1, Math.min(x, view.width - width - 1)),
        Math.max(1, y - 20),
        width,
        18,
      ];
      this.tag(text, place, COLOURS.alarm, true);
      return place;
    });
  }

  drawTags(mode, wanted, taken) {
    const { board, context, view, tags } = this;
    tags.arrange(wanted, taken);
    if (!wanted) return;
    for (const role of ["input", "output"]) {
      const cells = board[`${role}s`].map((pin) => pin.cell);
      this.outline(cells, COLOURS[role], 3);
    }
    const colour = (pin) => COLOURS[pin.role];
    for (const { pin, at, box } of tags.placed) {
      const [x, y] = at;
      const end = at.map((along, i) => Math.min(Math.max(along, box[i]), box[i] + box[i + 2]));
      const share = Math.min(1, view.scale / 2 / Math.hypot(end[0] - x, end[1] - y));
      context.beginPath();
      trace(context, [[x + (end[0] - x) * share, y + (end[1] - y) * share], end], false);
      this.stroke(colour(pin), tags.brief ? 1 : 1.5);
    }
    context.font = tags.font;
    for (const { pin, box } of tags.placed) {
      this.tag(tags.text(pin, mode.value(pin)), box, colour(pin), pin.role === "output");
    }
    if (!tags.leftOut) return;
    const text = `${counted(tags.leftOut, "more pin")}: zoom in, or use “Go to”`;
    const width = context.measureText(text).width + 12;
    this.tag(text, [view.width - width - 4, view.height - 22, width, 18], COLOURS.ink, true);
  }

  tag(text, [x, y, width, height], colour, solid) {
    const { context } = this;
    context.beginPath();
    context.roundRect(x, y, width, height, 3);
    context.fillStyle = solid ? colour : "#fff";
    context.fill();
    this.stroke(colour, 1.5);
    Object.assign(context, {
      fillStyle: solid ? "#fff" : colour,
      textAlign: "center",
      textBaseline: "middle",
    });
    context.fillText(text, x + width / 2, y + height / 2 + 1);
  }
}
