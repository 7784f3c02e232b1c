"""An assignment's marks and dates in nbgrader's gradebook. What a person gave is left alone."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from nbformat.v4 import new_notebook
from nbgrader.api import MissingEntry, SubmittedAssignment
from nbgrader.preprocessors import AssignLatePenalties

from autograder.course.building import update
from autograder.course.folder import Course, full_name
from autograder.course.opening import open_course
from autograder.course.people import Person, id_key
from autograder.course.policy import read_terms
from autograder.intake.download import read_origin, safe_name
from autograder.lms.base import Origin
from autograder.marking.deadlines import Calendar, Delay, handed_in, write_terms
from autograder.marking.owners import Owners, work_in
from autograder.marking.result import Result, read_result, result_file, work_digest
from autograder.marking.scheme import read_scheme
from autograder.marking.standing import Standing, label, touched
from autograder.sheets.times import written
from course_lib._course.notebook.scoring import NO_RESPONSE


@contextmanager
def open_ledger(folder: Path, assignment: str) -> Iterator["Ledger"]:
    """Of an assignment, named as briefly as a1. It is built first, unless it is current."""
    with open_course(folder) as course:
        update(course, name := full_name(assignment, folder / "source"))
        yield Ledger(course, name)


class Ledger:
    def __init__(self, course: Course, name: str, calendar: Calendar | None = None) -> None:
        self.course, self.name = course.folder, name
        self._config, self._book = course.config, course.gradebook
        self._assignment = self._book.find_assignment(name)
        self.scheme = read_scheme(self.course, name, self._book)
        self.terms = read_terms(self.course, name)
        self._calendar = calendar

    def students(self) -> list[str]:
        """The IDs of the work in submitted/. `owners` tells whose each is."""
        return work_in(self.course, self.name)

    @property
    def calendar(self) -> Calendar:
        """It is read on first use, which comes after a download is taken in."""
        self._calendar = self._calendar or Calendar(self.course, self._book)
        return self._calendar

    def reread(self) -> None:
        """After a change to the terms, or to what is known of whose the work is."""
        self._calendar = None

    @property
    def owners(self) -> Owners:
        return self.calendar.owners(self.name)

    def unknown(self) -> dict[str, str]:
        """Work that matches nobody in the class list, and how to settle that."""
        names = {each: read_origin(self.folder(each)).name for each in self.owners.unknown}
        return {label(each, names[each]): why for each, why in self.owners.unknown.items()}

    def origins(self) -> dict[str, Origin]:
        return {student: read_origin(self.folder(student)) for student in self.students()}

    def folder(self, student: str, step: str = "submitted") -> Path:
        return self.course / step / student / self.name

    def result(self, student: str) -> Result | None:
        return read_result(result_file(self.course, self.name, student))

    @property
    def due(self) -> datetime | None:
        return self._assignment.duedate

    def set_due(self, due: datetime | None) -> None:
        """Also saves any change to the terms."""
        write_terms(self.course, self.name, self.terms)
        self._assignment.duedate = due
        self.reread()
        for submission in self._assignment.submissions:
            if due is None:  # nbgrader would add it to nothing, and fail
                submission.extension = None
            self.calendar.extend(submission)
        self._book.db.commit()

    def extend(self, who: Person | str, until: datetime | None, waive: bool = False) -> None:
        """For someone in the class list, or else by the ID of their work. It replaces any other."""
        terms, date = self.terms, until.isoformat() if until else ""
        if isinstance(who, str):
            work, key, dates = [who], who, terms.extensions
        else:
            work, key, dates = [*self.owners.work[who]], who.id, terms.personal
            terms.waived = [each for each in terms.waived if id_key(each) != id_key(key)]
            terms.waived += [key] * waive
            for each in [each for each in dates if id_key(each) == id_key(key)]:
                del dates[each]
        for student in work:
            terms.extensions.pop(student, None)
            if submission := self.submission(student):
                submission.extension = None
        dates |= {key: date} if date else {}
        self.set_due(self.due)

    def enter(self, student: str, result: Result, earlier: Result) -> None:
        """Replace the automatic marks, all in one transaction. Doing it twice changes nothing."""
        if (submission := self.submission(student)) is None:
            entry = self._book.update_or_create_student(student)
            if name := read_origin(self.folder(student)).name:
                entry.last_name = entry.last_name or safe_name(name)
            with self._book.db.no_autoflush:  # else SQLAlchemy warns about nbgrader's order
                submission = self._book.add_submission(self.name, student)
        (notebook,) = submission.notebooks
        for grade in notebook.grades:
            key = self.scheme.questions[grade.name].answer
            was = earlier.answers.get(key), grade.auto_score
            grade.auto_score = result.mark(grade.name).points
            same = not result.problem and was == (result.answers.get(key), grade.auto_score)
            if not touched(grade):
                grade.needs_manual_grade = grade.auto_score is None
            elif earlier.work != result.work and not same:
                grade.needs_manual_grade = True
        for comment in notebook.comments:  # a written answer gets an automatic mark only if blank
            comment.auto_comment = NO_RESPONSE if result.mark(comment.name).points == 0 else None
        if result.troubled != earlier.troubled:  # else the flag is the instructor's own
            notebook.flagged = result.troubled
        self._book.db.commit()

    def forget(self, student: str, assignment: str) -> None:
        """Remove their marks in any of the course's assignments, and with the last, the student."""
        with suppress(MissingEntry):
            self._book.remove_submission(assignment, student)
        with suppress(MissingEntry):
            if not self._book.find_student(student).submissions:
                self._book.remove_student(student)

    def standing(self, student: str) -> Standing:
        """Brings the late penalty up to date, since it depends on the manual marks too."""
        origin = read_origin(self.folder(student))
        standing = Standing(student, origin.name, self.result(student) or Result())
        if (submission := self.submission(student)) is None:
            standing.attention = "It has not been graded. Run svm-grader grade."
            return standing
        causes = standing.read_marks(self.scheme.questions, submission.notebooks[0])
        causes.append(self.owners.rivalry(student))
        try:
            delay = self._settle_lateness(standing, submission)
            timed, costly = bool(submission.timestamp), bool(standing.penalty or delay.slip_days)
            causes += [delay.doubt, *self.calendar.doubts(self.name, student, timed, costly)]
        except ValueError as error:  # a time that cannot be read
            causes.append(str(error))
        causes = [cause for cause in dict.fromkeys(causes) if cause]
        standing.attention = self._outdated(standing) or " ".join(causes)
        return standing

    def submission(self, student: str) -> SubmittedAssignment | None:
        with suppress(MissingEntry):
            return self._book.find_submission(self.name, student)
        return None

    def _settle_lateness(self, standing: Standing, submission: SubmittedAssignment) -> Delay:
        zone = self.terms.zone
        try:
            submission.timestamp = handed_in(self.folder(standing.student), zone)
        except ValueError:
            if self.due:
                raise
        self.calendar.extend(submission)
        submission.notebooks[0].late_submission_penalty = None
        standing.seconds_late = submission.total_seconds_late
        standing.due = written(submission.duedate, zone) if self.due else ""
        standing.handed_in = written(submission.timestamp, zone) if submission.timestamp else ""
        self._book.db.commit()
        delay = self.calendar.delay(self.name, standing.student, standing.seconds_late)
        standing.late_note = delay.note
        if delay.seconds:  # by nbgrader's own step, so that any plugin of the course counts
            who = {"notebook": self.name, "assignment": self.name, "student": standing.student}
            step = AssignLatePenalties(config=self._config, log=logging.Logger("", logging.ERROR))
            step.calendar = self.calendar  # or DailyPenalty would read the term for each student
            url = self._config.CourseDirectory.db_url
            step.preprocess(new_notebook(), {"nbgrader": who | {"db_url": url}})
            self._book.db.expire_all()
            standing.penalty = submission.late_submission_penalty
        return delay

    def _outdated(self, standing: Standing) -> str:
        """Marks from plain nbgrader autograde have no result, and are taken as they are."""
        student, changed = standing.student, "The work has changed since it was graded."
        if not (result := standing.result).work:
            if result_file(self.course, self.name, student).exists() and not result.problem:
                return "Its file in results/ is damaged. Run svm-grader grade."
            shelf = self.folder(student, "replaced")
            graded = self.folder(student, "autograded") / f"{self.name}.ipynb"
            if (
                shelf.exists()
                and graded.exists()
                and shelf.stat().st_mtime > graded.stat().st_mtime
            ):
                return f"{changed} Run svm-grader grade."
            tested = [line for line in standing.lines.values() if not line.question.by_hand]
            whole = result.problem or all(line.earned is not None for line in tested)
            return "" if whole else "Its grading was cut short. Run svm-grader grade."
        if result.work != work_digest(self.folder(student)):
            return f"{changed} Run svm-grader grade."
        if result.tests != self.scheme.digest:
            return (
                "The tests have changed since it was graded. Run svm-grader grade. "
                "If that would lower a mark, it waits for --keep-higher or --lower."
            )
        return ""
