"""What run_autograder starts: from the submission in Gradescope's folders to its results.json."""

import json
import signal
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from autograder.execution.container import unprivileged
from autograder.gradescope.results import graded, not_graded
from autograder.intake.archives import Refused
from autograder.intake.choice import find_work
from course_lib._course.files import in_folder, write_whole
from course_lib._course.homework.assignment import Assignment, read_notebook
from course_lib._course.notebook.questions import Check, Question
from course_lib._course.notebook.trial import mark

TOP = Path("/autograder")
SOURCE, SUBMISSION, RESULTS = TOP / "source", TOP / "submission", TOP / "results"
SCHEME, NOTEBOOK, BESIDE = "scheme.json", "released.ipynb", "beside"
"""In SOURCE."""
SPARE_SECONDS = 45
"""Of Gradescope's timeout, for starting and for writing the results."""


@dataclass
class Settings:
    visibility: str
    """Of each task's mark and advice."""
    seconds: float
    """Of CPU time, for each set of cases."""
    minutes: float
    """Gradescope's timeout."""


class OutOfTime(BaseException):
    """Not an Exception, so that nothing takes it for a fault in one task."""


def main() -> None:
    # This stands if the grader fails or is killed. Gradescope shows a traceback to staff alone.
    _write(not_graded("The autograder stopped before it had finished. It may need more memory."))
    try:
        stored = json.loads((SOURCE / SCHEME).read_bytes())
        results = _grade(stored["name"], stored["questions"], Settings(**stored["settings"]))
    except (Refused, OSError, OutOfTime) as cause:
        results = not_graded(str(cause))
    _write(results)


def _grade(name: str, stored: dict[str, Any], settings: Settings) -> dict[str, Any]:
    def give_up(*_: object) -> NoReturn:
        raise OutOfTime("It was still running when Gradescope's time was nearly up.")

    questions = {key: _question(**fields) for key, fields in stored.items()}
    work = find_work(SUBMISSION, Assignment(name, read_notebook(SOURCE / NOTEBOOK)), [])
    files = work.companions | {file.name: file.read() for file in in_folder(SOURCE / BESIDE)}
    signal.signal(signal.SIGALRM, give_up)
    # Building the image can leave the whole upload behind, as /tmp/autograder.zip.
    with unprivileged([TOP, SOURCE, SUBMISSION, RESULTS, *Path("/tmp").glob("*.zip")]) as run:
        signal.alarm(round(60 * settings.minutes) - SPARE_SECONDS)
        try:
            trial = mark(work.rebuilt, questions, files, settings.seconds, run)
        finally:
            signal.alarm(0)
    if trial.report.problem:
        return not_graded(trial.report.problem)
    return graded(questions, trial, work.rebuilt.repairs, settings.visibility)


def _question(checks: list[Any], **fields: Any) -> Question:
    read = [Check(function, SOURCE / path, hidden) for function, path, hidden in checks]
    return Question(checks=read, **fields)


def _write(results: dict[str, Any]) -> None:
    write_whole(RESULTS / "results.json", json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
