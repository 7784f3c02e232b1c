// Practice on the site: the page's MathJax renders the equations, and the browser keeps the results.
import { button, make } from "./practice/card.js";
import { answerBox, Practice } from "./practice/practice.js";
import { keepSitting, keptSitting, Results } from "./results.js";

const results = new Results(new URL("..", import.meta.url).pathname);
// MathJax's script may run after this one, and it takes one job at a time.
let typesetting = new Promise((done) => addEventListener("DOMContentLoaded", done));

function typeset(node) {
  const job = () => MathJax.startup.promise.then(() => MathJax.typesetPromise([node]));
  typesetting = typesetting.then(job).catch(console.error);
}

async function kindsOf(lecture) {
  const response = await fetch(new URL(`practice/variants/${lecture}.json`, import.meta.url));
  return (await response.json()).kinds;
}

function practice(kinds, ticked, name) {
  const trouble = make("p", { className: "svm-trouble", role: "alert" });
  const host = {
    typeset,
    keep: (sitting) => keepSitting(name, sitting),
    attempts: () => results.attempts(),
    save(list, entry) {
      results.save(list, entry);
      trouble.textContent = results.trouble();
    },
  };
  trouble.textContent = results.trouble();
  const tried = new Set(results.attempts().map(({ kind }) => kind));
  const done = kinds.filter(({ name }) => tried.has(name)).map(({ lecture }) => lecture);
  const lectures = [ticked, done, [kinds[0].lecture]].find((each) => each.length);
  const questions = new Practice(kinds, lectures, host);
  if (keptSitting(name)) questions.resume(keptSitting(name));
  return [questions.node, trouble];
}

/** The variants are fetched when the reader comes near or, if it is to `wait`, when they ask. */
function offer(place, { lectures, ticked = [], wait }, name) {
  const status = make("span", { role: "status" });
  const show = button("Show the questions", load, "svm-main");
  place.replaceChildren(make("div", { className: "svm-bar" }, show, status));
  let loading = false;

  async function load() {
    if (loading) return;
    [loading, status.textContent] = [true, "Loading…"];
    const kinds = await Promise.all(lectures.map(kindsOf)).catch(() => {});
    if (!kinds) return void ([loading, status.textContent] = [false, "They could not be fetched. Check your connection, and try again."]);
    const focused = document.activeElement === show;
    place.replaceChildren(...practice(kinds.flat(), ticked, name));
    if (focused) place.querySelector("input, select").focus({ preventScroll: true });
  }

  const nearing = new IntersectionObserver((seen) => {
    if (!seen.some((each) => each.isIntersecting)) return;
    nearing.disconnect();
    load();
  }, { rootMargin: "600px" });
  if (keptSitting(name)) load();
  else if (!wait) nearing.observe(place);
}

for (const [at, place] of document.querySelectorAll(".svm-practice[data-asked]").entries()) {
  const asked = JSON.parse(place.dataset.asked);
  if (asked.parts) {
    place.replaceChildren(answerBox(asked.parts, { typeset }));
    typeset(place);
  } else {
    offer(place, asked, `${location.pathname} ${at}`);
  }
}
