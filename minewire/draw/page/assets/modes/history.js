// Undo and redo, by a mode's saved states.

const MOST_UNDOS = 200;

// Values from UNKNOWN up, as short text: a capital for each run, and its length.
function packRuns(values) {
  const runs = [];
  for (let start = 0, end = 0; start < values.length; start = end) {
    while (values[end] === values[start]) end++;
    runs.push(String.fromCharCode(66 + values[start]) + (end - start).toString(36));
  }
  return runs.join("");
}

function unpackRuns(text, values) {
  let start = 0;
  for (const [, letter, length] of text.matchAll(/([A-Z])([\da-z]+)/g)) {
    values.fill(letter.charCodeAt(0) - 66, start, (start += parseInt(length, 36)));
  }
  return values;
}

class History {
  constructor(mode) {
    Object.assign(this, { mode, past: [], future: [], run: null });
  }

  // Make a change. Changes of one `run`, such as the digits of a number, are undone together.
  record(change, run = null) {
    const before = this.mode.save();
    change();
    if (this.mode.save().moves === before.moves) return;
    if (run === null || run !== this.run) this.past = [...this.past.slice(1 - MOST_UNDOS), before];
    Object.assign(this, { future: [], run });
    // A run that has come back to its start leaves nothing to undo.
    if (this.past.at(-1).moves !== this.mode.save().moves) return;
    this.past.pop();
    this.run = null;
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.mode.save());
    this.run = null;
    this.mode.load(from.pop());
    this.mode.enter();
    this.mode.redraw();
  }
}
