"""What a learner is told about a notebook before handing it in."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from textwrap import indent

from course_lib._course.checking import calls, visible_folder
from course_lib._course.contents import DATA_FILES
from course_lib._course.files import in_folder
from course_lib._course.homework import progress_file
from course_lib._course.homework.assignment import grade_id, recognize, released
from course_lib._course.notebook import trial
from course_lib._course.notebook.names import names_in
from course_lib._course.notebook.packages import foreign
from course_lib._course.notebook.questions import read_questions
from course_lib._course.notebook.reading import Unreadable, companions, read_cells
from course_lib._course.notebook.rebuild import rebuild
from course_lib._course.notebook.scoring import Mark

MAX_FILES = 2000
"""The notebook may lie in a folder that holds everything else too."""
DAMAGED = (
    "The marks above are for the mended notebook, but not every grader mends one. Move any lines "
    "that you added to a read-only cell into a cell of your own. For other damage, rename this "
    "file, start the course again to get a fresh one, and paste your answers into it."
)
FOREIGN = (
    "They are not part of the course, so the grader may lack them. Do without them, or if one is "
    "a file of your own, put it beside the notebook."
)


class OwnCheck:
    def __init__(self, file: Path) -> None:
        try:
            notebook = read_cells(file.read_bytes())
        except Unreadable as error:
            raise ValueError(f"{file.name} {error} Save it from JupyterLab, as .ipynb.") from error
        if (assignment := recognize(notebook, assignments := released())) is None:
            names = ", ".join(each.name for each in assignments)
            raise ValueError(f"{file.name} is none of the assignments: {names}.")
        self.file, self.assignment, self.work = file, assignment, rebuild(notebook, assignment)
        tests = {key: cell.source for key, cell in assignment.cells.items()}
        self.questions = read_questions(assignment, tests, visible_folder())
        self.given = {name: path.read_bytes() for name, path in DATA_FILES.items()}
        self.beside = companions(islice(in_folder(file.parent), MAX_FILES), file.name)

    def run(self) -> tuple[list[str], bool]:
        """The lines to show, and whether nothing is left to do."""
        result = trial.mark(self.work, self.questions, self.beside | self.given, calls.SECONDS)
        if result.report.problem:
            raise OSError(result.report.problem)
        code = {key: mark for key, mark in result.marks.items() if not self.questions[key].by_hand}
        used = sorted(result.report.opened - self.given.keys())
        unwritten = any(self.questions[key].points for key in self.work.blank & result.marks.keys())
        packages = foreign(self._imports(used))
        lines = [*self._marks(code), *self._note_progress(code)]
        lines += ["The written question has no answer yet."] * unwritten
        lines += _section("Errors in other cells", result.errors)
        lines += _section("Packages that your answers need", packages, FOREIGN)
        lines += _section("Damaged cells", self.work.repairs, DAMAGED)
        lines += _section("Your notebook reads these files, so hand them in with it", used)
        lines += [f"\nThe file to hand in is {self.file}"]
        if self.file.name != (wanted := f"{self.assignment.name}.ipynb"):
            lines += [f"Rename it to {wanted} first, since some graders look for that name."]
        failed = any(mark.summary or mark.doubt for mark in code.values())
        return lines, not (failed or unwritten or packages or self.work.repairs)

    def _marks(self, marks: dict[str, Mark]) -> Iterator[str]:
        width = max((len(key.removesuffix("_test")) for key in marks), default=0)
        for key, mark in marks.items():
            sign = "?" if mark.doubt else "✗" if mark.summary else "✓"
            earned = "?" if mark.points is None else f"{mark.points:g}"
            name, worth = key.removesuffix("_test"), self.questions[key].points
            yield f"{sign} {name:{width}}  {earned} / {worth:g}"
            if why := mark.doubt or mark.summary:
                yield indent(why, "    ")
        total = sum(mark.points or 0 for mark in marks.values())
        points = sum(self.questions[key].points for key in marks)
        yield f"\nVisible marks: {total:g} / {points:g}. Graders also try hidden inputs."

    def _note_progress(self, marks: dict[str, Mark]) -> Iterator[str]:
        tests = {task: marks[grade_id(cell)] for task, cell in self.assignment.tests.items()}
        passed = {task: not (mark.summary or mark.doubt) for task, mark in tests.items()}
        try:
            progress_file.note(progress_file.learners_folder(self.file.parent), passed)
        except (OSError, ValueError) as error:
            yield f"Your progress was not saved: {error}"

    def _imports(self, used: list[str]) -> set[str]:
        """Of the cells on which a mark depends, and of the student's own files that were run."""
        notebook, sources = self.work.notebook, []
        for place, cell in enumerate(notebook.cells):
            if (question := self.questions.get(grade_id(cell))) and not question.by_hand:
                behind = trial.cells_behind(question, place, notebook)
                sources += [notebook.cells[n].source for n in behind]
        for name in used:
            if name.endswith(".py"):
                sources.append(self.beside[name].decode(errors="replace"))
            elif name.endswith(".ipynb"):
                with suppress(Unreadable):
                    cells = read_cells(self.beside[name]).cells
                    sources += [cell.source for cell in cells if cell.cell_type == "code"]
        own = {
            part.removesuffix(".py")
            for name in self.beside | self.given
            for part in name.split("/")
        }
        return {module for source in sources for module in names_in(source).imported} - own


def _section(title: str, lines: list[str], *advice: str) -> list[str]:
    return [f"\n{title}:", *(f"  {line}" for line in lines), *advice] if lines else []
