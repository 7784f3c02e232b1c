// Reads a typed answer. It is parsed, and never run.

export class Unreadable extends Error {}

const LONGEST = 200;
const EXAMPLES = "Write a number like 3/4, 0.75 or 2*sqrt(5).";
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|sqrt|root|exp|ln|log|pi|\S/g;
const FUNCTIONS = new Map(
  Object.entries({ sqrt: Math.sqrt, root: Math.sqrt, exp: Math.exp, ln: Math.log, log: Math.log }),
);
const CONSTANTS = new Map(Object.entries({ e: Math.E, pi: Math.PI }));

/** `size` entries, each {value, slack}: how far rounding may have moved it. A plain number also has
 * its count of significant `digits`, and the `unit` of the last.
 */
export function read(typed, size) {
  if (typed.length > LONGEST) throw new Unreadable(`That is too long. ${EXAMPLES}`);
  const faults = [];
  let count = 0;
  for (const text of readings(plain(typed), size)) {
    try {
      const entries = new Parser(text).whole();
      if (entries.length === size) return entries;
      count ||= entries.length;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      faults.push(error);
    }
  }
  if (!count) throw faults[0];
  const example = Array.from({ length: size }, (_, at) => ["1", "−2", "3/4"][at % 3]).join(", ");
  const wanted = size > 1 ? `${size} numbers, like (${example})` : "one number";
  throw new Unreadable(`Give ${wanted}. That reads as ${count}.`);
}

// One spelling for each sign.
function plain(typed) {
  return typed
    .replace(/(\d*)([¼-¾⅐-⅞])/g, (_, whole, part) => `(${whole || 0}+${part})`)
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .normalize("NFKC") // which lowers superscripts, and spells ½ with a slash
    .toLowerCase()
    .replace(/^[^=≈]*[a-zα-ω][^=≈]*[=≈]/, "") // as in w = (1, 2)
    .replace(/^\s*[=≈~]|\^[t⊤]\s*$|\$|\\(?:left|right)/g, "")
    .replace(/\\[td]?frac\{([^{}]*)\}\{((?:[^{}]|\{[^{}]*\})*)\}/g, "(($1)/($2))")
    .replace(/\\(?=[a-z])|\b(?:np|math)\./g, "")
    .replace(/[−‐-―]/g, "-")
    .replace(/\*\*/g, "^")
    .replace(/[×·⋅∙]|cdot|times|(?<=\d\s?)x(?=\s?10\^)/g, "*")
    .replace(/[÷⁄∕]/g, "/")
    .replace(/[[{⟨]/g, "(")
    .replace(/[\]}⟩]/g, ")")
    .replaceAll("√", " sqrt")
    .replaceAll("π", "pi")
    .replace(/(?<![/^][\s\d.,]*)(?<=\d)\s*\*\s*10\^([-+]?\d+)(?![\d.,^])/g, "e$1")
    .replace(/,?\s+and\s+/g, ", ")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(-?),(?=\d+$)/, "$10,")
    .replace(/(?<=.)\.$/, "");
}

