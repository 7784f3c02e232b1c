// Practice on one lecture, or a review of several. It works in any page that gives it a `host`:
//   attempts()         the results so far, the oldest first
//   save(list, entry)  adds to the "attempts" or the "mocks"
//   typeset(node)      renders the TeX in it
//   keep(sitting)      optional: holds a mock exam over a reload, to give to `resume`. null ends it
import { button, Card, checkable, make } from "./card.js";
import { filling, freshVariant, scoresOf, weakestFirst } from "./choosing.js";
import { earns, isMarked } from "./judge.js";
import { mockExam } from "./mock.js";

const TYPING = "Type answers like 3/4, 0.75, 2*sqrt(5) or (1, -2).";
const MOCK_MINUTES = [15, 30, 50, 90];

export function answerBox(parts, host) {
  return checkable(new Card({ parts }, host.typeset), () => {});
}

export class Practice {
  /** `done` is the lectures to review at first. */
  constructor(kinds, done, host) {
    Object.assign(this, { kinds, host, shown: [], visited: new Set(), begun: new Map() });
    const lectures = [...new Set(kinds.map((kind) => kind.lecture))];
    this.reviewing = lectures.length > 1;
    this.boxes = lectures.map((value) => make("input", { type: "checkbox", value, checked: done.includes(value) }));
    this.menu = make("select", { ariaLabel: "Question", onchange: () => this.ask(this.pool()[this.menu.selectedIndex], false) });
    this.stage = make("div");
    this.view = make("div", {}, this.reviewing && this.reviewBar(), this.menu, this.stage);
    this.node = make("div", {}, this.view);
    this.next(false);
  }

  pool() {
    return this.kinds.filter((kind) => this.boxes.some((box) => box.checked && box.value === kind.lecture));
  }

  reviewBar() {
    const labels = this.boxes.map((box) => make("label", {}, box, box.value));
    const lectures = make("div", { className: "svm-options", role: "group", ariaLabel: "Lectures" }, "Lectures", ...labels);
    lectures.onchange = () => (this.pool().includes(this.kind) ? this.listKinds() : this.next(false));
    const times = MOCK_MINUTES.map((value) => make("option", { value, selected: value === 30 }, `up to ${value} minutes`));
    const time = make("select", { ariaLabel: "Length of the mock exam" }, ...times);
    this.start = button("Start a mock exam", () => this.examine(time.value));
    return make("div", { className: "svm-review" }, lectures, make("div", { className: "svm-bar" }, this.start, time));
  }

  listKinds() {
    const attempts = this.host.attempts();
    const entries = this.pool().map((kind) => {
      const last = scoresOf(kind, attempts).at(-1);
      const mark = last === undefined ? "" : last === 1 ? " ✓" : ` (${Math.round(100 * last)}% last time)`;
      return make("option", { selected: kind === this.kind }, `${this.reviewing ? `${kind.lecture} · ` : ""}${kind.title}${mark}`);
    });
    this.menu.replaceChildren(...entries);
    this.menu.hidden = !entries.length;
    if (this.start) this.start.disabled = !entries.length;
  }

  /** Each kind comes once in a round. A lecture's keep their order, after any that went wrong. */
  next(focus = true) {
    this.settle();
    const ranked = weakestFirst(this.pool(), this.host.attempts());
    if (ranked.every((kind) => this.visited.has(kind))) this.visited = new Set([this.kind]);
    this.ask(ranked.find((kind) => !this.visited.has(kind)) ?? ranked[0], focus);
  }

  fresh(kind) {
    const variant = freshVariant(kind, [...this.host.attempts().map((attempt) => attempt.variant), ...this.shown]);
    this.shown.push(variant.id);
    return variant;
  }

  /** A question that was left half done is still there on coming back. */
  ask(kind, focus = true) {
    this.settle();
    this.visited.add((this.kind = kind));
    this.listKinds();
    if (!kind) return this.stage.replaceChildren("Tick a lecture to review.");
    if (this.begun.get(kind)?.done ?? true) this.begun.set(kind, this.question(kind));
    const { nodes, card } = this.begun.get(kind);
    this.stage.replaceChildren(...nodes);
    this.host.typeset(card.node);
    if (focus) Object.assign(card.node.firstChild, { tabIndex: -1 }).focus();
  }

  /** On leaving a question. A slip counts even if the rest is never answered. */
  settle() {
    const left = this.begun.get(this.kind);
    if (left?.first.some((verdict) => !earns(verdict))) left.save();
  }

  question(kind) {
    const variant = this.fresh(kind);
    const card = new Card(variant, this.host.typeset);
    const first = []; // only a part's first verdict counts
    const question = { card, first, done: false };
    question.save = () => {
      if (question.saved) return;
      question.saved = true;
      this.host.save("attempts", { kind: kind.name, variant: variant.id, score: first.filter(earns).length / card.rows.length });
      this.listKinds();
    };
    const marked = (verdicts) => {
      verdicts.forEach((verdict, at) => isMarked(verdict) && (first[at] ??= verdict));
      if (verdicts.every((_, at) => first[at])) question.save();
      question.done ||= verdicts.every(({ state }) => state === "right");
    };
    const hint = this.fold("Hint", [make("div", { innerHTML: kind.hint }), make("p", {}, `See ${kind.place}.`)]);
    const solution = this.fold("Solution", card.solution(), () => {
      marked(card.mark());
      question.save();
      question.done = true;
    });
    const another = button("Another like this", () => ((question.done = true), this.ask(kind)));
    card.node.append(make("p", { className: "svm-aside", hidden: variant.parts.every((part) => part.options.length) }, TYPING));
    const asked = checkable(card, marked, hint.button, solution.button, another, button("Next question", () => this.next()));
    return Object.assign(question, { nodes: [asked, hint.node, solution.node] });
  }

  fold(name, contents, opening = () => {}) {
    const node = make("div", { className: "svm-fold", role: "region", ariaLabel: name, hidden: true }, make("b", {}, name), ...contents);
    const toggle = button(name, () => {
      opening();
      toggle.ariaExpanded = !(node.hidden = !node.hidden);
      this.host.typeset(node);
    });
    return { node, button: Object.assign(toggle, { ariaExpanded: false }) };
  }

  examine(minutes) {
    this.settle();
    const questions = filling(minutes, this.pool()).map((kind) => [kind, this.fresh(kind)]);
    this.sit(questions);
  }

  /** Nothing happens if its questions have since been withdrawn. */
  resume(sitting) {
    const questions = sitting.asked.map(([name, id]) => {
      const kind = this.kinds.find((each) => each.name === name);
      return [kind, kind?.variants.find((each) => each.id === id)];
    });
    if (questions.every(([, variant]) => variant)) this.sit(questions, sitting);
  }

  sit(questions, sitting) {
    const leave = () => {
      this.node.replaceChildren(this.view);
      this.visited.clear();
      this.next();
    };
    const exam = mockExam(questions, this.host, leave, sitting);
    this.node.replaceChildren(exam);
    this.host.typeset(exam);
    exam.firstChild.focus();
  }
}
