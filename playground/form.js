// The form, whose state is an object like that in form.json.

export const form = document.getElementById("form");

const TILINGS = {
  square: "squares",
  hex: "hexagons",
  tri: "triangles",
  "square-4": "squares, 4 neighbours",
  knight: "squares, knight's moves",
  cross: "squares, a cross",
  "tri-3": "triangles, 3 neighbours",
  "square-24": "squares, the 5x5 block",
  "square+multiple": "variant: dark mines count twice",
  "square+negation": "variant: dark against light",
  "square+liar": "variant: liar",
  "square+partition": "variant: runs of mines",
  "square+modulo": "variant: modulo 3",
  "square+deviation": "variant: the block above",
  "square+quad": "variant: a mine in every 2x2",
  "square+triplet": "variant: no three in a line",
  "square+horizontal": "variant: mines side by side",
};
const EDGES = "The graph: two nodes a line, or a DIMACS or GraphML text";
// For each problem: its name, what its text is, an example, and the same for its number if any.
const PROBLEMS = {
  colouring: ["Graph colouring", EDGES, "a b\nb c\nc a\nc d", "Colours", "3"],
  "vertex-cover": ["Vertex cover", EDGES, "a b\nb c\nc d\nd a\na c", "At most", "2"],
  "hamiltonian-cycle": ["Hamiltonian cycle", EDGES, "a b\nb c\nc d\nd a\na c"],
  "subset-sum": ["Subset sum", "The numbers", "3 5 6 9", "Their sum", "14"],
  sudoku: ["Sudoku", "The grid, 4x4 or 9x9, with . for an empty cell", "1..4\n.4..\n.1..\n4.2."],
  queens: ["Queens", "How many", "4"],
  factoring: ["Factoring", "The number", "35", "Most bits in a factor", "3"],
};
// The fields that each source uses.
const OPTIONS = ["tiling", "style", "require", "values", "oneClick"];
const FIELDS = {
  formula: ["formula", ...OPTIONS],
  file: ["file", "bytes", ...OPTIONS],
  problem: ["problem", "subject", "number", ...OPTIONS],
  position: ["position", "positionTiling", "mines", "covered", "flag", "zero"],
};

// The state, with `defaults` for the fields that its source does not use.
export function readForm(defaults) {
  const source = form.elements.source.value;
  const value = ({ type, checked, value }) => (type === "checkbox" ? checked : value);
  const fields = FIELDS[source].map((name) => [name, value(form.elements[name])]);
  return { ...defaults, source, ...Object.fromEntries(fields) };
}

// A choice that the form does not offer, as a link may have it, is left as it was.
export function writeForm(state) {
  for (const [name, value] of Object.entries(state)) {
    const field = form.elements[name];
    const choices = field.options ?? (field instanceof RadioNodeList ? field : null);
    if (choices && ![...choices].some((choice) => choice.value === value)) continue;
    field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  showFields();
}

function showFields() {
  const { source, problem, require, file } = form.elements;
  const [, subject, , number] = PROBLEMS[problem.value];
  for (const part of form.querySelectorAll("[data-source]")) {
    part.hidden = !part.dataset.source.split(" ").includes(source.value);
  }
  const texts = {
    subject,
    number,
    chosen: file.value && `Chosen: ${file.value}.`,
    go: source.value === "position" ? "Solve" : "Compile",
  };
  for (const [id, text] of Object.entries(texts)) document.getElementById(id).textContent = text;
  document.getElementById("number").parentElement.hidden = !number;
  document.getElementById("values").hidden = require.value !== "values";
}

async function takeFile(file) {
  const reader = new FileReader();
  await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsDataURL(file));
  const bytes = reader.result?.split(",")[1] ?? "";
  writeForm({ source: "file", file: file.name, bytes, style: "compact" });
  form.requestSubmit();
}

export function connectForm() {
  for (const select of form.querySelectorAll(".tilings")) {
    for (const [value, text] of Object.entries(TILINGS)) select.add(new Option(text, value));
  }
  for (const [value, [text]] of Object.entries(PROBLEMS))
    form.elements.problem.add(new Option(text, value));
  form.addEventListener("change", ({ target }) => {
    const [, , subject, , number = ""] = PROBLEMS[form.elements.problem.value];
    if (target.name === "problem") writeForm({ subject, number });
    // A problem has too many gates to read one by one.
    if (target.name === "source" && target.value === "problem") writeForm({ style: "compact" });
    if (target.files?.length) takeFile(target.files[0]);
    showFields();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  // While a file is dragged, the board's frame must not take it.
  const frame = document.querySelector("main");
  addEventListener("dragover", (event) => {
    event.preventDefault();
    frame.inert = true;
  });
  addEventListener("pointermove", () => (frame.inert = false));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    takeFile(event.dataTransfer.files[0]);
  });
}
