// One question on the page: its text, a box for each part, and their verdicts.
import { judge } from "./judge.js";

const VERDICTS = {
  right: "✓ Right.",
  follows: "✓ Right, given your earlier answer.",
  wrong: "✗ Not right.",
  unread: "? Not marked.",
  missed: "✗ No answer.",
};

/** An element. Only the course's own text is ever given as `innerHTML`. */
export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function button(textContent, onclick, className = "") {
  return make("button", { type: "button", textContent, onclick, className });
}

export class Card {
  constructor(variant, typeset) {
    Object.assign(this, { variant, typeset });
    this.rows = variant.parts.map((part, at) => new Row(part, variant.text ? `(${"abcdefghijkl"[at]})` : ""));
    const { svg, description } = variant.figure ?? {};
    const figure = svg && make("div", { className: "svm-figure", role: "img", ariaLabel: description, innerHTML: svg });
    const text = variant.text && make("div", { className: "svm-asked", innerHTML: variant.text });
    this.node = make("div", {}, text, figure, ...this.rows.map((row) => row.node));
  }

  verdicts() {
    return judge(this.variant.parts, this.rows.map((row) => row.answer()));
  }

  /** Shows the verdicts, and returns them. */
  mark(wanted = () => true) {
    const verdicts = this.verdicts();
    verdicts.forEach((verdict, at) => this.rows[at].show(wanted(verdict) ? verdict : { state: "blank" }));
    this.typeset(this.node);
    return verdicts;
  }

  solution() {
    const steps = this.variant.steps.map((innerHTML) => make("li", { innerHTML }));
    const answers = this.rows.map(({ letter, part }) => make("span", { innerHTML: `${letter} ${part.written}` }));
    return [make("ol", {}, ...steps), make("p", { className: "svm-answers" }, make("b", {}, "Answers"), ...answers)];
  }
}

class Row {
  constructor(part, letter) {
    Object.assign(this, { part, letter });
    const name = `svm-${Math.random()}`;
    const prompt = make("span", { id: `${name}-prompt`, innerHTML: `${letter} ${part.prompt}` });
    this.verdict = make("div", { className: "svm-verdict", role: "status", id: name });
    this.node = make("div", { className: "svm-part", oninput: () => this.show({ state: "blank" }) });
    if (part.options.length) {
      if (part.several) prompt.append(" ", make("i", {}, "Tick all that apply."));
      this.inputs = part.options.map(() => make("input", { type: part.several ? "checkbox" : "radio", name }));
      const labels = part.options.map((innerHTML, at) => make("label", {}, this.inputs[at], make("span", { innerHTML })));
      const group = make("div", { className: "svm-options", role: part.several ? "group" : "radiogroup" }, ...labels);
      group.classList.toggle("svm-long", labels.some((label) => label.textContent.length > 30));
      group.setAttribute("aria-labelledby", prompt.id);
      this.node.append(prompt, group, this.verdict);
    } else {
      const size = part.answer.length;
      const placeholder = size > 1 ? `${size} numbers, with commas` : "a number";
      this.inputs = [make("input", { type: "text", placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: false })];
      this.inputs[0].setAttribute("aria-describedby", name);
      this.node.append(make("label", { className: "svm-typed" }, prompt, ...this.inputs), this.verdict);
    }
  }

  answer() {
    if (!this.part.options.length) return this.inputs[0].value;
    return this.inputs.flatMap((input, at) => (input.checked ? [at] : []));
  }

  show({ state, note, advice }) {
    this.node.dataset.state = state;
    const plain = make("span", { className: "mathjax_ignore" }, note); // it may quote what was typed
    const words = [make("b", {}, VERDICTS[state]), " ", plain, make("span", { innerHTML: advice ?? "" })];
    this.verdict.replaceChildren(...(state === "blank" ? [] : words));
  }

  lock(locked = true) {
    for (const input of this.inputs) input.disabled = locked;
  }
}

/** The card with its buttons. Check, or Enter in any box, marks it. */
export function checkable(card, onMarked, ...buttons) {
  const notice = make("span", { role: "status" });
  const check = () => {
    const verdicts = card.mark();
    notice.textContent = verdicts.every(({ state }) => state === "blank") ? "Give an answer first." : "";
    onMarked(verdicts);
  };
  // Not a form, since Enter does not submit one in JupyterLab.
  card.node.onkeydown = ({ key, target, isComposing }) => void (key === "Enter" && !isComposing && target.matches("input") && check());
  card.node.oninput = () => notice.replaceChildren();
  return make("div", {}, card.node, make("div", { className: "svm-bar" }, button("Check", check, "svm-main"), ...buttons, notice));
}
