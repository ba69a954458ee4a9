// What the playground shows of an answer. Whatever a visitor or a link wrote is set as text.

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${String(count) === "1" ? "" : "s"}`;

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addFact(name, text, className = "") {
  if (!text) return;
  add(byId("facts"), "dt", { textContent: name });
  add(byId("facts"), "dd", { textContent: text, className });
}

export function addWarnings({ warnings }) {
  for (const warning of warnings) addFact("Note", warning);
}

// Until there is a new answer, the old board is only a pale background.
export function clearResults() {
  byId("facts").replaceChildren();
  byId("error").hidden = byId("downloads").hidden = true;
  document.querySelector("main").classList.add("stale");
}

function showOnly(id) {
  for (const part of document.querySelector("main").children) part.hidden = part.id !== id;
  document.querySelector("main").classList.remove("stale");
}

export function showProgress(stage, done) {
  byId("stage").textContent = stage ? `${stage[0].toUpperCase()}${stage.slice(1)}…` : "";
  byId("bar").hidden = byId("cancel").hidden = !stage;
  for (const button of byId("downloads").children) button.disabled = Boolean(stage);
  if (done) byId("bar").value = done;
  else byId("bar").removeAttribute("value");
  document.body.dataset.state = stage ? "busy" : "ready";
}

// The cause, and the line of `field` that it is about, with its place marked there too.
export function showError({ error, line, column }, field) {
  byId("error").hidden = false;
  byId("cause").textContent = line && !column ? `Line ${line}: ${error}` : error;
  byId("place").replaceChildren();
  const lines = field?.value.split("\n") ?? [];
  if (lines[line - 1] === undefined) return;
  // Python counts characters, where JavaScript's strings count halves of some.
  const letters = [...lines[line - 1]];
  const [start, end] = column ? [column - 1, column] : [0, letters.length];
  const [before, marked, after] = [[0, start], [start, end], [end]].map((ends) =>
    letters.slice(...ends).join(""),
  );
  byId("place").append(before.slice(-60));
  add(byId("place"), "mark", { textContent: marked.slice(0, 200) || " " });
  byId("place").append(after.slice(0, 60));
  const from = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, before.length);
  field.focus();
  field.setSelectionRange(from, from + marked.length);
}

export function showBoard({ reading, size, required, page }) {
  addFact("Read as", reading);
  addFact("Board", size);
  addFact("Requires", required || "nothing, so it just computes");
  // An old frame would add a step to the Back button, and stays blank if it has been hidden.
  const frame = Object.assign(byId("board").cloneNode(), { srcdoc: page, hidden: false });
  byId("board").replaceWith(frame);
  byId("downloads").hidden = false;
  showOnly("board");
}

export function showVerdict({ ok, promises, reasons, trivial }) {
  const proved = Object.keys(promises).filter((name) => promises[name]);
  addFact("Proved", proved.join(", "), ok ? "good" : "");
  for (const name of Object.keys(promises).filter((name) => !promises[name])) {
    addFact(name in reasons ? "Refuted" : "Undecided", `${name} ${reasons[name] ?? ""}`, "bad");
  }
  if (trivial.length)
    addFact("Note", "No inputs meet the requirement, so the board has no solution.");
}

export function showSolution({ consistent, count, safe, mines, total, undecided, picture }) {
  const cells = (list) =>
    list && (list.map(([row, column]) => `(${row},${column})`).join(" ") || "none");
  const premise = total === null ? "with any number of mines" : `with ${counted(total, "mine")}`;
  if (consistent === false)
    addFact("Answer", `No layout fits ${premise}. Any ringed cells clash.`, "bad");
  if (consistent) {
    addFact("Answer", `${count ? counted(count, "layout") : "Some layout"} ${premise}`, "good");
    addFact("Safe", cells(safe));
    addFact("Mines", cells(mines));
  }
  addFact("Undecided", undecided);
  URL.revokeObjectURL(byId("picture").src);
  byId("picture").src = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
  showOnly("picture");
}

export function saveFile(name, { bytes }) {
  const content = Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
