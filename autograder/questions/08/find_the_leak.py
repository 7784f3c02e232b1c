from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import RandomState

from autograder.question import Choice, Question, pick, shuffled
from course_lib import kernels, solvers

TITLE = "Find the leak"
SECTION = "08.2"
MINUTES = 3
HINT = """Imagine that only the test rows were different. Go down the steps, and ask of each whether
anything that it hands on to training could change."""

READS = FEATURES, LABELS, BOTH = "Only their features", "Only their labels", "Both"
TRAIN, VALID, ALL = "the training rows", "the validation rows", "the whole table"
TEST = "the test rows"
ROWS = {TRAIN: np.s_[:12], VALID: np.s_[12:18], TEST: np.s_[18:], ALL: np.s_[:]}
SPLIT = "Split the rows at random into training, validation and test sets."
LAST = "Fit the final SVM to the training and validation rows, and score it once on the test rows."
TABLES = [
    ("which loans will be repaid", "income", "debt"),
    ("which biopsies are malignant", "radius", "perimeter"),
    ("which seeds will sprout", "mass", "length"),
    ("which pumps will fail", "pressure", "flow"),
    ("which wells are safe to drink from", "nitrate level", "depth"),
    ("which parcels will arrive late", "weight", "volume"),
]


def _scores(X: Any, y: Any, rows: slice, C: float = 1) -> Any:
    return y[rows] * solvers.train(kernels.Linear(), X[ROWS[TRAIN]], y[ROWS[TRAIN]], C)(X[rows])


STEPS: dict[str, tuple[str, Callable[[Any, Any, slice], Any]]] = {
    # Each step's words, what it reads, and what it hands on. The first three learn nothing.
    "Take the logarithm of the {a}, over {rows}.": (FEATURES, lambda X, y, r: np.log(X[r])[:12]),
    "Rescale the {b} over {rows}, dividing it by 10.": (FEATURES, lambda X, y, r: X[r][:12] / 10),
    "Add a feature to {rows}: each row's {a} divided by its {b}.": (
        FEATURES, lambda X, y, r: (X[r, 0] / X[r, 1])[:12]),
    "Fill every gap with its column's median over {rows}.": (
        FEATURES, lambda X, y, r: np.median(X[r], axis=0)),
    "In every row, cap the {b} at its 95th percentile over {rows}.": (
        FEATURES, lambda X, y, r: np.percentile(X[r], 95, axis=0)),
    "Standardize every row, by the means and standard deviations of {rows}.": (
        FEATURES, lambda X, y, r: [X[r].mean(axis=0), X[r].std(axis=0)]),
    "In every row, keep the 10 features that best separate the classes in {rows}.": (
        BOTH, lambda X, y, r: y[r] @ X[r]),
    "Add to {rows} two more copies of each positive row there.": (
        BOTH, lambda X, y, r: X[r][y[r] > 0]),
    "Set balanced class weights from the class counts of {rows}.": (
        LABELS, lambda X, y, r: np.mean(y[r] > 0)),
    "Fit SVMs with five values of $C$ to the training rows. Keep the most accurate on {rows}.": (
        BOTH, lambda X, y, r: _scores(X, y, r, 10)),
    "Fit an SVM to the training rows. Choose the threshold with the best F1 on {rows}.": (
        BOTH, _scores),
}  # fmt: skip
FIXED, LEARNED = list(STEPS)[:3], list(STEPS)[3:]
COPIES, WEIGHTS, *TUNED = LEARNED[4:]


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    learned = sorted(shuffled(random, LEARNED)[:3], key=LEARNED.index)
    early = random.rand() < 0.4  # the leak comes before the split
    leak = learned[0] if early else pick(random, learned)
    if {COPIES, WEIGHTS} <= {*learned} or (leak == COPIES and not early):
        return None
    cleaning = [each for each in learned if each in LEARNED[:2]]
    order = shuffled(random, shuffled(random, FIXED)[:2] + cleaning) + learned[len(cleaning) :]
    first = min(map(order.index, learned))
    if early and order[first] != leak:
        return None
    rows = {each: VALID if each in TUNED else TRAIN for each in learned}
    rows[leak] = pick(random, [TEST, ALL]) if leak in TUNED else ALL
    split = first + 1 if early else random.randint(first + 1)
    # A harmless step on the whole table comes before the leak, and one is on its side of the split.
    harmless = [n for n, each in enumerate(order) if each in FIXED]
    if harmless[0] > order.index(leak) or (not early and harmless[-1] < split):
        return None
    order.insert(split, SPLIT)
    return pick(random, TABLES), [(each, rows.get(each, ALL)) for each in [*order, LAST]], leak


