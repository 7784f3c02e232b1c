// JupyterLab and Notebook 7 give a widget's manager the open notebook, as its `context`.
const NO_CONTEXT = `This editor has no Save and check button. Save the notebook, and run this in a new cell, with the file's name:

    check_notebook("NAME.ipynb")`;

/** Bring an error into view. Run All leaves the page at the last cell, wherever it stopped. */
function initialize({ model }) {
  const { context, rendermime } = model.widget_manager;
  const closed = new AbortController(); // anywidget 0.9 passes no signal
  let typed = 0;
  document.addEventListener("input", () => (typed = Date.now()), { capture: true, signal: closed.signal });
  const reveal = () => {
    const { id, lines } = model.get("failed");
    const place = context ? [...context.model.cells].findIndex((cell) => cell.id === id) : -1;
    const errors = `[data-windowed-list-index="${place}"] [data-mime-type$="stderr"]`;
    if (place < 0 || Date.now() - typed < 1000) return; // keys would turn into commands
    if ([...document.querySelectorAll(errors)].some(inView)) return;
    document.body.style.setProperty("--svm-failed-lines", lines);
    const link = document.body.appendChild(document.createElement("a"));
    rendermime.linkHandler.handleLink(link, context.path, `#cell-id=${id}`);
    link.click();
    link.remove();
  };
  model.on("change:failed", () => setTimeout(reveal, 100)); // once the error is laid out
  setTimeout(reveal, 100); // a cell may have failed while this file was loading
  return () => closed.abort();
}

function inView(part) {
  const { top, bottom } = part.getBoundingClientRect();
  const page = part.closest(".jp-Notebook").getBoundingClientRect();
  return page.top < top && bottom < page.bottom;
}

function render({ model, el }) {
  const { context } = model.widget_manager;
  el.className = "svm-hand-in jp-RenderedText";
  el.innerHTML = `<button class="jupyter-button mod-primary">Save and check</button><pre role="status"></pre>`;
  const [button, text] = el.children;
  const say = (words, ready = true) => ([text.textContent, button.disabled] = [words, !ready]);
  if (!context) return void (button.remove(), say(NO_CONTEXT));

  const sources = () => [...context.model.cells].map((cell) => cell.sharedModel.getSource());
  let checked;
  const outdate = () => {
    if (!checked || button.disabled || JSON.stringify(sources()) === checked) return;
    checked = null;
    say("You have changed the notebook since it was checked. Check it again.");
  };
  button.onclick = async () => {
    say("Checking…", false);
    try {
      await context.save();
    } catch (error) {
      return say(`Nothing was checked, since the notebook was not saved: ${error.message}`);
    }
    checked = JSON.stringify(sources());
    model.send({ path: context.localPath, sources: sources() });
  };
  model.on("msg:custom", ({ report }) => (say(report), outdate()));
  model.on("comm_live_update", () => say("Run this cell again to use the button.", false));
  context.model.contentChanged.connect(outdate);
  return () => context.model.contentChanged.disconnect(outdate);
}

export default { initialize, render };
