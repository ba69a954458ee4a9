// "Go to": a pin, a bus or a label by its name, or a cell by its row and column.

// Each name with its kind, and its cells or its box.
function namedPlaces(board) {
  const places = new Map();
  const add = (name, kind, cells, box) => {
    places.set(places.has(name) ? `${name} (${kind})` : name, { kind, cells, box });
  };
  for (const role of ["input", "output"]) {
    const pins = board[`${role}s`];
    for (const { name, bits, bus } of board[`${role}Groups`]) {
      const cells = bits.map((bit) => pins[bit].cell);
      if (bus) add(name, `${role} bus`, cells);
      for (const bit of bits) add(pins[bit].name, role, [pins[bit].cell]);
    }
  }
  for (const [name, box] of board.places) add(name, "clause or gate", [], box);
  const pairs = new Map();
  for (const [peek, secret] of board.peeks) pairs.set(secret, [...(pairs.get(secret) ?? []), peek]);
  [...pairs.values()].forEach((cells, index) => add(`peek ${index + 1}`, "peek", cells));
  return places;
}

// A name without what people type in different ways: spaces, brackets, case and the signs of logic.
function plainName(name) {
  const signs = { "∧": "&", "∨": "|", "⊕": "^", "¬": "~", "!": "~" };
  return name
    .toLowerCase()
    .replace(/[\s()]/g, "")
    .replace(/[∧∨⊕¬!]/g, (sign) => signs[sign]);
}

// The place that a text speaks of, or else a sentence on why there is none.
function findPlace(board, places, text) {
  if (places.has(text)) return places.get(text);
  const [row, column] =
    /^[[(]?\s*(\d+)\s*[, ]\s*(\d+)\s*[\])]?$/.exec(text)?.slice(1).map(Number) ?? [];
  if (board.has(row, column)) return { cells: [row * board.width + column] };
  if (row !== undefined) return `The last cell is ${cellName(board, board.cells.length - 1)}.`;
  // A whole name goes before a part of one, and "clause 1" is no part of "clause 12".
  const [names, plain] = [[...places.keys()], plainName(text)];
  const same = names.filter((name) => plainName(name) === plain);
  const hasPart = (name) => plainName(name).includes(plain) && !/^clause\d+$/.test(plain);
  const matches = same.length ? same : names.filter(hasPart);
  // A clause's label is also a part of the whole formula's.
  const name = matches.find((name) => matches.every((other) => other.includes(name)));
  if (name !== undefined) return places.get(name);
  if (matches.length) return `“${text}” fits several places: ${listed(matches)}.`;
  return `Nothing is named “${text}”. Try ${names.length ? `${names[0]}, or ` : ""}row, column.`;
}

function connectPlaces(board, goTo) {
  const [field, places] = [byId("place"), namedPlaces(board)];
  for (const [value, { kind }] of places) {
    addElement(byId("places"), "option", { value, label: `${value} · ${kind}` });
  }
  const go = () => {
    const text = field.value.trim();
    const place = findPlace(board, places, text);
    field.setAttribute("aria-invalid", typeof place === "string");
    if (typeof place === "string") return setText(byId("where"), place);
    field.value = "";
    byId("overlay").focus();
    goTo(place);
  };
  field.form.onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) go();
  };
  field.oninput = ({ inputType = "insertReplacementText" }) => {
    field.removeAttribute("aria-invalid");
    // That is a choice from the list, where typing might yet go on to a longer name.
    if (inputType === "insertReplacementText" && places.has(field.value)) go();
  };
}
