// A timed exam: every question at once, with no verdict until it is handed in.
import { button, Card, make } from "./card.js";
import { minutesFor } from "./choosing.js";
import { earns, isMarked } from "./judge.js";

/** `questions` are [kind, variant]. `host` is as in practice.js, and `leave` ends the exam. `sitting` is one to go on with. */
export function mockExam(questions, host, leave, sitting) {
  const cards = questions.map(([, variant]) => new Card(variant, host.typeset));
  const minutes = minutesFor(questions.map(([kind]) => kind));
  const end = sitting?.end ?? Date.now() + minutes * 60_000;
  // One at each question, since nothing in a notebook's output can stay put while it scrolls.
  const clocks = cards.map(() => make("span", { role: "timer", className: "svm-clock" }));
  const status = make("span", { role: "status" });
  const handIn = button("Hand in", () => finish(), "svm-main");
  const quit = button("Leave", () => again("Nothing will be marked. Press Leave again to stop.") && stop());
  const title = make("h4", { tabIndex: -1 }, `Mock exam: ${cards.length} questions in ${minutes} minutes`);
  const sections = cards.map((card, at) => {
    return make("section", {}, clocks[at], make("h4", {}, `${at + 1}. ${questions[at][0].title}`), card.node);
  });
  const bar = make("div", { className: "svm-bar" }, handIn, quit, status);
  const node = make("div", { oninput: () => (status.replaceChildren(), keep()) }, title, ...sections, bar);
  const askAgain = (card) => card.mark(({ state }) => state === "unread");
  for (const card of cards) card.node.onchange = () => void askAgain(card);
  let over = false;
  const inputs = [...node.querySelectorAll("input")].map((input) => [input, input.type === "text" ? "value" : "checked"]);
  if (sitting) inputs.forEach(([input, key], at) => (input[key] = sitting.given[at]));
  keep();

  function keep() {
    const asked = questions.map(([kind, variant]) => [kind.name, variant.id]);
    host.keep?.({ asked, end, given: inputs.map(([input, key]) => input[key]) });
  }

  // Whether this warning is already on show.
  function again(warning) {
    const given = status.textContent === warning;
    status.textContent = warning;
    return given;
  }

  function stop() {
    clearInterval(ticking);
    host.keep?.(null);
    leave();
  }

  function tick() {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    for (const clock of clocks) clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
    if (left) return;
    clearInterval(ticking);
    over = true;
    finish();
  }

  function finish() {
    const verdicts = cards.flatMap(askAgain);
    const rows = cards.flatMap((card) => card.rows);
    const unread = rows.filter((_, at) => verdicts[at].state === "unread");
    const blank = verdicts.filter(({ state }) => state === "blank").length;
    if (over) for (const row of rows) row.lock(!unread.includes(row));
    if (unread.length) {
      status.textContent = `${over ? "Time is up. " : ""}Retype or clear what is not marked, then hand in.`;
      return unread[0].inputs[0].focus();
    }
    if (over || !blank || again(`Parts left blank: ${blank}. Press Hand in again to finish.`)) showMarks();
  }

  function showMarks() {
    clearInterval(ticking);
    host.keep?.(null);
    let [marks, of] = [0, 0];
    cards.forEach((card, at) => {
      const [[kind, variant], verdicts] = [questions[at], card.mark()];
      const earned = verdicts.filter(earns).length;
      [marks, of] = [marks + earned, of + verdicts.length];
      for (const row of card.rows) row.lock();
      verdicts.forEach(({ state }, part) => state === "blank" && card.rows[part].show({ state: "missed" }));
      Object.assign(clocks[at], { role: null, textContent: `${earned} of ${verdicts.length}` });
      sections[at].append(make("details", {}, make("summary", {}, `Worked solution (${kind.place})`), ...card.solution()));
      // A question that was never reached says nothing of how well it is known.
      if (verdicts.some(isMarked)) host.save("attempts", { kind: kind.name, variant: variant.id, score: earned / verdicts.length });
    });
    host.save("mocks", { marks, of, minutes });
    title.textContent = `${over ? "Time is up. " : ""}You scored ${marks} of ${of}.`;
    bar.replaceChildren(button("Back to the review", leave));
    host.typeset(node);
    title.focus();
  }

  const ticking = setInterval(tick, 250);
  host.signal?.addEventListener("abort", () => clearInterval(ticking));
  tick();
  return node;
}
