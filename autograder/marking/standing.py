"""Where one student stands: the automatic marks, together with whatever a person has added."""

from dataclasses import dataclass, field

from nbgrader.api import Grade, SubmittedNotebook

from autograder.marking.result import Result
from course_lib._course.notebook.questions import Question
from course_lib._course.notebook.scoring import Mark

REPLACED = (
    "The work was replaced after you marked {} by hand. In formgrader, press Resolve to keep "
    "your mark, or empty it to take the automatic one."
)


@dataclass
class Line:
    name: str
    """The task's, or the written question's."""
    question: Question
    mark: Mark
    score: float | None = None
    """The final mark, whoever gave it. None while it waits for a person."""
    extra_credit: float = 0.0
    by_a_person: bool = False
    comment: str = ""

    @property
    def earned(self) -> float | None:
        return None if self.score is None else self.score + self.extra_credit

    @property
    def passed(self) -> bool:
        if self.by_a_person or self.question.points:
            return self.score is not None and self.score >= self.question.points
        return self.mark.points is not None and not self.mark.summary


@dataclass
class Standing:
    student: str
    name: str
    result: Result
    lines: dict[str, Line] = field(default_factory=dict)
    attention: str = ""
    """While there is a cause here, the student has no total."""
    fresh: bool = False
    """The work has just been run."""
    handed_in: str = ""
    due: str = ""
    seconds_late: float = 0.0
    penalty: float = 0.0
    late_note: str = ""
    """For the student, on a grace period, slip days or a waiver."""

    def read_marks(self, questions: dict[str, Question], notebook: SubmittedNotebook) -> list[str]:
        """Fill in the lines from the gradebook. Returns why any of them is in doubt."""
        grades = {grade.name: grade for grade in notebook.grades}
        comments = {comment.name: comment.manual_comment for comment in notebook.comments}
        causes, replaced = [], []
        for key, question in questions.items():
            grade, name = grades[key], key.removesuffix("_test")
            line = self.lines[key] = Line(name, question, self.result.mark(key))
            line.by_a_person = grade.manual_score is not None
            line.score = grade.manual_score if line.by_a_person else grade.auto_score
            line.extra_credit = grade.extra_credit or 0.0
            line.comment = comments.get(key) or comments.get(question.answer) or ""
            if line.score is None and not question.points:
                line.score = 0.0
            elif line.score is None:
                causes.append(self.result.problem or line.mark.doubt)
            elif touched(grade) and grade.needs_manual_grade:
                line.score = None
                replaced.append(name)
            elif line.by_a_person and not 0 <= line.score <= question.points:
                given = f"{shown(line.score)} of {shown(question.points)}"
                line.score = None
                causes.append(f"Your mark for {name} is {given}. Change it in formgrader.")
        if replaced:
            causes += [self.result.problem, REPLACED.format(", ".join(replaced))]
        return causes

    @property
    def earned(self) -> float:
        return round(sum(line.earned or 0.0 for line in self.lines.values()), 6)

    @property
    def total(self) -> float | None:
        return None if self.attention else round(max(self.earned - self.penalty, 0.0), 6)

    @property
    def unmarked(self) -> bool:
        waiting = any(line.earned is None for line in self.lines.values())
        return waiting and not self.attention

    def withheld(self, unmarked_as_zero: bool = False) -> str:
        """Why the total may not go into a grade sheet, if it may not."""
        waiting = self.unmarked and not unmarked_as_zero
        return self.attention or ("The written answer is not marked yet." if waiting else "")

    @property
    def label(self) -> str:
        return label(self.student, self.name)

    @property
    def comments(self) -> str:
        """The markers', each after its question's name."""
        lines = (line for line in self.lines.values() if line.comment.strip())
        return "\n".join(f"{line.name}: {line.comment.strip()}" for line in lines)


def label(student: str, name: str) -> str:
    return f"{student} ({name})" if name else student


def touched(grade: Grade) -> bool:
    """By a person, with a mark or extra credit."""
    return grade.manual_score is not None or bool(grade.extra_credit)


def shown(number: float | None) -> str:
    return "–" if number is None else f"{round(number, 2):g}"
