"""The job for one notebook: which cells run, and which functions get which inputs."""

from nbformat import NotebookNode

from course_lib._course.homework.assignment import grade_id, marking
from course_lib._course.notebook.job import Call, Cell, Job
from course_lib._course.notebook.names import names_in
from course_lib._course.notebook.questions import Question

DRAWING = {"plots", "labs", "plt"}
CELL_OVER_CHECK = 2.5
"""With the usual limit for a check, a cell gets nbgrader's 30 seconds."""


def plan(
    notebook: NotebookNode,
    questions: dict[str, Question],
    files: dict[str, bytes],
    seconds: float,
    drawing: bool = False,
) -> Job:
    """Visible checks run in their place. Hidden ones run last, where no output can show them."""
    steps: list[Cell | Call] = []
    hidden: list[Call] = []
    cases, given = {}, set()
    for place, cell in enumerate(notebook.cells):
        question = questions.get(grade_id(cell))
        if question and not question.by_hand:
            steps.append(Cell(place, question.asserts, CELL_OVER_CHECK * seconds, tested=True))
            for number, check in enumerate(question.checks):
                record = check.record
                sizes = len(record.cases), len(record.parameters)
                call = Call(
                    place, number, check.function, check.inputs, *sizes, record.allowed, seconds
                )
                call.late = check.hidden
                (hidden if check.hidden else steps).append(call)
                if not check.hidden:
                    cases[record.task] = check.recorded
        elif cell.cell_type == "code":
            steps.append(Cell(place, cell.source, CELL_OVER_CHECK * seconds))
            if marking(cell).get("locked"):
                given.add(place)
    idle = set() if drawing else _only_for_drawing([*steps, *hidden], given)
    return Job([step for step in [*steps, *hidden] if step.place not in idle], files, cases)


def _only_for_drawing(steps: list[Cell | Call], given: set[int]) -> set[int]:
    """The assignment's own cells that draw, or build on one that does, if no other cell needs them.

    They take most of an honest notebook's time, and no mark depends on them.
    """
    code = [(step.place, names_in(step.source)) for step in steps]
    idle, drawn = set(), set(DRAWING)
    for place, names in code:
        if place in given and names.read & drawn:
            idle.add(place)
            drawn |= names.set
    while True:
        running = [names for place, names in code if place not in idle]
        if any(names.unseen for names in running):
            return set()
        used = {name for names in running for name in names.read}
        if not (needed := {place for place, names in code if place in idle and names.set & used}):
            return idle
        idle -= needed
