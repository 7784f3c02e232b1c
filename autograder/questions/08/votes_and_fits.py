from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.random import RandomState

from autograder.question import Part, Question, pick, table, tex
from course_lib.solvers import one_vs_one

TITLE = "Several classes"
SECTION = "08.5"
MINUTES = 5
HINT = """Each SVM knows only its own two classes, and the sign of its score picks one of them. To
count the work, find how many SVMs make one model, and then how many models are fitted."""

PAIRS = list(combinations("ABCD", 2))


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    sizes = [0.2, 0.4, 0.5, 0.7, 0.8, 1.2, 1.5, 1.6, 2.1, 2.5]
    scores = [pick(random, sizes) * pick(random, [-1, 1]) for _ in PAIRS]
    M, Cs, gammas, folds = (
        pick(random, each) for each in ([5, 6, 7], [2, 3, 4], [2, 3], [3, 4, 5])
    )
    models = Cs * gammas * folds
    small = models < 40 and M * (M - 1) * (models + 1) <= 1000 and Cs * gammas != Cs + gammas
    return (
        (scores, M, Cs, gammas, folds) if small and 2 <= sum(f > 0 for f in scores) <= 4 else None
    )


def question(scores: list[float], M: int, Cs: int, gammas: int, folds: int) -> Question:
    winners = [plus if f > 0 else minus for (plus, minus), f in zip(PAIRS, scores, strict=True)]
    sure = [each for each, f in zip(winners, scores, strict=True) if abs(f) > 1]
    votes = [winners.count(each) for each in "ABCD"]
    machines, rounds = M * (M - 1) // 2, Cs * gammas * folds

    def cut_at(cut: float) -> list[int]:
        won = [plus if f > cut else minus for (plus, minus), f in zip(PAIRS, scores, strict=True)]
        return [won.count(each) for each in "ABCD"]

    columns: dict[str, Any] = {
        "Class $+1$": [plus for plus, _ in PAIRS],
        "Class $-1$": [minus for _, minus in PAIRS],
        "Score $f$": [f"${f}$" for f in scores],
    }
    return Question(
        "A one-versus-one model has the classes A, B, C and D. Its SVMs give a new example these "
        "scores." + table(columns),
        {
            "votes": Part(
                "How many votes does each class get, in the order (A, B, C, D)?",
                votes,
                {
                    "Those count each class's defeats. A positive score is a vote for the class "
                    "$+1$.": [3 - each for each in votes],
                    "That leaves out the SVMs whose score is inside the margin. Every SVM votes, "
                    "by its sign.": [sure.count(each) for each in "ABCD"],
                    "That counts only the positive scores. A negative score is a vote too, for "
                    "the class $-1$.": [
                        sum(f > 0 for pair, f in zip(PAIRS, scores, strict=True) if pair[0] == each)
                        for each in "ABCD"
                    ],
                },
                unlike=[cut_at(0.5), cut_at(1)],
            ),
            "machines": Part(
                f"Another problem has {M} classes. How many SVMs make its one-versus-one model?",
                machines,
                {
                    "That is one for each class, as in one-versus-rest. Count the pairs.": M,
                    "That counts each pair twice. A against B is also B against A.": 2 * machines,
                    "That also pairs each class with itself.": machines + M,
                },
            ),
            "fits": Part(
                rf"""For those {M} classes, a grid search tries {Cs} values of $C$ and {gammas} of
                $\gamma$, with {folds}-fold cross-validation. It then refits the best model on all
                the training rows. How many two-class SVMs are trained in all?""",
                machines * (rounds + 1),
                {
                    "That leaves out the final refit.": machines * rounds,
                    "That counts whole models. Each is made of several SVMs.": rounds + 1,
                    "That fits each setting once. It is fitted afresh for each fold.": machines
                    * (Cs * gammas + 1),
                    "That adds the lengths of the two lists. A grid tries every "
                    "combination.": machines * ((Cs + gammas) * folds + 1),
                },
                follows=lambda machines: machines * (rounds + 1),
                unlike=[machines * rounds + 1, machines * Cs * gammas * (folds + 1)],
            ),
        },
        [
            f"""A positive score votes for the class $+1$, and a negative one for the class $-1$,
            whatever its size. Down the table, the votes go to {", ".join(winners)}. That makes
            ${tex(votes)}$.""",
            rf"There is one SVM for each pair of classes: ${M} \times {M - 1}/2 = {machines}$.",
            rf"""The search fits ${Cs} \times {gammas} \times {folds} = {rounds}$ models, one for
            each setting and fold, and the refit is one more. That is
            ${rounds + 1} \times {machines} = {machines * (rounds + 1)}$ SVMs.""",
        ],
    )


def check(scores: list[float], M: int, Cs: int, gammas: int, folds: int) -> dict[str, Any]:
    """By the library's own vote, and by listing every fit."""
    models = [*product(range(Cs), range(gammas), range(folds)), "refit"]
    return {
        "votes": one_vs_one.class_scores(np.array(scores), 4).round(),
        "machines": len(one_vs_one.pairs(M)),
        "fits": len(list(product(models, one_vs_one.pairs(M)))),
    }
