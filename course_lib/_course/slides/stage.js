// Starts the slides, runs every cell so that the labs are live, and lets a clicker turn the pages.

const KEYS = {
  forward: ["ArrowRight", "ArrowDown", "PageDown", " "],
  back: ["ArrowLeft", "ArrowUp", "PageUp"],
};
// These use the arrows and the space bar themselves. Page Up and Page Down always turn the page.
const CONTROLS = "input, select, textarea, button, [contenteditable='true'], .noUi-handle";

async function until(found) {
  while (!found()) await new Promise((done) => setTimeout(done, 50));
  return found();
}

const app = await until(() => window.jupyterapp);
await app.restored;
const panel = await until(() => {
  const open = app.shell.currentWidget;
  return open?.context?.path.endsWith(".slides.ipynb") && open;
});
await panel.context.ready;
const notebook = panel.content;
const badge = document.body.appendChild(document.createElement("div"));
badge.className = "svm-page";

for (const cell of notebook.widgets) {
  cell.toggleClass("svm-output-only", cell.model.getMetadata("tags")?.includes("output-only") ?? false);
}

const opensSlide = (cell) => cell.model.getMetadata("slideshow")?.slide_type === "slide";
let running = true;
function showPlace() {
  const count = (cells) => cells.filter(opensSlide).length;
  const page = count(notebook.widgets.slice(0, notebook.activeCellIndex + 1));
  badge.textContent = `${page} / ${count(notebook.widgets)}${running ? " · starting the labs…" : ""}`;
  sessionStorage.setItem(panel.context.path, notebook.activeCellIndex);
}

addEventListener("keydown", (event) => {
  const direction = Object.keys(KEYS).find((name) => KEYS[name].includes(event.key));
  const taken = event.target.closest(CONTROLS) && !event.key.startsWith("Page");
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!direction || taken || modified || !document.body.dataset.jpDeckMode) return;
  event.preventDefault();
  event.stopPropagation();
  document.activeElement.blur();
  app.commands.execute(event.key === " " && event.shiftKey ? "deck:back" : `deck:${direction}`);
}, { capture: true });

// Running the cells selects the last of them, so note the place first. It survives a reload.
const place = Number(sessionStorage.getItem(panel.context.path));
await panel.sessionContext.ready;
const finished = app.commands.execute("notebook:run-all-cells");
notebook.deselectAll();
notebook.activeCellIndex = place;
notebook.activeCellChanged.connect(showPlace);
await app.commands.execute("deck:start");
showPlace();
await finished;
running = false;
showPlace();
