// Ties the form, the address, Python and the results together.

import { fromAddress, toAddress } from "./address.js";
import { connectForm, form, readForm, writeForm } from "./form.js";
import { Python } from "./python.js";
import * as results from "./results.js";

// The text that an error's line is in.
const TEXTS = { formula: "formula", problem: "subject", position: "position" };

const python = new Python(results.showProgress);
const fetchJson = async (name) => (await fetch(name)).json();
const [defaults, example] = await Promise.all(["form.json", "example.json"].map(fetchJson));
let shown = defaults; // the state whose answer is showing

// The answer to a job, or null after a cancellation or an error, which is then shown.
async function run(job, more = {}) {
  const answer = await python.ask({ ...shown, job, ...more });
  if (!answer) return null;
  results.showProgress(null);
  if (answer.error) results.showError(answer, form.elements[TEXTS[shown.source]]);
  results.addWarnings(answer);
  return answer.error ? null : answer;
}

async function show(state) {
  shown = state;
  python.cancel();
  results.showProgress(null);
  results.clearResults();
  if (state.source === "position") {
    const solution = await run("solve");
    if (solution) results.showSolution(solution);
    return;
  }
  const isExample = toAddress(state, defaults) === "#";
  const board = isExample ? example.compile : await run("compile");
  if (!board) return;
  results.showBoard(board);
  const verdict = isExample ? example.verify : await run("verify");
  if (verdict) results.showVerdict(verdict);
}

function openAddress() {
  writeForm(fromAddress(location.hash, defaults));
  return show(readForm(defaults));
}

connectForm();
form.onsubmit = (event) => {
  event.preventDefault();
  const state = readForm(defaults);
  const address = toAddress(state, defaults);
  if (address !== (location.hash || "#")) history.pushState(null, "", address ?? "#");
  const note = address
    ? "The address now reproduces this."
    : "This is too large for the address to hold.";
  document.getElementById("link").textContent = note;
  show(state);
};
document.getElementById("cancel").onclick = () => {
  python.cancel();
  results.showProgress(null);
  document.getElementById("stage").textContent = "Cancelled.";
};
for (const button of document.querySelectorAll("#downloads button")) {
  button.onclick = async () => {
    const file = await run("download", { name: button.value });
    if (file) results.saveFile(button.value, file);
  };
}
addEventListener("hashchange", openAddress);
openAddress();
