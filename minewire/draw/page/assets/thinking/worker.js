// Long thoughts run in a worker, so that the page goes on answering. The worker's code is the
// script that holds this file.

const JOBS = { findHint, findAdvice, judgeGuess, findAnswer };

// In the worker: answer each message, which names a job and has a position.
function serveThoughts() {
  const loading = Board.load(DATA);
  onmessage = async ({ data: [job, position] }) => postMessage(JOBS[job](await loading, position));
}

// In the page: one thought at a time.
class Thinker {
  constructor(code) {
    const program = new Blob([code, "serveThoughts();"], { type: "text/javascript" });
    Object.assign(this, { address: URL.createObjectURL(program), worker: null, isBusy: false });
  }

  // The job's result. If the thought is dropped, the promise never settles.
  ask(job, position) {
    this.drop();
    this.worker ??= new Worker(this.address);
    this.isBusy = true;
    this.worker.postMessage([job, position]);
    return new Promise((resolve) => {
      this.worker.onmessage = ({ data }) => {
        this.isBusy = false;
        resolve(data);
      };
    });
  }

  drop() {
    if (!this.isBusy) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    Object.assign(this, { worker: null, isBusy: false });
  }
}
