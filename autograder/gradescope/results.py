"""Marks as Gradescope's results.json has them.

A student reads the top-level output at once, and may submit again and again. So it holds no
words that their code chose after seeing a hidden input. Those are in the tests.
"""

from typing import Any

from course_lib._course.notebook.questions import Question
from course_lib._course.notebook.scoring import Mark
from course_lib._course.notebook.trial import Trial

WHEN = {
    "after_published": "when your instructor publishes the grades",
    "after_due_date": "after the due date",
    "visible": "below",
}
"""Gradescope's choices for the visibility of a test."""


def graded(
    questions: dict[str, Question], trial: Trial, repairs: list[str], visibility: str
) -> dict[str, Any]:
    tasks = {key: trial.marks[key] for key, each in questions.items() if not each.by_hand}
    notes = [f"Your notebook was run. The marks for its code appear {WHEN[visibility]}."]
    if doubtful := [key.removesuffix("_test") for key, mark in tasks.items() if mark.doubt]:
        notes.append(
            "NEEDS ATTENTION: part of your code could not be marked, and the score leaves it out. "
            "It may need a file that you did not hand in, the network, or a package that the "
            "course does not install. Mend that and submit again, or tell your instructor."
        )
    for key, question in questions.items():
        if question.by_hand:
            remark = trial.marks[key].doubt or trial.marks[key].summary
            notes.append(f"{question.title} is marked by hand. {remark}".strip())
    for heading, lines in [
        ("Errors while your notebook ran:", trial.errors),
        ("How your files were read:", repairs),
    ]:
        notes += ["\n".join([heading, *lines])] if lines else []
    score = sum(mark.points or 0 for mark in tasks.values())
    tests = [_test(key, questions[key], mark, visibility) for key, mark in tasks.items()]
    return _results(score, notes, tests, doubtful)


def not_graded(cause: str) -> dict[str, Any]:
    """The format has no way to withhold the total, so the words must."""
    notes = [
        f"NEEDS ATTENTION: this submission was not graded. {cause}",
        "Gradescope needs a score, so it shows 0, but that is not your mark. "
        "Submit your notebook again, or tell your instructor.",
    ]
    return _results(0, notes, [], ["everything"])


def _test(key: str, question: Question, mark: Mark, visibility: str) -> dict[str, Any]:
    test = {"name": question.title, "visibility": visibility, "status": "failed"}
    if mark.points is None:
        words = f"This task has no mark yet, out of {question.points:g}. {mark.doubt}"
        return test | {"name": f"{question.title} (needs attention)", "output": _text([words])}
    words = f"{key.removesuffix('_test')}: {mark.summary or 'it passes.'}"
    return test | {
        "status": "failed" if mark.summary else "passed",
        "score": mark.points,
        "max_score": question.points,
        "output": _text([words, mark.evidence]),
    }


def _results(
    score: float, notes: list[str], tests: list[dict[str, Any]], doubtful: list[str]
) -> dict[str, Any]:
    return {
        "score": round(score, 6),
        "output": _text(notes),
        # By default the output is read as HTML, and it may quote a student.
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "stdout_visibility": "hidden",
        "extra_data": {"needs_attention": doubtful},
        "tests": tests,
    }


def _text(paragraphs: list[str]) -> str:
    return "\n\n".join(filter(None, paragraphs)).replace("\0", "?")  # databases refuse a NUL
