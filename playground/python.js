// The page's side of the worker. WebAssembly cannot be interrupted, so to cancel is to end it.

export class Python {
  // `onProgress` takes a stage's name and the part of it that is done, if that is known.
  constructor(onProgress) {
    Object.assign(this, { onProgress, pending: null });
    this.start();
  }

  start() {
    this.isReady = false;
    this.worker = new Worker("worker.js", { type: "module" });
    this.worker.onerror = () => this.fail("Python did not load.");
    this.worker.onmessage = ({ data: { isReady, progress, answer, fault } }) => {
      this.isReady ||= isReady;
      if (progress) this.onProgress(...progress);
      if (answer) this.settle(answer);
      if (fault) this.fail(fault);
    };
  }

  settle(answer) {
    const { pending } = this;
    this.pending = null;
    pending?.(answer);
  }

  // The next request gets a new worker.
  fail(error) {
    this.stop();
    this.settle({ error, warnings: [] });
  }

  stop() {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = null;
  }

  // The answer to a request. If that is cancelled, or another is made first, it is null.
  ask(request) {
    this.cancel();
    if (!this.worker) this.start();
    this.onProgress(this.isReady ? "starting" : "loading Python, once");
    this.worker.postMessage(request);
    return new Promise((resolve) => (this.pending = resolve));
  }

  cancel() {
    if (!this.pending) return;
    this.stop();
    this.settle(null);
    this.start();
  }
}
