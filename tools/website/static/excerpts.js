// Search results: an excerpt is the article's own text, and its equations are typeset.

const LENGTH = 240;
const EQUATION = "\ue000"; // stands for one while the text is cut, so that none is cut in half

function textOf(part) {
  const copy = part.cloneNode(true);
  const equations = [...copy.querySelectorAll(".math")].map((each) => {
    each.replaceWith(EQUATION);
    return each.textContent.trim().replace(/^\\\[([^]*)\\\]$/, "\\($1\\)").replace(/\\(begin|end)\{split\}/g, "");
  });
  return [copy.textContent.replace(/\s+/g, " ").trim(), equations];
}

function withEquations([text, equations], from = 0, to = text.length) {
  let next = text.slice(0, from).split(EQUATION).length - 1;
  return text.slice(from, to).split(EQUATION).flatMap((words, at) => {
    if (!at) return [words];
    return [Object.assign(document.createElement("span"), { className: "math", textContent: equations[next++] }), words];
  });
}

// The stem of "duality" is "dualiti", which the text does not hold.
function placeIn([text], stems) {
  return Math.max(...[...stems].map((stem) => text.toLowerCase().indexOf(stem.replace(/(?<=...)i$/, ""))));
}

Search.makeSearchSummary = (html, stems, anchor) => {
  const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
  article.querySelectorAll(".headerlink, .no-search:not(.math), summary, script, style").forEach((each) => each.remove());
  const section = (anchor && article.ownerDocument.getElementById(anchor.slice(1))) || article;
  const titles = [...new Set([article, section].map((each) => each.querySelector("h1, h2, h3, h4, h5, h6")))].filter(Boolean);
  titles.forEach((title) => title.remove());

  // Code is quoted only where the prose lacks the words.
  const whole = textOf(section);
  section.querySelectorAll("pre").forEach((each) => each.remove());
  const prose = textOf(section);
  const inCode = section === article && placeIn(prose, stems) < 0 && placeIn(whole, stems) >= 0;
  const [text, equations] = inCode ? whole : prose;
  const near = section === article ? placeIn([text], stems) - LENGTH / 2 : 0;
  const from = near > 0 ? text.lastIndexOf(" ", near) + 1 : 0;
  const to = (text + " ").indexOf(" ", Math.min(from + LENGTH, text.length));
  const excerpt = Object.assign(document.createElement("p"), { className: "context mathjax_ignore" });
  const words = inCode ? excerpt.appendChild(document.createElement("code")) : excerpt;
  words.append(from ? "… " : "", ...withEquations([text, equations], from, to), to < text.length ? " …" : "");

  // By then the excerpt is in its result, whose title Sphinx has written as raw TeX.
  MathJax.startup.promise = MathJax.startup.promise.then(() => {
    const result = excerpt.parentElement;
    if (titles.length) result.querySelector("a").replaceChildren(...titles.flatMap((title, at) => [at ? " > " : "", ...withEquations(textOf(title))]));
    return MathJax.typesetPromise([...result.querySelectorAll(".math")]);
  }).catch(console.error);
  return excerpt;
};
