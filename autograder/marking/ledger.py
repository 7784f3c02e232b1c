"""The one writer of nbgrader's gradebook. It leaves manual marks, comments and credit alone."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nbgrader.api import Grade, MissingEntry, SubmittedAssignment

from autograder.course.opening import Course, open_assignment
from autograder.intake.download import read_origin, safe_name
from autograder.lms.base import Origin
from autograder.marking.deadlines import read_terms
from autograder.marking.lateness import settle_lateness
from autograder.marking.result import Result, read_result, work_digest
from autograder.marking.scheme import read_scheme
from autograder.marking.standing import Line, Standing, shown
from course_lib._course.notebook.scoring import NO_RESPONSE, Mark

REPLACED = (
    "The work was replaced after you marked {} by hand. In formgrader, press Resolve to keep "
    "your mark, or empty it to take the automatic one."
)


@contextmanager
def open_ledger(course: Path, assignment: str) -> Iterator["Ledger"]:
    with open_assignment(course, assignment) as (opened, name, regenerated):
        yield Ledger(opened, name, regenerated)


class Ledger:
    def __init__(self, course: Course, name: str, regenerated: bool) -> None:
        self.course, self.name, self.regenerated = course.folder, name, regenerated
        self.config, self.url, self.gradebook = course.config, course.url, course.gradebook
        self.assignment = self.gradebook.find_assignment(name)
        self.scheme = read_scheme(self.course, name, self.gradebook)
        self.terms = read_terms(self.course, name)

    def students(self) -> list[str]:
        folders = self.course.glob("submitted/[!.]*")
        return sorted(folder.name for folder in folders if (folder / self.name).is_dir())

    def origins(self) -> dict[str, Origin]:
        return {student: read_origin(self.folder(student)) for student in self.students()}

    def folder(self, student: str) -> Path:
        return self.course / "submitted" / student / self.name

    def find(self, student: str) -> SubmittedAssignment | None:
        with suppress(MissingEntry):
            return self.gradebook.find_submission(self.name, student)
        return None

    def enter(self, student: str, result: Result, earlier: Result) -> None:
        """Replace the automatic marks, all in one transaction. Doing it twice changes nothing."""
        if (submission := self.find(student)) is None:
            entry = self.gradebook.update_or_create_student(student)
            if name := read_origin(self.folder(student)).name:
                entry.last_name = entry.last_name or safe_name(name)
            with self.gradebook.db.no_autoflush:  # else SQLAlchemy warns about nbgrader's order
                submission = self.gradebook.add_submission(self.name, student)
        (notebook,) = submission.notebooks
        for grade in notebook.grades:
            key = self.scheme.questions[grade.name].answer
            was = earlier.answers.get(key), grade.auto_score
            grade.auto_score = result.marks.get(grade.name, Mark(None)).points
            same = not result.problem and was == (result.answers.get(key), grade.auto_score)
            if not _by_hand(grade):
                grade.needs_manual_grade = grade.auto_score is None
            elif earlier.work != result.work and not same:
                grade.needs_manual_grade = True
        for comment in notebook.comments:
            blank = result.marks.get(comment.name, Mark(None)).summary == NO_RESPONSE
            comment.auto_comment = NO_RESPONSE if blank else None
        if result.troubled != earlier.troubled:  # else the flag is the instructor's own
            notebook.flagged = result.troubled
        self.gradebook.db.commit()

    def standing(self, student: str) -> Standing:
        """Brings the late penalty up to date, since it depends on the manual marks too."""
        origin = read_origin(self.folder(student))
        result = read_result(self.course, self.name, student) or Result()
        standing = Standing(student, origin.name, result)
        if (submission := self.find(student)) is None:
            standing.attention = "It has not been graded. Run svm-grader grade."
            return standing
        self._read_marks(standing, submission)
        try:
            settle_lateness(self, standing, submission)
        except ValueError as error:
            standing.attention = f"{standing.attention} {error}".strip()
        standing.attention = self._outdated(standing) or standing.attention
        return standing

    def _outdated(self, standing: Standing) -> str:
        """Marks from plain nbgrader autograde have no result, and are taken as they are."""
        if not (result := standing.result).work:
            tested = [line for line in standing.lines.values() if not line.question.by_hand]
            whole = result.problem or all(line.earned is not None for line in tested)
            return "" if whole else "Its grading was cut short. Run svm-grader grade."
        if result.work != work_digest(self.folder(standing.student)):
            return "The work has changed since it was graded. Run svm-grader grade."
        if result.tests != self.scheme.digest:
            return "The tests have changed since it was graded. Run svm-grader grade."
        return ""

    def _read_marks(self, standing: Standing, submission: SubmittedAssignment) -> None:
        (notebook,), result = submission.notebooks, standing.result
        grades = {grade.name: grade for grade in notebook.grades}
        comments = {comment.name: comment.manual_comment for comment in notebook.comments}
        causes, replaced = [], []
        for key, question in self.scheme.questions.items():
            grade, name = grades[key], key.removesuffix("_test")
            line = standing.lines[key] = Line(question, result.marks.get(key, Mark(None)))
            line.by_a_person = grade.manual_score is not None
            line.score = grade.manual_score if line.by_a_person else grade.auto_score
            line.extra_credit = grade.extra_credit or 0.0
            line.comment = comments.get(key) or comments.get(question.answer) or ""
            if line.score is None and not question.points:
                line.score = 0.0
            elif line.score is None:
                causes.append(result.problem or line.mark.doubt)
            elif _by_hand(grade) and grade.needs_manual_grade:
                line.score = None
                replaced.append(name)
            elif line.by_a_person and not 0 <= line.score <= question.points:
                given = f"{shown(line.score)} of {shown(question.points)}"
                line.score = None
                causes.append(f"Your mark for {name} is {given}. Change it in formgrader.")
        if replaced:
            causes += [result.problem, REPLACED.format(", ".join(replaced))]
        standing.attention = " ".join(dict.fromkeys(filter(None, causes)))


def _by_hand(grade: Grade) -> bool:
    return grade.manual_score is not None or bool(grade.extra_credit)
