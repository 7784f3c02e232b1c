"""Plugins named in a course's settings, so that plain nbgrader agrees with svm-grader."""

import glob
from collections.abc import Iterator
from pathlib import Path

from nbgrader.api import Assignment, Gradebook
from nbgrader.exchange.default import ExchangeReleaseFeedback
from nbgrader.plugins import ExportPlugin, LateSubmissionPlugin
from traitlets import Bool

from autograder.marking.deadlines import read_terms
from autograder.marking.ledger import open_ledger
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
        name = self.parent.assignment_id
        terms = read_terms(Path(self.config.CourseDirectory.root), name)
        terms.extend(submission := self.parent.gradebook.find_submission(name, student_id))
        if not (late := submission.total_seconds_late):
            return None
        return super().late_submission_penalty(student_id, score, late) or terms.penalty(
            score, late
        )


class QuotedCsv(ExportPlugin):
    """nbgrader's own columns, with the marks that svm-grader export gives and withholds."""

    unmarked_as_zero = Bool(False, help="Count unmarked written answers as 0.").tag(config=True)

    def export(self, gradebook: Gradebook) -> None:
        rows: list[list[object]] = [list(COLUMNS)]
        students = [s for s in gradebook.students if s.id in map(str, self.student or [s.id])]
        for assignment in gradebook.assignments:
            if assignment.name not in map(str, self.assignment or [assignment.name]):
                continue
            try:
                scores = dict(self._scores(assignment))
            except ValueError as error:
                raise SystemExit(str(error)) from error
            gradebook.db.expire_all()
            times = {each.student_id: each.timestamp for each in assignment.submissions}
            for student in students:
                what = assignment.name, assignment.duedate, times.get(student.id)
                who = student.id, student.last_name, student.first_name, student.email
                rows.append([*what, *who, *scores.get(student.id, [0.0] * 3), assignment.max_score])
        write_table(Path(self.to or "grades.csv"), rows, encoding="utf-8")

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
