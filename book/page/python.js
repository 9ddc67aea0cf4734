// The page's end of the worker: starting Python, handing it jobs, and stopping it.

const NO_WASM = "This browser has no WebAssembly, which Python needs.";

export class Python {
  jobs = new Map(); // Those not yet done: how to settle each.
  early = []; // Those that were asked before its start.
  count = 0;
  incoming = Promise.resolve();

  // `listener` is told of "progress", of being "ready", "busy" or idle, and of having "failed".
  constructor(runtime, listener) {
    Object.assign(this, { runtime, listener });
    this.widgets = import("./widgets.js").then(({ makeManager }) => makeManager(this, runtime));
    this.widgets.catch((error) => {
      console.error(error);
      this.fail("A download failed (the widgets' scripts).");
    });
  }

  // Its download would slow down that of the first picture, so this is a step of its own.
  start() {
    if (this.worker || this.isStopped) return;
    if (typeof WebAssembly !== "object") return this.fail(NO_WASM);
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onerror = () => this.fail("A download failed (worker.js).");
    this.worker.onmessage = ({ data }) => this.receive(JSON.parse(data.text), data.buffers);
    for (const job of [{ runtime: this.runtime }, ...this.early.splice(0)]) this.worker.postMessage(job);
  }

  // Resolves with Python's answer, or with null if Python is stopped first.
  ask(message, buffers = []) {
    if (this.isStopped) return Promise.resolve(null);
    const job = ++this.count;
    const views = buffers.map((b) => (b.buffer ? new Uint8Array(b.buffer, b.byteOffset, b.byteLength) : new Uint8Array(b)));
    const sent = { text: JSON.stringify({ ...message, job }), buffers: views };
    if (this.worker) this.worker.postMessage(sent);
    else this.early.push(sent);
    return new Promise((settle) => {
      this.jobs.set(job, settle);
      if (this.jobs.size === 1) this.listener({ type: "busy" });
    });
  }

  receive(message, buffers) {
    if (message.type === "failed") return this.fail(message.reason);
    if (["progress", "ready"].includes(message.type)) return this.listener(message);
    // One after the other, since a widget has to exist before its next message.
    this.incoming = this.incoming.then(() => this.deliver(message, buffers)).catch(console.error);
  }

  async deliver(message, buffers) {
    const manager = await this.widgets;
    if (message.type !== "done") return manager.receive(message, buffers);
    if (this.isStopped) return;
    this.jobs.get(message.job)(message);
    this.jobs.delete(message.job);
    this.listener({ type: this.jobs.size ? "busy" : "idle" });
  }

  fail(reason) {
    if (this.hasFailed) return;
    this.hasFailed = true;
    this.stop();
    this.listener({ type: "failed", reason });
  }

  // Only ending the worker stops an endless loop. Interrupting would need special headers.
  stop() {
    this.worker?.terminate();
    this.isStopped = true;
    for (const settle of this.jobs.values()) settle(null);
    this.jobs.clear();
  }

  freeWidgets() {
    this.incoming.then(() => this.widgets).then((manager) => manager.clear_state(), () => {});
  }
}
