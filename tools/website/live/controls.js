// A lab's ipywidgets as the browser's own controls, in the markup that canvas.js and its styles expect.
import canvas from "./canvas.js?VERSION";
import { saveFigure } from "./figure.js?VERSION";

export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function save(model, name, value) {
  model.set(name, value);
  model.save_changes();
}

function follow(model, show) {
  model.on("change", show);
  show();
}

function labeled(model, className, control, ...more) {
  control.id = `control-${model.id}`;
  const label = make("label", { className: "widget-label", htmlFor: control.id }, model.get("description"));
  return make("div", { className: `widget-row ${className}` }, label, control, ...more);
}

// The kinds of d3's formats that course_lib/labs/controls.py uses.
function formatted(value, format) {
  const [, comma, digits = 0, kind] = format.match(/^(,?)(?:\.(\d+))?(\w)$/);
  if (kind === "e") return value.toExponential(digits);
  const count = kind === "r" ? "Significant" : "Fraction";
  const options = { useGrouping: !!comma, signDisplay: "negative", [`minimum${count}Digits`]: +digits, [`maximum${count}Digits`]: +digits };
  return value.toLocaleString("en", options).replace("-", "−");
}

function slider(model) {
  const base = model.get("base");
  const track = make("input", { type: "range" });
  const number = make("div", { className: "widget-readout", contentEditable: true, inputMode: "text", role: "textbox" });
  number.ariaLabel = `${model.get("description")}, as a number`;
  const showNumber = () => {
    number.textContent = track.ariaValueText = formatted(model.get("value"), model.get("readout_format"));
  };
  number.onkeydown = (event) => event.isTrusted || showNumber(); // numbers.js hands it back so
  track.oninput = () => {
    const value = base ? base ** track.value : +track.value;
    save(model, "value", model.get("step") ? value : +value.toPrecision(3)); // as it is shown
    showNumber();
  };
  follow(model, () => {
    Object.assign(track, { min: model.get("min"), max: model.get("max"), step: model.get("step") ?? "any" });
    track.value = base ? Math.log(model.get("value")) / Math.log(base) : model.get("value");
    if (document.activeElement !== number) showNumber();
  });
  return labeled(model, "widget-slider", track, number);
}

function player(model) {
  let timer;
  const toggle = (playing) => {
    clearInterval(timer);
    timer = playing && setInterval(step, model.get("interval"));
    play.textContent = playing ? "Pause" : "Play";
  };
  const step = () => {
    if (!play.isConnected || model.get("value") >= model.get("max")) return toggle(false);
    save(model, "value", model.get("value") + model.get("step"));
  };
  const rewind = () => save(model, "value", model.get("min"));
  const play = make("button", {}, "Play");
  play.onclick = () => {
    if (!timer && model.get("value") >= model.get("max")) rewind();
    toggle(!timer);
  };
  return make("div", { className: "widget-play" }, play, make("button", { onclick: () => (toggle(false), rewind()) }, "Rewind"));
}

function box(model, signal) {
  return make("div", { className: "widget-box" }, ...model.get("children").map((child) => view(child, signal)));
}

const VIEWS = {
  BoxModel: box,
  VBoxModel: box,
  IntSliderModel: slider,
  FloatSliderModel: slider,
  FloatLogSliderModel: slider,
  PlayModel: player,

  DropdownModel(model) {
    const menu = make("select", { onchange: () => save(model, "index", menu.selectedIndex) });
    menu.append(...model.get("_options_labels").map((label) => new Option(label)));
    follow(model, () => (menu.selectedIndex = model.get("index")));
    return labeled(model, "widget-dropdown", menu);
  },

  CheckboxModel(model) {
    const tick = make("input", { type: "checkbox", onchange: () => save(model, "value", tick.checked) });
    follow(model, () => (tick.checked = model.get("value")));
    return labeled(model, "widget-checkbox", tick);
  },

  ToggleButtonsModel(model) {
    const buttons = model.get("_options_labels").map((label, i) => make("button", { onclick: () => (save(model, "index", i), show()) }, label));
    const show = () => buttons.forEach((button, i) => {
      button.ariaPressed = button.classList.toggle("mod-active", i === model.get("index"));
    });
    follow(model, show);
    return labeled(model, "", make("div", { role: "group", ariaLabel: model.get("description") }, ...buttons));
  },

  ButtonModel(model) {
    const button = make("button", {}, model.get("description"));
    if (button.textContent === "Save figure") { // there is no matplotlib here
      button.onclick = () => saveFigure(button.closest(".svm-lab").querySelector(".svm-panel"));
    } else {
      Object.assign(button, { title: model.get("tooltip"), onclick: () => model.send({ event: "click" }) });
    }
    follow(model, () => (button.disabled = model.get("disabled")));
    return button;
  },

  TextareaModel(model) {
    const text = make("textarea", { rows: model.get("rows"), readOnly: true, ariaLabel: "Code" });
    follow(model, () => (text.value = model.get("value")));
    const layout = model.get("layout"); // it may open below the window
    layout.on("change:display", () => requestAnimationFrame(() => text.scrollIntoView({ block: "nearest" })));
    return make("div", {}, text);
  },

  DOMWidgetModel(model, signal) {
    const el = make("div");
    canvas.initialize({ model });
    signal.addEventListener("abort", canvas.render({ model, el }));
    return el;
  },
};

// `signal` tells that the view has been taken off the page.
export function view(model, signal) {
  const node = VIEWS[model.get("_model_name")](model, signal);
  node.classList.add(...model.get("_dom_classes"));
  const layout = model.get("layout");
  follow(layout, () => (node.style.display = layout.get("display") ?? ""));
  return node;
}
