// The page's end of worker.js: one Python for all its labs, and a model of each widget in it.

const PATIENCE = 30; // seconds for one answer
const TROUBLE = {
  browser: "This browser cannot run the lab, because it has no WebAssembly.",
  download: "The lab could not be downloaded. Check your connection, and try again.",
  python: "Python could not run in this browser. It may be too old, or short of memory.",
  endless: `Python gave no answer for ${PATIENCE} seconds, and was stopped.`,
};

// As much of an ipywidgets model as canvas.js and controls.js use.
class Model {
  constructor(python, id) {
    Object.assign(this, { python, id, state: {}, unsaved: {}, listeners: {} });
  }

  get(name) {
    const value = this.state[name];
    const resolved = (each) => (each?.startsWith?.("IPY_MODEL_") && this.python.models.get(each.slice(10))) || each;
    return Array.isArray(value) ? value.map(resolved) : resolved(value);
  }

  set(name, value) {
    this.state[name] = this.unsaved[name] = value;
  }

  // Of the moves that wait behind a slow refit, only the last is sent.
  save_changes() {
    const state = this.unsaved;
    this.unsaved = {};
    const series = [this.id, Object.keys(state), state.drag?.gesture].join();
    this.python.ask({ widget: this.id, method: "update", state }, series);
  }

  send(content) {
    this.python.ask({ widget: this.id, method: "custom", content });
  }

  on(event, listener) {
    (this.listeners[event] ??= []).push(listener);
  }

  emit(event, ...values) {
    for (const listener of this.listeners[event] ?? []) listener(...values);
  }

  receive({ method, state = {}, content, buffer_paths: paths = [] }, buffers) {
    if (method === "custom") return this.emit("msg:custom", content, buffers);
    paths.forEach((path, i) => {
      path.slice(0, -1).reduce((part, key) => part[key], state)[path.at(-1)] = new DataView(buffers[i]);
    });
    // A slider that has moved on is not pulled back.
    const waiting = (name) => this.python.queue.some(({ request }, i) => i && request.widget === this.id && name in (request.state ?? {}));
    const names = Object.keys(state).filter((name) => !waiting(name));
    for (const name of names) this.state[name] = state[name];
    for (const name of names) this.emit(`change:${name}`);
    this.emit("change");
  }
}

// It fires "progress" and "stopped", each with a sentence as its detail.
export class Python extends EventTarget {
  queue = [];

  // Resolves to a lab's model, a sentence about any trouble, or both.
  async open(request) {
    const { lab, trouble } = await this.ask(request);
    return { model: this.models?.get(lab), trouble };
  }

  ask(request, series) {
    return new Promise((answer) => {
      if (!globalThis.WebAssembly) return answer({ trouble: TROUBLE.browser });
      if (this.queue.length > 1 && series && this.queue.at(-1).series === series) this.queue.pop();
      this.queue.push({ request, series, answer });
      if (this.queue.length === 1) this.next();
    });
  }

  next() {
    clearTimeout(this.timer);
    if (!this.queue.length) return;
    if (!this.worker) this.start();
    this.worker.postMessage(JSON.stringify(this.queue[0].request));
    if (this.downloaded) this.timer = setTimeout(() => this.stop(TROUBLE.endless), 1000 * PATIENCE);
  }

  start() {
    Object.assign(this, { models: new Map(), downloaded: false });
    this.worker = new Worker(new URL("worker.js?VERSION", import.meta.url), { type: "module" });
    const fail = () => this.stop(this.downloaded ? TROUBLE.python : TROUBLE.download);
    this.worker.onerror = fail;
    this.worker.onmessage = ({ data: { received, downloaded, failure, text, buffers } }) => {
      if (text) return this.receive(JSON.parse(text), buffers);
      if (failure) return console.error(failure), fail();
      if (downloaded) {
        this.downloaded = true;
        this.timer = setTimeout(fail, 4000 * PATIENCE); // an old phone starts slowly
      }
      this.tell("progress", downloaded ? "Starting Python…" : `Downloading Python: ${(received / 1e6).toFixed(0)} MB…`);
    };
  }

  receive(message, buffers) {
    if (message.done) {
      this.queue.shift().answer(message.done);
      return this.next();
    }
    if (!this.models.has(message.widget)) this.models.set(message.widget, new Model(this, message.widget));
    this.models.get(message.widget).receive(message, buffers);
  }

  stop(trouble) {
    clearTimeout(this.timer);
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = null;
    this.tell("stopped", trouble);
    for (const { answer } of this.queue.splice(0)) answer({ trouble });
  }

  tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
