from typing import Any

from numpy.random import RandomState
from sympy import Matrix, Max, Rational

from autograder.question import Part, Question, floats, pick, shuffled, signed, table, tex, total
from course_lib import losses, solvers

TITLE = "Slacks and the objective"
SECTION = "03.2"
MINUTES = 5
HINT = """Find each example's score, and multiply it by the label. The slack is how far that falls
short of 1, so even an example on the correct side can have some."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """One example is clear, one on its edge, one inside the margin, and one misclassified."""
    w, b = [pick(random, [-3, -2, -1, 1, 2, 3]) for _ in "12"], pick(random, [-2, -1, 1, 2])
    y, X = shuffled(random, [1, 1, -1, -1]), []
    twice = shuffled(random, [pick(random, [3, 4, 5, 6]), 2, 1, pick(random, [-1, -2, -3, -4])])
    grid = [(p, q) for p in range(-3, 4) for q in range(-3, 4) if p and q]
    for label, goal in zip(y, twice, strict=True):
        fitting = [x for x in grid if label * (w[0] * x[0] + w[1] * x[1] + 2 * b) == goal]
        if not fitting:
            return None
        X.append(pick(random, fitting))
    return (Matrix(w) / 2, b, Matrix(X), y, pick(random, [2, 3, 4])) if len(set(X)) == 4 else None


def question(w: Matrix, b: int, X: Matrix, y: list[int], C: int) -> Question:
    f = [each + b for each in X * w]
    yf = [label * score for label, score in zip(y, f, strict=True)]
    xi = [max(0, 1 - each) for each in yf]
    penalty, slack = w.dot(w) / 2, sum(xi)
    J = penalty + C * slack
    data = {
        "$i$": range(1, 5),
        r"$\mathbf x_i$": X.tolist(),
        "$y_i$": [f"${signed(s)}$" for s in y],
    }
    return Question(
        rf"""We try the line with $\mathbf w = {tex(w)}$ and $b = {b}$ on these four examples, as a
        candidate for the soft-margin SVM with $C = {C}$.{table(data)}""",
        {
            "products": Part(
                r"Find $y_if(\mathbf x_i)$ for the four examples, in order.",
                yf,
                {
                    "Those are the scores. Multiply each by its label.": f,
                    "That leaves $b$ out of the scores.": [
                        each - label * b for each, label in zip(yf, y, strict=True)
                    ],
                },
            ),
            "slacks": Part(
                r"Find the slacks $(\xi_1, \xi_2, \xi_3, \xi_4)$.",
                xi,
                {
                    "A slack is never negative. A clear example has none.": [1 - m for m in yf],
                    "That is the perceptron's loss. Slack is the shortfall from 1, not from 0.": [
                        max(0, -m) for m in yf
                    ],
                    "An example on the correct side has slack too, if it is inside the margin.": [
                        each if each > 1 else 0 for each in xi
                    ],
                    "That leaves out the labels. Use $yf$, not $f$.": [max(0, 1 - s) for s in f],
                },
                follows=lambda products: [Max(0, 1 - each) for each in products],
            ),
            "objective": Part(
                "Find the objective $J$, in which $C$ is the cost of each unit of slack.",
                J,
                {
                    r"The penalty is only half of $\lVert\mathbf w\rVert^2$.": J + penalty,
                    "That leaves out $C$, which multiplies the total slack.": penalty + slack,
                    "That averages the slacks. $J$ adds them up.": penalty + C * slack / 4,
                    "That penalizes $b$. Only the weights are penalized.": J + Rational(b**2, 2),
                },
                follows=lambda slacks: penalty + C * sum(slacks),
                unlike=[
                    penalty + C * 2,  # counts the violators
                    C * penalty + slack,
                    sum(map(abs, w)) / 2 + C * slack,
                    penalty + C * sum(max(0, 1 - s) for s in f),
                    penalty + C * sum(max(0, 1 - m + s * b) for m, s in zip(yf, y, strict=True)),
                ],
            ),
        },
        [
            rf"""The scores $\mathbf w\cdot\mathbf x_i + b$ are ${tex(f)}$. Multiplied by the
            labels, they become ${tex(yf)}$.""",
            rf"""Each slack is $\max(0, 1 - yf)$, which gives ${tex(xi)}$. Example
            {yf.index(Rational(1, 2)) + 1} is on the correct side, but inside the margin, so it has
            slack too.""",
            rf"""The penalty is $\tfrac12\lVert\mathbf w\rVert^2 = {tex(penalty)}$, from the squares
            ${total(each**2 for each in w)}$. The total slack is ${tex(slack)}$.""",
            rf"So $J = {tex(penalty)} + {C}\cdot{tex(slack)} = {tex(J)}$.",
        ],
    )


def check(w: Matrix, b: int, X: Matrix, y: list[int], C: int) -> dict[str, Any]:
    weights, rows, labels = floats(w), floats(X), floats(y)
    scores = rows @ weights + b
    return {
        "products": losses.perceptron(-scores, labels) - losses.perceptron(scores, labels),
        "slacks": losses.hinge(scores, labels),
        "objective": solvers.linear_objective(weights, b, rows, labels, C),
    }
