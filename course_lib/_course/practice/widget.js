// Practice in a notebook: Jupyter renders the equations, and the kernel keeps the results.
import { make } from "./card.js";
import { answerBox, Practice } from "./practice.js";

function render({ model, el, signal }) {
  if (!window.svmListeners) listenToLabs(KEEP_KEYS); // from keys.js. A lab listens for more
  const { kinds, lectures, parts } = model.get("asked");
  const trouble = make("p", { className: "svm-trouble", role: "alert" }, model.get("trouble"));
  let attempts = model.get("attempts");
  model.on("change:attempts", () => (attempts = model.get("attempts")));
  model.on("change:trouble", () => (trouble.textContent = model.get("trouble")));
  model.on("comm_live_update", () => kinds && (trouble.textContent = "Run this cell again, or your results will not be saved."));
  const host = {
    signal,
    attempts: () => attempts,
    save(list, entry) {
      if (list === "attempts") attempts = [...attempts, entry];
      if (model.comm_live !== false) model.send({ list, entry });
    },
    async typeset(node) {
      await laidOut; // MathJax measures the text around an equation
      await model.widget_manager.rendermime?.latexTypesetter?.typeset(node);
      for (const each of node.querySelectorAll("mjx-container")) each.tabIndex = -1; // Tab is for the boxes
    },
  };
  const laidOut = new Promise((done) => new ResizeObserver(() => el.offsetWidth && done()).observe(el));
  el.classList.add("svm-practice");
  el.append(kinds ? new Practice(kinds, lectures, host).node : answerBox(parts, host), trouble);
  if (parts) host.typeset(el);
}

export default { render };
