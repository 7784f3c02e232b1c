// The place of one lab on a page: its picture, the lab once Python has made it, and a line of news.
import { make, view } from "./controls.js?VERSION";
import { Python } from "./python.js?VERSION";

const python = new Python();

export class Place {
  // `request` gives what kernel.py is to open.
  constructor(node, picture, label, request) {
    Object.assign(this, { node, picture, request, note: node.querySelector(".lab-note") });
    this.button = make("button", { className: "lab-start", onclick: () => this.open() }, label);
    node.prepend(this.button);
    node.addEventListener("keydown", (event) => event.stopPropagation()); // the theme takes / for its search
    python.addEventListener("progress", ({ detail }) => this.opening && this.say(detail));
    python.addEventListener("stopped", ({ detail }) => this.lab && this.show(null, detail));
  }

  async open() {
    if (this.opening) return;
    this.opening = this.node.ariaBusy = true;
    this.say("Starting the lab…");
    const { model, trouble } = await python.open(this.request());
    this.opening = this.node.ariaBusy = false;
    this.show(model, trouble);
    return model;
  }

  show(model, trouble = "") {
    const hadKeys = document.activeElement === this.button;
    this.shown?.abort();
    this.shown = new AbortController();
    this.lab?.remove();
    this.lab = model && view(model, this.shown.signal);
    if (this.lab) this.node.append(this.lab);
    this.button.hidden = !!this.lab;
    if (this.picture) this.picture.hidden = !!this.lab;
    if (hadKeys && this.lab) Object.assign(this.lab, { tabIndex: -1 }).focus({ preventScroll: true });
    this.say(trouble, !!trouble);
  }

  say(text, isTrouble = false) {
    if (this.note.textContent !== text) this.note.textContent = text;
    this.note.classList.toggle("lab-trouble", isTrouble);
  }
}
