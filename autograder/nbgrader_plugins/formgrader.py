"""nbgrader's formgrader, with lists and buttons that agree with svm-grader."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup
from nbformat import NotebookNode
from nbgrader.apps.api import NbGraderAPI
from nbgrader.server_extensions.formgrader import base

from autograder.course.building import update
from autograder.course.folder import full_name
from autograder.course.opening import open_course
from autograder.course.rubric import read_rubrics
from autograder.execution.workers import workers
from autograder.marking.deadlines import handed_in, read_terms
from autograder.marking.ledger import open_ledger
from autograder.marking.result import read_result, result_file, work_digest
from autograder.marking.run import Options, grade_class
from autograder.marking.standing import shown
from autograder.marking.tally import listed
from autograder.pages import SECRET, write_pages
from autograder.pages.comments import rendered
from course_lib._course.homework.assignment import grade_id, marking

PAGE = """{% extends "index.html.j2" %}
{% block any_cell scoped %}{{ super() }}{{ rubric(resources, cell) }}{% endblock %}
{% block footer %}<script>SCRIPT</script>{{ super() }}{% endblock %}"""
RUBRIC = Markup("""<details class="rubric well well-sm rendered_html" open>
<summary style="display: list-item; cursor: pointer"><b>Rubric</b> (for markers only)</summary>
{}</details>""")
Reply = dict[str, Any]


def adapt_formgrader() -> None:
    """nbgrader has no setting for either part, so they are replaced where formgrader looks."""
    base.NbGraderAPI, base.BaseHandler.exporter = CourseAPI, property(_exporter)


def _exporter(handler: base.BaseHandler) -> Any:
    exporter, script = handler.settings["nbgrader_exporter"], Path(__file__).with_name("scores.js")
    exporter.raw_template = PAGE.replace("SCRIPT", script.read_text("utf-8"))
    exporter.environment.globals["rubric"] = partial(_rubric, Path(handler.coursedir.root))
    return exporter


def _rubric(course: Path, resources: dict[str, Any], cell: NotebookNode) -> str:
    """Added as the page is served. In autograded/ it would reach nbgrader's own feedback."""
    if marking(cell).get("grade") and marking(cell).get("solution"):
        with suppress(OSError, ValueError, KeyError):  # a master that is gone must not stop marking
            rubrics = read_rubrics(course, resources["assignment_id"], resources["notebook_id"])
            return RUBRIC.format(rendered(rubrics[grade_id(cell)].text))
    return ""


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

    def generate_assignment(self, assignment_id: str, *_: Any, **__: Any) -> Reply:
        return _reply(_build(self.course, assignment_id))

    def autograde(self, assignment_id: str, student_id: str, *_: Any, **__: Any) -> Reply:
        return _reply(_grade(self.course, assignment_id, student_id))

    def generate_feedback(self, assignment_id: str, *arguments: Any, **named: Any) -> Reply:
        if (self.course / "results" / assignment_id).is_dir():  # else plain nbgrader graded it
            return _reply(_give_feedback(self.course, assignment_id))
        return super().generate_feedback(assignment_id, *arguments, **named)

    def release_feedback(self, assignment_id: str, student_id: str | None = None) -> Reply:
        students = [student_id] if student_id else self.get_submitted_students(assignment_id)
        if any((self._folder(assignment_id, each) / SECRET).exists() for each in students):
            return super().release_feedback(assignment_id, student_id)
        error = "It did not come through nbgrader's exchange. Hand out the pages in feedback/."
        return {"success": False, "log": "", "error": error}

    def _folder(self, assignment: str, student: str) -> Path:
        return self.course / "submitted" / student / assignment


def _reply(lines: Iterator[str]) -> Reply:
    try:
        return {"success": True, "log": "\n".join(lines)}
    except (ValueError, OSError) as error:
        return {"success": False, "log": "", "error": str(error)}


def _build(folder: Path, assignment: str) -> Iterator[str]:
    with open_course(folder) as course:
        update(course, full_name(assignment, folder / "source"))
    yield f"{assignment} is up to date."


def _grade(course: Path, assignment: str, student: str) -> Iterator[str]:
    """In the sandbox, and with the time limit that the class was given."""
    with open_ledger(course, assignment) as ledger, workers(True, [str(course)]) as (run, _):
        everyone = ledger.students()
        used = next((result.options for result in map(ledger.result, everyone) if result), {})
        options = Options(True, bool(used.get("figures")), used.get("seconds", Options.seconds))
        for each in grade_class(ledger, {student} & {*everyone}, run, 1, options, force=True):
            yield f"{each.label}: {each.attention or shown(each.total)}"
        write_pages(ledger, map(ledger.standing, everyone))


def _give_feedback(course: Path, assignment: str) -> Iterator[str]:
    with open_ledger(course, assignment) as ledger:
        tally = write_pages(ledger, map(ledger.standing, ledger.students()))
    yield from [*tally.remarks(), *listed("Needs attention", tally.attention)]