// What the commas and spaces may mean, with ; between entries. The number of entries decides.
function* readings(text, size) {
  if (size === 1 && /^-?[1-9]\d{0,2}( \d{3})+$/.test(text)) yield text.replaceAll(" ", "");
  if (/[a-zα-ω]\w* ?=/.test(text)) throw new Unreadable("Leave out the names, and give the numbers in the order asked.");
  const decimal = () => text.replace(/\d+(?:,\d+)+(?:\.\d+)?/g, withoutCommas);
  if (size > 1 && !text.includes(";")) {
    yield text.replaceAll(",", ";");
    // One who writes 0,5 puts a space between entries, and uses no point or fraction beside it.
    if (/,[^\d ]|\d\.\d|\/\d+,\d|,\d+\//.test(text) && /\d,\d/.test(text)) return;
  }
  yield decimal().replaceAll(",", ";");
  if (size > 1) yield decimal().replace(/(?<=[\d.)%]) (?=[-+]?[\d.(a-z])/g, ";");
}

function withoutCommas(number) {
  const grouped = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(number);
  const [thousands, decimal] = [number.replaceAll(",", ""), number.replace(",", ".")];
  if (/^\d+,\d+$/.test(number) && grouped) {
    throw new Unreadable(`Is ${number} the number ${thousands} or ${decimal}? Write one of those.`);
  }
  return grouped ? thousands : /^\d+,\d+$/.test(number) ? decimal : number;
}

// By recursive descent. Every value is a list, so that (3, 4)/5 is read as well.
class Parser {
  constructor(text) {
    this.tokens = text.match(TOKEN) ?? [];
  }

  take(...wanted) {
    return wanted.includes(this.tokens[0]) && this.tokens.shift();
  }

  fail() {
    const [next] = this.tokens;
    const where = next ? `I cannot read “${this.tokens.join("").slice(0, 12)}” there.` : "Something is missing at the end.";
    throw new Unreadable(`${where.replaceAll(";", ",")} ${EXAMPLES}`);
  }

  whole() {
    const entries = this.list();
    if (this.tokens.length) this.fail();
    // An entry that was worked out from decimals is only as good as they are.
    for (const entry of entries) if (this.decimals && !entry.unit) entry.slack = Math.abs(entry.value) / 200;
    if (entries.every(({ value }) => Number.isFinite(value))) return entries;
    throw new Unreadable("That is not a real number. Look for a division by 0, or the root of a negative.");
  }

  list() {
    const entries = this.sum();
    while (this.take(";") && ![undefined, ")"].includes(this.tokens[0])) entries.push(...this.sum());
    return entries;
  }

  sum() {
    let left = this.product();
    for (let sign; (sign = this.take("+", "-")); ) {
      const right = this.product();
      if (left.length !== right.length) throw new Unreadable("Add vectors to vectors, and numbers to numbers.");
      left = left.map(({ value }, at) => ({ value: value + (sign + 1) * right[at].value }));
    }
    return left;
  }

  product() {
    let [left, divided] = [this.signed(), false];
    for (;;) {
      const sign = this.take("*", "/");
      if (!sign && !/^[(a-z]/.test(this.tokens[0] ?? "")) return left;
      const right = this.signed();
      if (!sign && divided && right.length === 1) {
        throw new Unreadable("Add brackets, to show what is under the fraction's line: 1/(2√5) or (1/2)√5.");
      }
      divided = sign === "/";
      const [many, one] = right.length > 1 && !divided ? [right, left] : [left, right];
      left = many.map(({ value }) => ({ value: divided ? value / single(one) : value * single(one) }));
    }
  }

  signed() {
    const sign = this.take("+", "-");
    if (sign) return this.signed().map((entry) => ({ ...entry, value: (sign + 1) * entry.value }));
    const base = this.atom();
    if (this.take("^")) return [{ value: single(base) ** single(this.signed()) }];
    if (this.take("%")) {
      const [{ digits, unit }] = base;
      return [{ value: single(base) / 100, digits, unit: unit / 100, slack: (0.501 * unit) / 100 }];
    }
    return base;
  }

  atom() {
    const [token = ""] = this.tokens;
    if (this.take(...CONSTANTS.keys())) return [{ value: CONSTANTS.get(token) }];
    if (this.take(...FUNCTIONS.keys())) return [{ value: FUNCTIONS.get(token)(single(this.atom())) }];
    if (this.take("(")) {
      const entries = this.list();
      return this.take(")") ? entries : this.fail();
    }
    if (!/^\.?\d/.test(token)) this.fail();
    const [, whole, decimals = "", power = 0] = this.tokens.shift().match(/(\d*)\.?(\d*)(?:e(.+))?/);
    const digits = (whole + decimals).replace(/^0+/, "").length;
    const unit = 10 ** (power - decimals.length);
    this.decimals ||= decimals !== "";
    return [{ value: Number(token), digits, unit, slack: decimals && digits ? 0.501 * unit : 0 }];
  }
}

function single(entries) {
  if (entries.length > 1) throw new Unreadable("Work out each entry, and give them like (1, −2).");
  return entries[0].value;
}
