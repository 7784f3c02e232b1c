// Keeps the keys that are pressed in a lab, in practice or in a reader's own `interact` away from Jupyter.

const LABS = ".svm-lab, .svm-practice, .widget-interact";

// The keyboard rests on a node that has no use for it, and Tab goes on from there.
function restOn(node) {
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

// A button that disables itself, as Undo does, would drop the keyboard out of the lab.
const disabling = new MutationObserver(() => {
  if (document.activeElement.disabled) restOn(document.activeElement.parentElement);
});

const KEEP_KEYS = {
  focus: ({ target }) => disabling.observe(target, { attributeFilter: ["disabled"] }),

  // Left to Jupyter, some clicks would give the keyboard to the cell, where x deletes it.
  pointerdown(_, lab) {
    if (!lab.contains(document.activeElement)) restOn(lab);
    lab.tabIndex = -1;
  },

  keydown(event, lab) {
    // It must be on the target itself, which Jupyter's `:focus` selectors match before any parent.
    // Stopping the event would not do: Notebook 7 takes it on its way down.
    event.target.setAttribute("data-lm-suppress-shortcuts", "");
    if (event.defaultPrevented) return;
    if (event.key === "Escape") {
      lab.closest(".jp-Cell")?.focus({ preventScroll: true });
    } else if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault(); // save the notebook, and not the web page
      lab.parentElement.dispatchEvent(new KeyboardEvent("keydown", event));
    }
  },
};

// Each lab loads its own copy of this module, and the newest listens for them all.
function listenToLabs(...listeners) {
  window.svmListeners?.abort();
  const { signal } = (window.svmListeners = new AbortController());
  for (const [type, listener] of listeners.flatMap(Object.entries)) {
    addEventListener(type, (event) => {
      const lab = event.target.closest?.(LABS);
      if (lab) listener(event, lab);
    }, { capture: true, signal });
  }
}
