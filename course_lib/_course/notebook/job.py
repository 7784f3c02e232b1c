"""A notebook as a pure job: cells and inputs in, outputs and plain arrays out.

If a step kills Python or cannot be stopped, a new process goes through the steps again without it.
"""

from base64 import b64encode
from collections import Counter
from dataclasses import dataclass, field
from time import monotonic

from course_lib._course.checking.calls import Outcome
from course_lib._course.notebook import replies
from course_lib._course.notebook.replies import CellRun
from course_lib._course.notebook.session import (
    NO_VERDICT,
    TOO_SLOW,
    Launch,
    Lost,
    Session,
    session,
    unconfined,
)

GRACE = 2
"""Seconds for the runner to stop a step by itself, before it is killed."""
SECONDS_TO_START = 120
SECONDS_IN_ALL = 900


@dataclass(eq=False)
class Cell:
    place: int
    source: str
    seconds: float
    tested: bool = False
    """A later call may ask for the names as they are after it."""


@dataclass(eq=False)
class Call:
    place: int
    number: int
    """Among the checks of the test cell at that place."""
    source: str
    """An expression for the function."""
    inputs: str
    cases: int
    parameters: int
    allowed: list[str]
    seconds: float
    late: bool = False
    """It comes after all the cells, with the names as they were at its place."""


@dataclass
class Job:
    steps: list[Cell | Call]
    files: dict[str, bytes] = field(default_factory=dict)
    visible: dict[str, str] = field(default_factory=dict)
    """Each task's public record, for the check() and hint() in a student's own cells."""


@dataclass
class Report:
    cells: dict[int, CellRun] = field(default_factory=dict)
    calls: dict[tuple[int, int], list[Outcome]] = field(default_factory=dict)
    """By place and number."""
    opened: set[str] = field(default_factory=set)
    """Which of the job's files the code read."""
    problem: str = ""
    """Why the job could not be finished. It is then no ground for a mark."""


def execute(job: Job, launch: Launch = unconfined) -> Report:
    execution = _Execution(job)
    while True:
        try:
            with session(launch) as runner:
                return execution.attempt(runner)
        except Lost:
            continue
        except OSError as error:
            return Report(problem=str(error))


class _Execution:
    def __init__(self, job: Job) -> None:
        self.job, self.report, self.deadline = job, Report(), monotonic() + SECONDS_IN_ALL
        self.strikes: Counter[Cell | Call] = Counter()
        """After one, a call is left out, and of a cell only the definitions run. Then nothing."""
        self.retried: set[Cell | Call] = set()

    def attempt(self, runner: Session) -> Report:
        files = {name: b64encode(content).decode() for name, content in self.job.files.items()}
        try:
            runner.ask(SECONDS_TO_START, do="unpack", files=files, visible=self.job.visible)
        except Lost as lost:
            raise OSError(f"Python did not start. {runner.last_words()}".strip()) from lost
        for step in self.job.steps:
            if monotonic() > self.deadline:
                raise TimeoutError(
                    f"The notebook was still running after {SECONDS_IN_ALL} seconds."
                )
            try:
                error = (
                    self._run(runner, step) if isinstance(step, Cell) else self._call(runner, step)
                )
                if error in NO_VERDICT:
                    raise Lost(error)
            except Lost as lost:
                self._blame(step, str(lost))
                raise
            self.strikes[step] += error == TOO_SLOW
        return self.report

    def _run(self, runner: Session, cell: Cell) -> str:
        strikes = self.strikes[cell]
        reply = self._ask(
            runner,
            cell,
            do="run",
            source=cell.source if strikes < 2 else "",
            definitions_only=strikes > 0,
            keep_as=cell.place if cell.tested else None,
        )
        run = replies.cell_run(reply)
        if run.error not in NO_VERDICT:
            self.report.cells.setdefault(cell.place, run)
        return run.error

    def _call(self, runner: Session, call: Call) -> str:
        if any(isinstance(s, Call) and s.place == call.place for s in +self.strikes):
            return ""  # the cell's points are lost already
        request = {"function": call.source, "inputs": call.inputs, "allowed": call.allowed}
        reply = self._ask(
            runner, call, do="call", place=call.place if call.late else None, **request
        )
        outcomes = replies.outcomes(reply, call.cases, call.parameters)
        if outcomes[-1].error not in NO_VERDICT:
            self.report.calls.setdefault((call.place, call.number), outcomes)
        return outcomes[-1].error

    def _ask(self, runner: Session, step: Cell | Call, **request: object) -> object:
        reply = runner.ask(step.seconds + GRACE, seconds=step.seconds, **request)
        result, opened = replies.with_files(reply)
        self.report.opened |= opened & self.job.files.keys()
        return result

    def _blame(self, step: Cell | Call, cause: str) -> None:
        if cause in NO_VERDICT and step not in self.retried:
            self.retried.add(step)
            return
        if self.strikes[step] >= 2:
            raise OSError("An earlier cell keeps stopping Python, at no fixed place.")
        if isinstance(step, Call):
            self.report.calls[step.place, step.number] = [Outcome(error=cause)]
        elif not self.strikes[step]:
            self.report.cells[step.place] = CellRun(error=cause)
        self.strikes[step] += 1