def question(about: tuple[str, str, str], steps: list[tuple[str, str]], leak: str) -> Question:
    (aim, a, b), order = about, [step for step, _ in steps]
    names = {step: f"Step {n}" for n, step in enumerate(order, 1) if step != SPLIT}
    split, reads = order.index(SPLIT), STEPS[leak][0]
    lines = [
        step.format(a=a, b=b, rows="the table" if n < split else rows)
        for n, (step, rows) in enumerate(steps)
    ]
    why = {step: f"learns from {rows}, and from no test row." for step, rows in steps}
    why |= dict.fromkeys(FIXED, "treats each row by a fixed rule, and learns nothing from others.")
    why[LAST] = "fits to no test row. Validation rows may be reused, and one test is no leak."
    sound = {f"{name} {why[step]}": name for step, name in names.items() if step != leak}
    cause, mend = f"draws on {dict(steps)[leak]}", "use"
    if order.index(leak) < split:
        mend = "do it after the split, and use"
        cause = "comes before the split, when the table still holds the future test rows"
        cause += ", so their copies can land in the training set" * (leak == COPIES)
    uses = {FEATURES: "features, but no labels", LABELS: "labels, but no features"}
    advice = {
        "Imagine changing only the test rows' labels. Could its result change?": FEATURES,
        "Imagine changing only the test rows' features. Could its result change?": LABELS,
        "Write down how you would compute that step. Which columns do you need?": BOTH,
    }
    return Question(
        f"A team wants to predict {aim}, from a table of 40 features with one row for each case. "
        "In exactly one step, information from the test rows leaks into training.\n\n"
        + "\n".join(f"{n}. {line}" for n, line in enumerate(lines, 1)),
        {
            "step": Choice("Which step is it?", names[leak], sound, options=list(names.values())),
            "reads": Choice(
                "What does that step need from the test rows to work out its result?",
                reads,
                {words: option for words, option in advice.items() if option != reads},
                options=READS,
            ),
        },
        [
            " ".join(sound),
            f"{names[leak]} {cause}. Different test rows could give a different model: a leak.",
            f"It reads {uses.get(reads, 'both features and labels')}. To mend it, {mend} only "
            f"{VALID if leak in TUNED else TRAIN}.",
        ],
    )


def check(about: Any, steps: list[tuple[str, str]], leak: str) -> dict[str, Any]:
    """Run the steps on a small table, then with other test features, then other test labels."""
    X, y, test = 2 + np.sin(np.arange(48.0).reshape(24, 2)), np.resize([1, -1, -1], 24), ROWS[TEST]
    other_X, other_y, changed = X.copy(), y.copy(), {}
    other_X[test], other_y[test] = X[test] + 5, -y[test]
    for n, (step, rows) in enumerate(steps, 1):
        if step in STEPS:
            tables = (X, y), (other_X, y), (X, other_y)
            before, *after = (STEPS[step][1](*each, ROWS[rows]) for each in tables)
            changed[f"Step {n}"] = [not np.array_equal(before, each) for each in after]
    ((name, (features, labels)),) = (each for each in changed.items() if any(each[1]))
    return {"step": name, "reads": READS[features + 2 * labels - 1]}
