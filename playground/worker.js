// Python, in a worker. A message is a request for minewire/playground.py, and has one answer.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const MILLISECONDS_BETWEEN_REPORTS = 100;

async function start() {
  const fetching = fetch("packages.zip").then((response) => response.arrayBuffer());
  const python = await loadPyodide();
  python.unpackArchive(await fetching, "zip", { extractDir: "/packages" });
  return python.runPython(`
import sys
sys.path.append("/packages")
from minewire.playground import answer
answer`);
}

let reported = 0;

function report(stage, done) {
  if (performance.now() - reported < MILLISECONDS_BETWEEN_REPORTS) return;
  reported = performance.now();
  postMessage({ progress: [stage, done] });
}

const starting = start();
starting.then(
  () => postMessage({ isReady: true }),
  (error) => postMessage({ fault: `Python did not load: ${error.message}` }),
);

onmessage = async ({ data: request }) => {
  const answer = await starting;
  try {
    postMessage({ answer: JSON.parse(answer(JSON.stringify(request), report)) });
  } catch (error) {
    postMessage({ fault: `A fault of Minewire's own: ${error.message.trim().split("\n").at(-1)}` });
  }
};
