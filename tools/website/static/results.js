// A reader's practice, in localStorage. Each result is an item of its own, which is written once.
// So two tabs cannot overwrite each other, and a damaged item costs no other.

const FORMAT = 1;
const NOT_SAVED = "This browser's storage is blocked or full, so new results last only until you leave the page.";

export class Results {
  /** `site` is the site's path, since all the courses on a host share one storage. */
  constructor(site) {
    Object.assign(this, { prefix: `svm-practice ${FORMAT} ${site} `, unsaved: new Map(), time: 0 });
  }

  /** The oldest first. They are read afresh, since another tab may have added some. */
  attempts() {
    return this.read().filter(Boolean);
  }

  save(list, entry) {
    this.time = Math.max(Date.now(), this.time + 1);
    this.unsaved.set(`${this.prefix}${list} ${this.time} ${Math.random()}`, JSON.stringify(entry));
    try {
      for (const [key, text] of this.unsaved) {
        localStorage.setItem(key, text);
        this.unsaved.delete(key);
      }
    } catch {} // trouble() tells, and the next save tries again
  }

  /** What the reader should know, or "". */
  trouble() {
    if (this.unsaved.size || !stored()) return NOT_SAVED;
    const damaged = this.read().filter((each) => !each).length;
    return damaged ? `Saved results that are damaged, and are not counted: ${damaged}.` : "";
  }

  read() {
    const items = [...(stored() ?? []), ...this.unsaved].filter(([key]) => key.startsWith(`${this.prefix}attempts `));
    return items.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, text]) => attempt(text));
  }
}

// A mock exam under way belongs to its tab, which a phone may reload at any time.
export function keepSitting(name, sitting) {
  try {
    sessionStorage.setItem(`svm-mock ${FORMAT} ${name}`, JSON.stringify(sitting));
  } catch {} // it is blocked, as trouble() tells
}

export function keptSitting(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`svm-mock ${FORMAT} ${name}`));
  } catch {}
}

function stored() {
  try {
    return Object.entries(localStorage);
  } catch {} // it is blocked
}

function attempt(text) {
  try {
    const { kind, variant, score } = JSON.parse(text);
    if (typeof kind === "string" && Number.isFinite(score)) return { kind, variant, score };
  } catch {} // it is damaged
}
