// The widget around paint.js: it lays out a frame, and reports what the mouse does.

const BASE_FONT = 13; // in a larger font, the whole picture is drawn larger
const CROWD = 200; // markers in one layer
const GRAB_RADIUS = 12;
const FINGER_RADIUS = 22;
const SLIP = 3; // a click may move this far without becoming a drag

function element(tag, className = "", ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children); // strings become text, never HTML
  return node;
}

// These two leave alone what is right already, which spares the browser a layout.
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
}

class PanelView {
  constructor(model) {
    this.model = model;
    this.kept = [];
    this.canvas = Object.assign(element("canvas"), { tabIndex: -1 }); // after a click, Tab finds the cursor
    this.canvas.setAttribute("role", "img");
    this.legend = element("figcaption", "svm-legend");
    this.tip = element("div", "svm-tip");
    const { ring, hint } = (this.cursor = new Cursor(this));
    this.node = element("figure", "svm-panel", this.canvas, this.legend, this.tip, ring, hint);
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave", "contextmenu"]) {
      this.canvas.addEventListener(type, (event) => {
        if (this.box) this[type](event, [event.offsetX / this.zoom, event.offsetY / this.zoom]);
      });
    }
    this.canvas.onlostpointercapture = () => (this.press = null);
  }

  pointerdown(event, at) {
    const reach = event.pointerType === "touch" ? FINGER_RADIUS / this.zoom : GRAB_RADIUS;
    const handle = this.nearest(at, reach)?.handle ?? null;
    this.canvas.focus({ preventScroll: true });
    Object.assign(this.cursor, { handle, at });
    if (event.button !== 0 || (handle === null && !this.panel.clickable)) return;
    event.preventDefault(); // or Shift would select cells
    this.press = { handle, at, gesture: Math.random(), moved: false };
    this.canvas.setPointerCapture(event.pointerId);
    this.hover(at); // a finger cannot hover
  }

  pointermove(_, at) {
    const { press } = this;
    if (!press) return this.hover(at);
    press.moved ||= Math.hypot(at[0] - press.at[0], at[1] - press.at[1]) > SLIP;
    if (!press.moved || press.handle === null) return;
    this.drag({ handle: press.handle, gesture: press.gesture, ...this.box.data(...at) });
    this.hover(null);
  }

  pointerup(event, at) {
    const { press } = this;
    this.press = null;
    if (press && !press.moved) this.click(at, press.handle, { other: event.shiftKey });
    this.hover(at);
  }

  pointerleave(event) {
    if (event.pointerType === "mouse") this.hover(null);
  }

  contextmenu(event, at) {
    const point = this.panel.clickable && this.nearest(at);
    if (!point) return;
    event.preventDefault();
    event.stopPropagation();
    this.click(at, point.handle, { remove: true });
  }

  drag(move) {
    this.model.set("drag", move);
    this.model.save_changes();
  }

  click(at, handle, how) {
    if (!this.panel.clickable || (handle === null && !this.box.holds(...at))) return;
    this.model.send({ ...this.box.data(...at), handle, other: false, remove: false, ...how });
  }

  // Those that can be moved.
  points() {
    const found = [];
    for (const layer of this.panel.layers.filter((each) => each.handles)) {
      eachPoint(layer.points, this.box, (x, y, i) => found.push({ layer, i, x, y, handle: layer.handles[i] }));
    }
    return found;
  }

  nearest([px, py], reach = GRAB_RADIUS) {
    let found = null;
    for (const point of this.points()) {
      const distance = Math.hypot(point.x - px, point.y - py);
      if (distance <= reach) [found, reach] = [point, distance];
    }
    return found;
  }

  hover(at) {
    this.hovered = at;
    const point = at && this.nearest(at);
    const adds = at && this.panel.clickable && this.box.holds(...at);
    this.canvas.style.cursor = this.press?.moved ? "grabbing" : point ? "grab" : adds ? "crosshair" : "";
    const lines = point?.layer.tips.map(([name, values]) => {
      const value = values[point.i];
      return `${name} = ${short(value, Number.isInteger(value) ? 15 : 3)}`;
    });
    this.tip.textContent = lines?.length ? [point.layer.label, ...lines].join("\n") : "";
    if (!point) return;
    const away = (beyondMiddle) => (beyondMiddle ? "calc(-100% - 1em)" : "1em");
    const { left, top, w, h } = this.box;
    Object.assign(this.tip.style, {
      left: `${point.x * this.zoom}px`,
      top: `${point.y * this.zoom}px`,
      translate: `${away(point.x > left + w / 2)} ${away(point.y > top + h / 2)}`,
    });
  }

  paint(panel, explained) {
    if (!this.canvas.clientWidth) return; // hidden or not attached yet; the resize observer calls again
    const { color: ink, fontSize } = getComputedStyle(this.canvas);
    const zoom = parseFloat(fontSize) / BASE_FONT;
    const [width, height] = [this.canvas.clientWidth / zoom, this.canvas.clientHeight / zoom];
    const box = plotBox(panel, width, height);
    Object.assign(this, { panel, zoom, box });
    const withPen = (ctx, layer, draw) => {
      ctx.save();
      ctx.fillStyle = ctx.strokeStyle = layer.color ?? ink;
      ctx.globalAlpha = layer.opacity ?? 1;
      draw(ctx, layer, box);
      ctx.restore();
    };
    const ctx = context(this.canvas, width, height, zoom);
    ctx.save();
    const scale = zoom * devicePixelRatio; // a clip between pixels would slow all that follows
    ctx.rect(...[box.left, box.top, box.w, box.h].map((at) => Math.round(at * scale) / scale));
    ctx.clip();
    panel.layers.forEach((layer, i) => {
      const crowd = (...given) => markCrowd(...given, (this.kept[i] ??= {}));
      withPen(ctx, layer, layer.points?.length > 2 * CROWD ? crowd : PAINT[layer.kind]);
    });
    ctx.restore();
    paintAxes(ctx, panel, box, ink);

    // What an earlier panel's legend explains is not repeated.
    const labeled = panel.layers.filter(({ label }) => label && !explained.has(label));
    for (const { label } of labeled) explained.add(label);
    const legend = JSON.stringify([ink, zoom, devicePixelRatio, labeled.map((l) => [l.label, l.color])]);
    if (legend !== this.legendShown) {
      this.legendShown = legend;
      this.legend.replaceChildren(...labeled.map((layer) => {
        const swatch = element("canvas");
        withPen(context(swatch, 24, 18, zoom), layer, SWATCH[layer.kind]);
        return element("span", "", swatch, layer.label);
      }));
    }
    this.canvas.classList.toggle("svm-draggable", panel.layers.some((layer) => layer.handles));
    this.hover(this.hovered);
    this.cursor.show();
    this.canvas.setAttribute("aria-label", panel.title || `${panel.ylabel} against ${panel.xlabel}`);
  }
}

