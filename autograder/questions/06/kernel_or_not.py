from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Integer

from autograder.question import Part, Question, Selection, pick, shuffled, tex, total

TITLE = "Kernel or not?"
SECTION = "06.7"
MINUTES = 8
HINT = r"""To accept a function, give its features, or build it from known kernels by the rules. To
reject one, try the points 0 and 1: is it symmetric, and can a squared length or distance be
negative? For a counterexample in the second part, try $k(a, b) = ab$."""

Candidate = tuple[str, Callable[..., Any], str]
"""Its TeX, where #m is a number; its value from (k, m, a, b); and why it is a kernel, if it is."""
FORMULAS: list[Candidate] = [
    ("(ab + #m)^3", lambda k, m, a, b: (a * b + m) ** 3, "it is polynomial, with $c = #m$"),
    ("ab + #m a^2b^2", lambda k, m, a, b: a * b + m * (a * b) ** 2, r"$\phi(x)=(x, \sqrt#m x^2)$"),
    ("(a - #m)(b - #m)", lambda k, m, a, b: (a - m) * (b - m), r"$\phi(x) = x - #m$"),
    ("#m^{-(a - b)^2}", lambda k, m, a, b: m ** -((a - b) ** 2), r"an RBF with $\gamma=\ln#m$"),
    ("#m^{a + b}", lambda k, m, a, b: m ** (a + b), r"$\phi(x) = #m^x$"),
    (r"#m\lvert ab\rvert", lambda k, m, a, b: m * abs(a * b), r"$\phi(x) = \sqrt#m\lvert x\rvert$"),
    ("(ab - #m)^2", lambda k, m, a, b: (a * b - m) ** 2, ""),
    ("a^2b^2 - #m", lambda k, m, a, b: (a * b) ** 2 - m, ""),
    ("(a + #m)(b - #m)", lambda k, m, a, b: (a + m) * (b - m), ""),
    ("#m^{(a - b)^2}", lambda k, m, a, b: m ** ((a - b) ** 2), ""),
    ("#m^{-ab}", lambda k, m, a, b: m ** -(a * b), ""),
    (r"#m\lvert a - b\rvert", lambda k, m, a, b: m * abs(a - b), ""),
]
BUILT: list[Candidate] = [
    ("#m k(a, b) + ab", lambda k, m, a, b: m * k(a, b) + a * b, "scale $k$, and add a kernel"),
    ("k(a, b)^#m", lambda k, m, a, b: k(a, b) ** m, "multiply #m copies of $k$"),
    ("#m^{k(a, b)}", lambda k, m, a, b: m ** k(a, b), r"it is $\exp$ of the kernel $k\ln#m$"),
    ("k(a - #m, b - #m)", lambda k, m, a, b: k(a - m, b - m), "preprocess by $T(x) = x - #m$"),
    (r"a^#m\,k(a, b)\,b^#m", lambda k, m, a, b: (a * b) ** m * k(a, b), "weight $k$ by $x^#m$"),
    ("k(a, b) + #m", lambda k, m, a, b: k(a, b) + m, "add the constant kernel #m to $k$"),
    ("k(a, b) - #m ab", lambda k, m, a, b: k(a, b) - m * a * b, ""),
    ("#m - k(a, b)", lambda k, m, a, b: m - k(a, b), ""),
    ("k(a, b + #m)", lambda k, m, a, b: k(a, b + m), ""),
    ("k(a, -#m b)", lambda k, m, a, b: k(a, -m * b), ""),
    ("1/(#m + k(a, b)^2)", lambda k, m, a, b: 1 / (m + k(a, b) ** 2), ""),
    ("k(a, b) + #m a", lambda k, m, a, b: k(a, b) + m * a, ""),
]
PROMPTS = {
    "formulas": "Which of these functions of $a$ and $b$ are kernels?",
    "built": "Which of these are kernels whenever $k$ is a kernel?",
}


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Four candidates for each part, and four kernels among the eight."""
    first, drawn = random.randint(1, 4), []
    for family, count in (FORMULAS, first), (BUILT, 4 - first):
        chosen = shuffled(random, family[:6])[:count] + shuffled(random, family[6:])[count - 4 :]
        drawn.append([numbered(each, pick(random, "235")) for each in shuffled(random, chosen)])
    return None if any(map(has_shortcut, drawn)) else tuple(drawn)


def has_shortcut(candidates: list[Any]) -> bool:
    """Whether the kernels are just those symmetric, never negative, or without a minus sign."""
    a, b = np.meshgrid(*[np.arange(-6.0, 7, 2)] * 2)
    looks = []
    for text, value, m, _ in candidates:
        K = value(lambda a, b: 0.5 ** abs(a - b), m, a, b)
        symmetric, positive = np.allclose(K, K.T), K.min() >= 0
        looks.append([symmetric, positive, symmetric and positive, "-" not in text])
    return [bool(why) for *_, why in candidates] in np.transpose(looks).tolist()


def numbered(candidate: Candidate, m: str) -> tuple[Any, ...]:
    text, value, why = candidate
    return f"${text}$".replace("#m", m), value, int(m), why.replace("#m", m)


def refutation(value: Callable[..., Any], m: int) -> str:
    """From the points 0 and 1, under the linear kernel."""
    points = product(map(Integer, (0, 1)), repeat=2)
    k00, k01, k10, k11 = (value(lambda a, b: a * b, m, a, b) for a, b in points)
    if k01 != k10:
        return f"it is not symmetric, being ${tex(k01)}$ at $(0, 1)$ but ${tex(k10)}$ at $(1, 0)$"
    if min(k00, k11) < 0:
        at, length = (0, k00) if k00 < 0 else (1, k11)
        return f"at $a = b = {at}$ it gives the negative squared length ${tex(length)}$"
    assert k00 - 2 * k01 + k11 < 0
    return rf"the points 0 and 1 have $\delta^2 = {total([k00, -2 * k01, k11])} < 0$"


def question(*drawn: list[Any]) -> Question:
    parts: dict[str, Part] = {}
    steps = []
    for (name, prompt), candidates in zip(PROMPTS.items(), drawn, strict=True):
        options = [text for text, *_ in candidates]
        right, mistakes = [text for text, *_, why in candidates if why], {}
        example = "with $k(a, b) = ab$, " * (name == "built")
        for text, value, m, why in candidates:
            if why:
                steps.append(f"{text} is a kernel: {'a feature map is ' * (why[0] == '$')}{why}.")
                advice = f"Look again at {text}. Can you give its features, or build it by a rule?"
            else:
                steps.append(f"{text} fails: {example}{refutation(value, m)}.")
                advice = f"Look again at {text}: {example}write its Gram matrix for 0 and 1."
            if wrong := [each for each in options if (each in right) != (each == text)]:
                mistakes[advice] = wrong
        parts[name] = Selection(prompt, right, mistakes, options=options)
    return Question("Here the points $a$ and $b$ are real numbers, of either sign.", parts, steps)


def check(*drawn: list[Any]) -> dict[str, Any]:
    """By the eigenvalues of Gram matrices, under three kernels k."""
    a, b = np.meshgrid(*[np.linspace(-1, 1.5, 6)] * 2)
    known = np.multiply, lambda a, b: np.exp(-((a - b) ** 2)), lambda a, b: (1 + a * b / 4) ** 2

    def is_psd(K: Any) -> bool:
        return np.allclose(K, K.T) and np.linalg.eigvalsh(K)[0] > -1e-10 * abs(K).max()

    return {
        name: [text for text, f, m, _ in each if all(is_psd(f(k, m, a, b)) for k in known)]
        for name, each in zip(PROMPTS, drawn, strict=True)
    }
