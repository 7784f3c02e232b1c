"""What formgrader's lists show and its buttons do."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader.apps.api import NbGraderAPI

from autograder.course.opening import open_assignment
from autograder.execution.workers import workers
from autograder.marking.deadlines import handed_in, read_terms
from autograder.marking.ledger import Ledger, open_ledger
from autograder.marking.result import read_result, result_file, work_digest
from autograder.marking.run import Options, grade_class
from autograder.marking.standing import shown
from autograder.marking.tally import Tally, listed
from autograder.pages import SECRET, write_pages

Reply = dict[str, Any]


class CourseAPI(NbGraderAPI):
    @property
    def course(self) -> Path:
        return Path(self.coursedir.root)

    def get_submitted_timestamp(self, assignment_id: str, student_id: str) -> datetime | None:
        with suppress(ValueError):
            zone = read_terms(self.course, assignment_id).zone
            return handed_in(self._folder(assignment_id, student_id), zone)
        return None

    def get_autograded_students(self, assignment_id: str) -> set[str]:
        """nbgrader compares times, which a download may lack. Our results say what was graded."""
        graded = super().get_autograded_students(assignment_id)
        for student in self.get_submitted_students(assignment_id):
            if result := read_result(result_file(self.course, assignment_id, student)):
                current = result.work == work_digest(self._folder(assignment_id, student))
                (graded.add if current else graded.discard)(student)
        return graded

    def autograde(self, assignment_id: str, student_id: str, *_: Any, **__: Any) -> Reply:
        """In the sandbox, and with the time limit that the class was given."""

        def grade() -> list[str]:
            with (
                open_ledger(self.course, assignment_id) as ledger,
                workers(True, [str(ledger.course)], 1) as (run, width),
            ):
                results = map(ledger.result, ledger.students())
                used = next((result.options for result in results if result), {})
                options = Options(
                    True, bool(used.get("figures")), used.get("seconds", Options.seconds)
                )
                graded = list(grade_class(ledger, [student_id], run, width, options, True))
                _write_pages(ledger)
            return [f"{each.label}: {each.attention or shown(each.total)}" for each in graded]

        return _reply(grade)

    def generate_feedback(
        self, assignment_id: str, student_id: str | None = None, force: bool = True
    ) -> Reply:
        if not (self.course / "results" / assignment_id).is_dir():  # plain nbgrader graded it
            return super().generate_feedback(assignment_id, student_id, force)

        def write() -> list[str]:
            with open_ledger(self.course, assignment_id) as ledger:
                tally = _write_pages(ledger)
            return [*tally.remarks(), *listed("Needs attention", tally.attention)]

        return _reply(write)

    def release_feedback(self, assignment_id: str, student_id: str | None = None) -> Reply:
        students = [student_id] if student_id else self.get_submitted_students(assignment_id)
        if any((self._folder(assignment_id, each) / SECRET).exists() for each in students):
            return super().release_feedback(assignment_id, student_id)
        error = "It did not come through nbgrader's exchange. Hand out the pages in feedback/."
        return {"success": False, "log": "", "error": error}

    def generate_assignment(self, assignment_id: str, *_: Any, **__: Any) -> Reply:
        def build() -> list[str]:
            with open_assignment(self.course, assignment_id):
                return [f"{assignment_id} is up to date."]

        return _reply(build)

    def _folder(self, assignment: str, student: str) -> Path:
        return self.course / "submitted" / student / assignment


def _write_pages(ledger: Ledger) -> Tally:
    return write_pages(ledger, map(ledger.standing, ledger.students()))


def _reply(action: Callable[[], list[str]]) -> Reply:
    try:
        return {"success": True, "log": "\n".join(action())}
    except (ValueError, OSError) as error:
        return {"success": False, "log": "", "error": str(error)}
