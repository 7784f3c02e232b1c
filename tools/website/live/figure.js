// Downloads a panel as it is painted, with its legend.

export function saveFigure(panel) {
  const frame = panel.getBoundingClientRect();
  const sheet = Object.assign(document.createElement("canvas"), {
    width: frame.width * devicePixelRatio,
    height: frame.height * devicePixelRatio,
  });
  const ctx = sheet.getContext("2d");
  ctx.fillStyle = getComputedStyle(document.body).backgroundColor;
  ctx.fillRect(0, 0, sheet.width, sheet.height);
  ctx.scale(devicePixelRatio, devicePixelRatio);
  ctx.translate(-frame.left, -frame.top);
  for (const canvas of panel.querySelectorAll("canvas")) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    ctx.drawImage(canvas, left, top, width, height);
    if (!canvas.matches(".svm-legend *")) continue;
    const { color, fontSize, fontFamily } = getComputedStyle(canvas);
    Object.assign(ctx, { fillStyle: color, font: `${fontSize} ${fontFamily}`, textBaseline: "middle" });
    ctx.fillText(canvas.parentElement.textContent, left + width + 3, top + height / 2);
  }
  Object.assign(document.createElement("a"), { href: sheet.toDataURL(), download: "playground.png" }).click();
}
