// Marks the answers to a recorded variant. It needs no page and no Python.
import { read, Unreadable } from "./reading.js";

const DIGITS = 3; // a decimal may be rounded to this many, counted from the first that is not 0

const OPERATIONS = {
  Add: (...terms) => terms.reduce((a, b) => a + b),
  Mul: (...factors) => factors.reduce((a, b) => a * b),
  Pow: Math.pow,
  Max: Math.max,
  Min: Math.min,
  Abs: Math.abs,
  exp: Math.exp,
  log: Math.log,
  sign: (a) => (equal(a, 0) ? 0 : Math.sign(a)),
  Piecewise: (...pairs) => pairs.find(([, holds]) => holds)?.[0] ?? NaN,
  ExprCondPair: (...pair) => pair,
  And: (...truths) => +truths.every(Boolean),
  Or: (...truths) => +truths.some(Boolean),
  Equality: (a, b) => +equal(a, b),
  Unequality: (a, b) => +!equal(a, b),
  LessThan: (a, b) => +(a < b || equal(a, b)),
  GreaterThan: (a, b) => +(a > b || equal(a, b)),
  StrictLessThan: (a, b) => +(a < b && !equal(a, b)),
  StrictGreaterThan: (a, b) => +(a > b && !equal(a, b)),
};

/** For each part, {state, note, advice}. An answer is text, or the indices of the options ticked.
 *
 * The state is right, follows or wrong; or else blank or unread, which are not marks.
 * `note` is plain text, and `advice` is the variant's own HTML.
 */
export function judge(parts, answers) {
  const believed = []; // the student's value for each part so far
  return parts.map((part, at) => {
    const verdict = judgePart(part, answers[at], believed);
    believed.push(["wrong", "follows"].includes(verdict.state) ? verdict.values : part.answer);
    return verdict;
  });
}

export const earns = ({ state }) => state === "right" || state === "follows";
export const isMarked = (verdict) => earns(verdict) || verdict.state === "wrong";

function judgePart(part, answer, believed) {
  if (!String(answer).trim()) return { state: "blank" };
  let entries;
  try {
    entries = part.options.length ? ticked(part, answer) : read(answer, part.answer.length);
  } catch (error) {
    if (error instanceof Unreadable) return { state: "unread", note: error.message };
    throw error;
  }
  const values = entries.map(({ value }) => value);
  const all = (test, target) => target.length > 0 && entries.every((entry, at) => test(entry, target[at]));
  const mistake = (test) => part.mistakes.find((each) => all(test, each.answer));
  const following = part.follows.map((formula) => workOut(formula, believed));

  if (all(fits, part.answer)) return { state: "right" };
  if (all(fits, following)) return { state: "follows", values, note: "It changes once that one is right." };
  const known = mistake(fits);
  if (!known && (all(nearly, part.answer) || all(nearly, following))) {
    return { state: "unread", note: `That looks rounded. Give it exactly, or to ${DIGITS} significant digits.` };
  }
  const advice = (known ?? mistake(nearly))?.advice;
  return { state: "wrong", values, advice, note: advice ? "" : pointer(part, answer, entries) };
}

function ticked({ options, several }, indices) {
  return (several ? options.map((_, at) => +indices.includes(at)) : indices).map((value) => ({ value }));
}

function workOut(formula, believed) {
  if (!Array.isArray(formula)) return formula;
  const [operation, ...operands] = formula;
  if (operation === "entry") return believed[operands[0]][operands[1]];
  return OPERATIONS[operation](...operands.map((operand) => workOut(operand, believed)));
}

function equal(a, b) {
  return Number.isFinite(a - b) && Math.abs(a - b) <= 1e-12 * Math.max(1, Math.abs(a), Math.abs(b));
}

// Exact, or rounded or cut off after enough digits.
function fits({ value, digits, unit }, target) {
  return equal(value, target) || (digits >= DIGITS && Math.abs(value - target) < 0.999 * unit);
}

// Rounded too far to tell whether the work was right.
function nearly(entry, target) {
  return fits(entry, target) || Math.abs(entry.value - target) < entry.slack;
}

// What can be said of a wrong answer that no known mistake gives.
function pointer(part, typed, entries) {
  const wrong = entries.flatMap((entry, at) => (nearly(entry, part.answer[at]) ? [] : [at + 1]));
  if (part.several) return `${wrong.length} of the ${entries.length} boxes should be the other way.`;
  if (part.options.length) return "";
  const shown = entries.map(({ value }) => String(+value.toPrecision(6)).replace("-", "−")).join(", ");
  const echo = /^[-−]?[\d.]+$/.test(typed.trim()) ? "" : `I read that as ${entries.length > 1 ? `(${shown})` : shown}. `;
  if (entries.every((entry, at) => fits(entry, -part.answer[at]))) return `${echo}Check the sign.`;
  if (wrong.length === entries.length) return echo.trim();
  return `${echo}Check ${wrong.length > 1 ? "entries" : "entry"} ${wrong.join(" and ")}.`;
}
