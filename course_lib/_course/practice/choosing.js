// Which question comes next. `attempts` are {kind, variant, score}, the oldest first.

const RECENT = 3;
const UNTRIED = 0.99; // after every kind that has had a slip, and before those that have not

export function scoresOf(kind, attempts) {
  return attempts.filter((attempt) => attempt.kind === kind.name).map(({ score }) => score);
}

/** By the mean of the latest scores, and then the one that was tried longest ago. */
export function weakestFirst(kinds, attempts) {
  const strength = (kind) => {
    const recent = scoresOf(kind, attempts).slice(-RECENT);
    return recent.length ? recent.reduce((a, b) => a + b) / recent.length : UNTRIED;
  };
  const latest = (kind) => attempts.findLastIndex((attempt) => attempt.kind === kind.name);
  return [...kinds].sort((a, b) => strength(a) - strength(b) || latest(a) - latest(b));
}

/** One that has not been seen, or else the one seen longest ago. */
export function freshVariant(kind, seen) {
  return shuffled(kind.variants).sort((a, b) => seen.lastIndexOf(a.id) - seen.lastIndexOf(b.id))[0];
}

/** As many kinds as fit the time, shared evenly between their lectures. */
export function filling(minutes, kinds) {
  const chosen = [];
  const spent = (lecture) => minutesFor(chosen.filter((kind) => kind.lecture === lecture));
  const fits = (kind) => !chosen.includes(kind) && minutesFor([...chosen, kind]) <= minutes;
  for (let left = shuffled(kinds); (left = left.filter(fits)).length; ) {
    chosen.push(left.sort((a, b) => spent(a.lecture) - spent(b.lecture))[0]);
  }
  return kinds.filter((kind) => chosen.includes(kind));
}

export function minutesFor(kinds) {
  return kinds.reduce((sum, kind) => sum + kind.minutes, 0);
}

function shuffled(items) {
  return items.map((item) => [Math.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
}
