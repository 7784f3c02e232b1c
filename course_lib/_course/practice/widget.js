// Practice in a notebook: Jupyter renders the equations, and the kernel keeps the results.
import { make } from "./card.js";
import { answerBox, Practice } from "./practice.js";

const IN_COLAB = "Colab keeps your results only until this session ends.";
const TEX = /(\\\(.*?\\\)|\\\[.*?\\\])/gs;

// Colab and VS Code lend a widget no MathJax, so there the kernel turns the TeX into MathML.
function askForMathML(parent, model) {
  const found = new Set();
  for (const text of textsIn(parent)) for (const tex of text.data.match(TEX) ?? []) found.add(tex);
  if (found.size) model.send({ tex: [...found] });
}

function showMathML(parent, mathML) {
  for (const text of textsIn(parent)) {
    const parts = text.data.split(TEX).map((part) => (mathML.has(part) ? make("span", { innerHTML: mathML.get(part) }) : part));
    if (parts.length > 1) text.replaceWith(...parts);
  }
}

function textsIn(node) {
  if (node.nodeType === Node.TEXT_NODE) return [node];
  return node.matches?.("code, pre, math, svg") ? [] : [...node.childNodes].flatMap(textsIn);
}

function render({ model, el }) {
  const removed = new AbortController(); // anywidget 0.9 passes no signal
  if (!window.svmListeners) listenToLabs(KEEP_KEYS); // from keys.js. A lab listens for more
  const { kinds, lectures, parts } = model.get("asked");
  const trouble = make("p", { className: "svm-trouble", role: "alert" }, model.get("trouble"));
  let attempts = model.get("attempts");
  model.on("change:attempts", () => (attempts = model.get("attempts")));
  model.on("change:trouble", () => (trouble.textContent = model.get("trouble")));
  model.on("comm_live_update", () => kinds && (trouble.textContent = "Run this cell again, or your results will not be saved."));
  model.on("msg:custom", ({ mathml }) => showMathML(el, new Map(Object.entries(mathml))));
  const host = {
    signal: removed.signal,
    attempts: () => attempts,
    save(list, entry) {
      if (list === "attempts") attempts = [...attempts, entry];
      if (model.comm_live !== false) model.send({ list, entry });
    },
    async typeset(node) {
      const mathJax = model.widget_manager.rendermime?.latexTypesetter;
      await laidOut; // MathJax measures the text around an equation
      if (!mathJax) return askForMathML(node, model);
      await mathJax.typeset(node);
      for (const each of node.querySelectorAll("mjx-container")) each.tabIndex = -1; // Tab is for the boxes
    },
  };
  const laidOut = new Promise((done) => new ResizeObserver(() => el.offsetWidth && done()).observe(el));
  el.classList.add("svm-practice");
  el.append(kinds ? new Practice(kinds, lectures, host).node : answerBox(parts, host), trouble);
  if (parts) host.typeset(el);
  else if (window.google?.colab) el.append(make("p", {}, IN_COLAB));
  return () => removed.abort();
}

export default { render };
