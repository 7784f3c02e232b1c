"""Plugins named in a course's settings, so that plain nbgrader agrees with svm-grader."""

import glob
from collections.abc import Iterator
from pathlib import Path

from nbgrader.api import Assignment, Gradebook
from nbgrader.exchange.default import ExchangeReleaseFeedback
from nbgrader.plugins import ExportPlugin, LateSubmissionPlugin
from traitlets import Bool

from autograder.course.people import read_class
from autograder.marking.deadlines import Calendar
from autograder.marking.ledger import open_ledger
from autograder.marking.owners import Owners
from autograder.pages import FOR_THE_EXCHANGE
from autograder.sheets.sheet import write_table

COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
)
Scores = tuple[float, float, float] | tuple[None, None, None]


class DailyPenalty(LateSubmissionPlugin):
    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float | None:
        name, book = self.parent.assignment_id, self.parent.gradebook
        submission = book.find_submission(name, student_id)
        if not (calendar := getattr(self.parent, "calendar", None)):  # under plain nbgrader
            calendar = Calendar(Path(self.config.CourseDirectory.root), book)
            calendar.extend(submission)
        if not (late := calendar.delay(name, student_id, submission.total_seconds_late).seconds):
            return None
        own = super().late_submission_penalty(student_id, score, late)
        return own or calendar.terms(name).penalty(score, late)


class QuotedCsv(ExportPlugin):
    """nbgrader's own columns, with the marks that svm-grader export gives and withholds."""

    unmarked_as_zero = Bool(False, help="Count unmarked written answers as 0.").tag(config=True)

    def export(self, gradebook: Gradebook) -> None:
        rows: list[list[object]] = [list(COLUMNS)]
        for assignment in gradebook.assignments:
            if assignment.name not in map(str, self.assignment or [assignment.name]):
                continue
            try:
                scores = dict(self._scores(assignment))
                students = list(self._students(gradebook, assignment.name, scores))
            except ValueError as error:
                raise SystemExit(str(error)) from error
            gradebook.db.expire_all()
            times = {each.student_id: each.timestamp for each in assignment.submissions}
            for who, work in students:
                if self.student and not {who[0], work} & set(map(str, self.student)):
                    continue
                what = assignment.name, assignment.duedate, times.get(work)
                own = [None] * 3 if work is None else scores.get(work, [0.0] * 3)
                rows.append([*what, *who, *own, assignment.max_score])
        write_table(Path(self.to or "grades.csv"), rows, encoding="utf-8")

    def _students(
        self, gradebook: Gradebook, name: str, scores: dict[str, Scores]
    ) -> Iterator[tuple[tuple[str, ...], str | None]]:
        """Each one's columns, and the ID of their work: "" if there is none, None if in doubt."""
        course = Path(self.config.CourseDirectory.root)
        owners = Owners(course, name, read_class(course))
        for person in owners.people.people:
            work = next(iter(owners.work[person]), "")
            sure = work in scores if work else not owners.unknown
            yield (person.id, person.name, "", person.email), work if sure else None
        for each in gradebook.students:
            if not owners.people:
                yield (each.id, each.last_name, each.first_name, each.email), each.id
            elif each.id in scores and each.id not in owners.of:
                self.log.warning("%s, in %s, matches nobody in the class list.", each.id, name)
                yield (f"{name}/{each.id}", each.last_name, each.first_name, each.email), each.id

    def _scores(self, assignment: Assignment) -> Iterator[tuple[str, Scores]]:
        """Before the penalty, the penalty, and after it."""
        course, name = Path(self.config.CourseDirectory.root), assignment.name
        ours = [notebook.name for notebook in assignment.notebooks] == [name]
        if not (ours and assignment.submissions and (course / "source" / name).is_dir()):
            for each in assignment.submissions:
                raw, penalty = each.score, each.late_submission_penalty
                yield each.student_id, (raw, penalty, max(0.0, raw - penalty))
            return
        with open_ledger(course, name) as ledger:
            for student in {*ledger.students(), *(s.student_id for s in assignment.submissions)}:
                standing = ledger.standing(student)
                if (cause := standing.withheld(self.unmarked_as_zero)) or standing.total is None:
                    self.log.warning("%s has no score for %s. %s", student, name, cause)
                    yield student, (None, None, None)
                else:
                    yield student, (standing.earned, standing.penalty, standing.total)


class ReleaseFeedback(ExchangeReleaseFeedback):
    """Only work that came through the exchange has the secret by which its feedback is fetched."""

    src_path: str

    def copy_files(self) -> None:
        for folder in map(Path, sorted(glob.glob(self.src_path))):  # noqa: PTH207
            if all((folder / name).is_file() for name in FOR_THE_EXCHANGE):
                self.src_path = glob.escape(str(folder))
                super().copy_files()
            else:
                self.log.warning(
                    "%s did not hand in through the exchange. Return the page in %s yourself.",
                    folder.parent.name,
                    folder,
                )
