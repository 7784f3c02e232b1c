// Makes each lab on a page go live when it is touched.
import { make } from "./controls.js?VERSION";
import { Place } from "./place.js?VERSION";

// A cell that defines a function is there to be edited.
function editor(cell, code, run) {
  const text = make("textarea", { className: "lab-code", value: code, ariaLabel: "The lab's code", spellcheck: false, autocapitalize: "off", wrap: "off" });
  text.setAttribute("autocorrect", "off");
  (text.oninput = () => (text.rows = text.value.split("\n").length + 1))();
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    run();
  };
  cell.querySelector(".cell_input")?.remove();
  cell.prepend(text, make("button", { className: "lab-run", onclick: run }, "Run"));
  return text;
}

for (const node of document.querySelectorAll(".live-lab")) {
  const [cell, { code }] = [node.previousElementSibling, node.dataset];
  const picture = cell.querySelector(".cell_output");
  const text = /^def /m.test(code) && editor(cell, code, () => place.open());
  const place = new Place(node, picture, "Make this lab live", () => ({ code: text ? text.value : code }));
  place.say("Or touch its picture. The first lab downloads Python, about 10 MB.");
  picture.classList.add("lab-picture");
  picture.onclick = () => place.open();
}

// canvas.js repaints when Jupyter's name for the theme changes.
const root = document.documentElement;
new MutationObserver(() => (document.body.dataset.jpThemeName = root.dataset.theme))
  .observe(root, { attributeFilter: ["data-theme"] });
