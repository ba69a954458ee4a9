// The panel's inputs and outputs: a button for each pin, and a number for each bus.

// The bits of a typed number, the least significant first, or else a sentence on what is wrong.
function readBus(name, typed, size) {
  const text = typed.trim();
  const most = size > 32 ? `2^${size} − 1` : 2 ** size - 1;
  const range = `${name} has ${counted(size, "bit")}: type a whole number from 0 to ${most}.`;
  const shown = text.length > 20 ? `${text.slice(0, 20)}…` : text;
  if (!text) return `${name} is empty. ${range}`;
  if (/^[-−]\d/.test(text)) return `${shown} is negative. ${range}`;
  if (!/^(\d+|0x[\da-f]+|0b[01]+)$/i.test(text)) return `“${shown}” is no whole number. ${range}`;
  const value = BigInt(text);
  if (value >> BigInt(size)) return `${shown} is too large. ${range}`;
  return Array.from({ length: size }, (_, place) => Number((value >> BigInt(place)) & 1n));
}

class PinPanel {
  // `press(pin)` answers a button. With `assign(bits, values, run)`, buses can be typed in.
  constructor(parent, pins, groups, { press, assign }) {
    Object.assign(this, { pins, press, assign, buttons: [], buses: [] });
    for (const { name, bits, bus } of groups) {
      if (bus) this.addBus(addElement(parent, "div", { className: "bus" }), name, bits);
      else this.addButton(parent, pins[bits[0]]);
    }
  }

  addButton(parent, pin) {
    const button = addElement(parent, "button", { onclick: () => this.press(pin) });
    button.dataset.name = pin.name;
    return (this.buttons[pin.index] = button);
  }

  addBus(row, name, bits) {
    const label = addElement(row, "label", { textContent: `${name} =` });
    const field = addElement(label, "input", {
      type: "text",
      inputMode: "numeric",
      autocomplete: "off",
      readOnly: !this.assign,
    });
    field.dataset.bus = name;
    field.style.width = `${Math.ceil(0.302 * bits.length) + 5}ch`;
    const { goal } = this.pins[bits[0]];
    if (goal?.pins.length === bits.length)
      addElement(label, "span", { textContent: `must be ${goal.value}` });
    const digits = addElement(row, "span", { className: "bits" });
    for (const bit of [...bits].reverse()) {
      const pin = this.pins[bit];
      this.addButton(digits, pin).dataset.place = pin.name.match(/(-?\d+)\]$/)[1];
    }
    const bus = { field, bits, problem: null };
    this.buses.push(bus);
    // A new number begins on entering the field, after Enter, and when all of it is typed over.
    const begin = () => {
      bus.before = null;
      field.select();
    };
    field.onfocus = begin;
    field.addEventListener("keydown", ({ key }) => key === "Enter" && begin());
    field.onbeforeinput = () => {
      if (field.selectionEnd - field.selectionStart === field.value.length && field.value)
        bus.before = null;
    };
    field.oninput = () => {
      // A text that goes wrong leaves the bus as it was, not at the digits that came first.
      bus.before ??= [...bus.values];
      const read = readBus(name, field.value, bits.length);
      bus.problem = typeof read === "string" ? read : null;
      bus.values = bus.problem ? bus.before : read;
      this.assign(bits, bus.values, bus.before);
    };
  }

  // What is wrong with a typed number, if anything.
  get problem() {
    return this.buses.find((bus) => bus.problem)?.problem;
  }

  forgetTyping() {
    for (const bus of this.buses) Object.assign(bus, { problem: null, values: null });
  }

  // Show a value for each pin. What was typed stays until its bus changes in another way.
  show(values, misses) {
    for (const pin of this.pins) {
      const [button, known] = [this.buttons[pin.index], values[pin.index] !== UNKNOWN];
      const value = known ? values[pin.index] : "?";
      if (button.dataset.value === String(value)) continue;
      const wanted = pin.required === null ? "" : ` (must be ${pin.required})`;
      button.title = `${pin.label} = ${value}${wanted}`;
      button.textContent = button.dataset.place ? value : button.title;
      button.setAttribute("aria-label", button.title);
      button.dataset.value = value;
      button.classList.toggle("missed", known && misses(pin));
      if (this.assign) button.setAttribute("aria-pressed", value === 1);
    }
    for (const bus of this.buses) {
      const now = bus.bits.map((bit) => values[bit]);
      if (String(now) !== String(bus.values)) {
        Object.assign(bus, { values: now, before: null, problem: null });
        bus.field.value = numeral(now);
      }
      bus.field.setAttribute("aria-invalid", Boolean(bus.problem));
    }
  }
}