function initialize({ model }) {
  listenToLabs(TYPE_NUMBERS, KEEP_KEYS);
  model.on("msg:custom", ({ download }, buffers) => {
    if (!download) return;
    const href = URL.createObjectURL(new Blob(buffers));
    Object.assign(element("a"), { href, download }).click();
    URL.revokeObjectURL(href);
  });
}

function render({ model, el }) {
  const row = element("div", "svm-panels");
  const readout = element("div", "svm-readout");
  const message = element("div", "svm-message");
  const status = element("div", "", readout, message);
  status.setAttribute("role", "status");
  el.classList.add("svm-canvas");
  el.append(row, status);
  sendTypedNumbers(model, el);

  const views = [];
  const paint = () => {
    const frame = unpack(model.get("frame"));
    // The text comes first: painting measures the page, which is then laid out only once.
    resize(readout, frame.readout.length, () => element("div", "", element("span"), element("b")));
    frame.readout.forEach(([name, value], i) => {
      write(readout.children[i].firstChild, name);
      write(readout.children[i].lastChild, value.replace(/-(?=\d)/g, "−"));
    });
    write(message, frame.message);
    resize(row, frame.panels.length, (i) => {
      views[i] = new PanelView(model);
      resized.observe(views[i].canvas); // not the row: on a slide, a legend takes room from its picture
      return views[i].node;
    });
    const explained = new Set();
    frame.panels.forEach((panel, i) => views[i].paint(panel, explained));
  };

  model.on("change:frame", paint);
  const resized = new ResizeObserver(() => requestAnimationFrame(paint));
  const themed = new MutationObserver(paint);
  themed.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  // A window that moves to a projector keeps its size, and changes its pixel density.
  const removed = new AbortController();
  const paintAtThisDensity = () => {
    paint();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
      .addEventListener("change", paintAtThisDensity, { once: true, signal: removed.signal });
  };
  paintAtThisDensity();
  return () => {
    removed.abort();
    for (const observer of [resized, themed]) observer.disconnect();
  };
}

export default { initialize, render };
