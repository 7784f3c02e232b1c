"""`practice` and `answer_box`: the widget that shows questions."""

import re
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
from anywidget import AnyWidget
from numpy.typing import ArrayLike
from traitlets import Dict, List, Unicode

from course_lib._course.homework.progress_file import learners_folder
from course_lib._course.practice import results
from course_lib._course.practice.recorded import practiced_lectures, recorded_kinds

FOLDER = Path(__file__).parent
SCRIPTS = "../keys", "reading", "judge", "choosing", "card", "mock", "practice", "widget"


class Questions(AnyWidget):
    # Joined, because a widget's module cannot import another.
    _esm = re.sub(
        r"(?m)^import .*\n", "", "".join((FOLDER / f"{s}.js").read_text("utf-8") for s in SCRIPTS)
    )
    _css = (FOLDER / "practice.css").read_text("utf-8")
    asked: Any = Dict().tag(sync=True)
    attempts: Any = List().tag(sync=True)
    trouble: Any = Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self._typeset)

    def _typeset(self, _: object, message: dict[str, Any], __: object) -> None:
        """A page that has no MathJax sends its formulas, each between its delimiters."""
        if formulas := message.get("tex"):
            from course_lib._course.mathml import mathml  # JupyterLab never asks

            self.send({"mathml": {tex: mathml(tex[2:-2], tex[1] == "[") for tex in formulas}})

    def __repr__(self) -> str:  # shown where the widget cannot be
        what = "the questions" if "kinds" in self.asked else "a box that checks your answer"
        return f"Run this cell to get {what}."


def practice(*lectures: str | int) -> Questions:
    """Exam questions on a lecture, such as "03". With several, or none, a review and a mock exam.

    Results are kept in practice.json, beside the lectures.
    """
    known, wanted = practiced_lectures(), [str(each).strip().zfill(2) for each in lectures]
    if unknown := [each for each in wanted if each not in known]:
        raise ValueError(
            f"There is no practice for lecture {unknown[0]}. Give one or more of "
            f'{", ".join(known)}, as in practice("03") or practice("02", "03").'
        )
    kinds = recorded_kinds(*(each for each in known if each in wanted))
    widget, folder = Questions(), learners_folder(Path.cwd())

    def update(message: dict[str, Any] | None = None) -> None:
        try:
            if message:
                kind = results.Attempt if message["list"] == "attempts" else results.Mock
                results.note(folder, kind(**message["entry"]))
            widget.attempts, widget.trouble = asdict(results.read(folder))["attempts"], ""
        except (OSError, ValueError) as error:
            widget.trouble = f"Your results are not being saved: {error}"

    update()
    widget.on_msg(lambda _, message, __: update(message) if "entry" in message else None)
    tried = {attempt["kind"] for attempt in widget.attempts}
    done = [kind["lecture"] for kind in kinds if kind["name"] in tried]
    widget.asked = {"kinds": kinds, "lectures": wanted or done or known[:1]}
    return widget


def answer_box(answers: dict[str, ArrayLike]) -> Questions:
    """Boxes that check a problem's answers: from each label, with $TeX$, to a number or a tuple."""
    parts = []
    for label, answer in answers.items():
        numbers = np.asarray(answer, dtype=float).ravel()
        if not (numbers.size and np.isfinite(numbers).all()):
            raise ValueError(f"The answer to {label!r} must be a number, or a tuple of numbers.")
        prompt = re.sub(r"\$(.+?)\$", r"\\(\1\\)", escape(label))
        plain: dict[str, list[Any]] = {"options": [], "mistakes": [], "follows": []}
        parts.append({"prompt": prompt, "answer": numbers.tolist()} | plain)
    return Questions(asked={"parts": parts})
