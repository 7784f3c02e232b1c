// Practice in a notebook: Jupyter renders the equations, and the kernel keeps the results.
import { make } from "./card.js";
import { answerBox, Practice } from "./practice.js";

const IN_COLAB = "Colab keeps your results only until this session ends.";

// Colab and VS Code lend a widget no MathJax. The browser's MathML does for the TeX that questions use.
const pairs = (text) => Object.fromEntries(text.split(" ").map((pair) => pair.split(":")));
const LETTERS = pairs("alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε eta:η theta:θ kappa:κ lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ phi:ϕ psi:ψ omega:ω Delta:Δ Sigma:Σ Phi:Φ ell:ℓ nabla:∇ partial:∂ infty:∞ top:⊤");
const SIGNS = pairs("cdot:⋅ times:× pm:± le:≤ leq:≤ ge:≥ geq:≥ ne:≠ approx:≈ in:∈ to:→ sum:∑ dots:… ldots:… mid:∣");
const BARS = pairs("lVert:‖ rVert:‖ |:‖ lvert:| rvert:| langle:⟨ rangle:⟩ {:{ }:}");
const ACCENTS = pairs("bar:¯ tilde:~ hat:^");

function mathML(tex) {
  const tokens = tex.match(/\\(?:text|operatorname|mathrm|begin|end)\{[^}]*\}|\\[a-zA-Z]+|\\.|\S/gsu) ?? [];
  const node = (name, children, attributes = {}) => {
    const made = document.createElementNS("http://www.w3.org/1998/Math/MathML", name);
    made.append(...children);
    for (const pair of Object.entries(attributes)) made.setAttribute(...pair);
    return made;
  };
  const row = (end) => {
    const items = [];
    while (tokens.length && !end.test(tokens[0])) {
      if (!["_", "^"].includes(tokens[0])) items.push(atom(!items.length || items.at(-1).matches("mo:not(.closing)")));
      else {
        const [base, scripts] = [items.pop() ?? node("mrow", []), {}];
        while (["_", "^"].includes(tokens[0])) scripts[tokens.shift()] = atom();
        const kind = scripts._ ? (scripts["^"] ? "msubsup" : "msub") : "msup";
        items.push(node(kind, [base, scripts._, scripts["^"]].filter(Boolean)));
      }
    }
    return node("mrow", items);
  };
  const fence = (sign, stretchy) =>
    node("mo", [sign], { stretchy, lspace: 0, rspace: 0, class: "([{⟨".includes(sign) ? "" : "closing" });
  const sized = () => {
    const token = tokens.shift() ?? ".";
    return fence(BARS[token.slice(1)] ?? token.replace(".", ""), true);
  };
  const bracketed = (inner) => node("mrow", [fence("(", true), inner, fence(")", true)]);
  const atom = (opening) => {
    const token = tokens.shift() ?? "";
    const [, name, words] = token.match(/^\\([a-zA-Z]+|.)(?:\{(.*)\})?$/s) ?? [];
    if (token === "{") return [row(/^\}$/), tokens.shift()][0];
    if (/^[\d.]$/.test(token)) return node("mn", [token]);
    if (/^\p{L}$/u.test(token)) return node("mi", [token]);
    if (/^[()[\]|/]$/.test(token)) return fence(token, false);
    if (!name) return node("mo", [token.replace("-", "−").replace("'", "′")], opening ? { lspace: 0, rspace: 0 } : {});
    if (name in LETTERS) return node("mi", [LETTERS[name]], /^[A-Z]|nabla/.test(name) ? { mathvariant: "normal" } : {});
    if (name in SIGNS) return node("mo", [SIGNS[name]]);
    if (name in BARS) return fence(BARS[name], false);
    if (name in ACCENTS) return node("mover", [atom(), node("mo", [ACCENTS[name]])], { accent: true });
    if (/^[\s,;]$|quad$/.test(name)) return node("mspace", [], { width: name.length > 1 ? "1em" : "0.2em" });
    if (/^[td]?frac$/.test(name)) return node("mfrac", [atom(), atom()], name === "tfrac" ? { displaystyle: false } : {});
    if (name === "binom") return bracketed(node("mfrac", [atom(), atom()], { linethickness: 0 }));
    if (name === "sqrt") return node("msqrt", [atom()]);
    if (name === "left") return node("mrow", [sized(), row(/^\\right$/), (tokens.shift(), sized())]);
    if (name === "text" || name === "mathrm") return node("mtext", [(words ?? "").replaceAll(" ", "\u00a0")]);
    if (/^(operatorname|ln|log|exp|max|min|tanh)$/.test(name)) return node("mo", [words ?? name], { lspace: "0.1em", rspace: "0.1em" });
    if (name === "mathbf" || name === "boldsymbol") {
      const bold = node("mrow", [atom()], { style: "font-weight: bold" });
      for (const letter of bold.querySelectorAll("mi")) letter.setAttribute("mathvariant", "normal");
      return bold;
    }
    if (name === "begin" && words === "pmatrix") {
      const rows = [[]];
      for (let end; tokens.length && !end?.startsWith("\\end"); ) {
        rows.at(-1).push(node("mtd", [row(/^(&|\\\\|\\end.*)$/)]));
        if ((end = tokens.shift()) === "\\\\") rows.push([]);
      }
      return bracketed(node("mtable", rows.map((cells) => node("mtr", cells))));
    }
    return node("mtext", [token], { class: "svm-tex" }); // left as it was written
  };
  return node("math", [row(/$^/)]);
}

function typesetPlainly(parent) {
  for (const child of [...parent.childNodes]) {
    if (child.nodeType !== Node.TEXT_NODE) {
      if (!child.matches?.("code, pre, math, svg")) typesetPlainly(child);
    } else if (/\\[([]/.test(child.data)) {
      const parts = child.data.split(/(\\\(.*?\\\)|\\\[.*?\\\])/s).map((part, place) => {
        if (place % 2 === 0) return part;
        const math = mathML(part.slice(2, -2));
        if (part[1] === "[") math.setAttribute("display", "block");
        return math;
      });
      child.replaceWith(...parts);
    }
  }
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
      if (!mathJax) return typesetPlainly(node);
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
