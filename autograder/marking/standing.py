"""Where one student stands: the automatic marks, together with whatever a person has added."""

from dataclasses import dataclass, field

from autograder.marking.result import Result
from course_lib._course.notebook.questions import Question
from course_lib._course.notebook.scoring import Mark


@dataclass
class Line:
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
    handed_in: str = ""
    due: str = ""
    seconds_late: float = 0.0
    penalty: float = 0.0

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
        return f"{self.student} ({self.name})" if self.name else self.student


def shown(number: float | None) -> str:
    return "–" if number is None else f"{round(number, 2):g}"
