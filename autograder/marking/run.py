"""Grade a class: try each changed submission, and enter the marks as they return."""

import re
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass, replace
from itertools import islice

from nbformat import NotebookNode

from autograder.intake.archives import Refused
from autograder.intake.choice import Work, find_work
from autograder.marking.autograded import read_back, write_autograded
from autograder.marking.fairness import Decisions, settle_added, settle_lowered
from autograder.marking.ledger import Ledger
from autograder.marking.result import Result, result_file, work_digest
from autograder.marking.standing import Standing
from course_lib._course.checking.calls import SECONDS
from course_lib._course.files import write_stored
from course_lib._course.homework.assignment import answers_in, marking
from course_lib._course.notebook.job import Report
from course_lib._course.notebook.scoring import Mark
from course_lib._course.notebook.trial import Run, mark, plan

LONE_CHECK = re.compile(r"""check\(["'](\w+)["'], *\w+\)\s*""")
WOULD_LOWER = (
    "The tests have changed, and this unchanged work would lose marks: {}. Nothing was lowered. "
    "Run svm-grader grade with --keep-higher or --lower."
)


@dataclass(frozen=True)
class Options:
    sandbox: bool = True
    figures: bool = False
    seconds: float = SECONDS
    rules: int = 3
    """Raise it when the same work could get other marks, so that it is all run again."""


def grade_class(
    ledger: Ledger,
    students: Iterable[str],
    run: Run,
    width: int,
    options: Options,
    force: bool,
    decisions: Decisions | None = None,
) -> Iterator[Standing]:
    """As each is ready. Only a few jobs are in memory at a time."""
    decisions = decisions or Decisions()
    pool = ThreadPoolExecutor(width)  # a thread mostly waits on a process
    started = (pool.submit(_Attempt(ledger, each, options, force).run, run) for each in students)
    running: set[Future[_Attempt]] = set()
    try:
        while running := running | set(islice(started, 2 * width - len(running))):
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result().finish(decisions) for future in done)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _Attempt:
    """One student's work, on its way to a mark. Only `run` may be called from another thread."""

    def __init__(self, ledger: Ledger, student: str, options: Options, force: bool) -> None:
        self.ledger, self.student, self.options = ledger, student, options
        self.shown = ledger.folder(student, "autograded") / f"{ledger.name}.ipynb"
        self.earlier, self.report = ledger.result(student), Report()
        self.result = Result("", ledger.scheme.digest, asdict(options))
        self.work: Work | None = None
        folder, scheme = ledger.folder(student), ledger.scheme
        try:
            self.result.work = work_digest(folder)
            if self.earlier and not force and self._stands(self.earlier):
                self.result = self.earlier
            else:
                self.work = find_work(folder, scheme.released, scheme.others)
        except (Refused, OSError) as refusal:
            self.result.problem = str(refusal)

    def _stands(self, old: Result) -> bool:
        """Work in doubt is tried again: a package may have been installed, or the load gone."""
        new = self.result
        same = (new.work, new.tests, new.options) == (old.work, old.tests, old.options)
        return same and not old.troubled and self.shown.exists()

    def run(self, run: Run) -> "_Attempt":
        if self.work is None:
            return self
        rebuilt, result, seconds = self.work.rebuilt, self.result, self.options.seconds
        files = self.work.companions | self.ledger.scheme.files
        self._drop_old_checks(rebuilt.notebook)
        trial = mark(rebuilt, self.ledger.scheme.questions, files, seconds, run)
        self.report, result.problem = trial.report, trial.report.problem
        result.marks, result.errors = trial.marks, trial.errors
        result.answers, result.repairs = answers_in(rebuilt.notebook), rebuilt.repairs
        if self.options.figures and not result.problem:  # in a run on which no mark depends
            drawn = run(plan(rebuilt.notebook, {}, files, seconds))
            self.report.cells = drawn.cells | self.report.cells
        return self

    def _drop_old_checks(self, notebook: NotebookNode) -> None:
        """That of a removed task would show in the feedback as an error of the student's own."""
        tasks = self.ledger.scheme.released.tests.keys()
        notebook.cells = [
            cell
            for cell in notebook.cells
            if marking(cell) or not (old := LONE_CHECK.fullmatch(cell.source)) or old[1] in tasks
        ]

    def _settle(self, decisions: Decisions) -> str:
        """Returns what the work would lose by a change of the tests, if that is not decided."""
        result, scheme = self.result, self.ledger.scheme
        submission = self.ledger.submission(self.student)
        grades = submission.notebooks[0].grades if submission else []
        if self.earlier is None:
            before = self._from_gradebook({grade.name: grade.auto_score for grade in grades})
        else:
            before = self.earlier if self.earlier.work == result.work else Result()
        not_found = self.work.rebuilt.doubtful if self.work else []
        settle_added(result, before, scheme, not_found, decisions.added)
        by_hand = {grade.name for grade in grades if grade.manual_score is not None}
        return settle_lowered(result, before, scheme, by_hand, decisions.keep_higher)

    def _from_gradebook(self, scores: dict[str, float | None]) -> Result:
        """Plain nbgrader leaves no result, so its copy of the answers must show what it graded."""
        then, now = read_back(self.shown), self.result.answers
        tested = {k: q.answer for k, q in self.ledger.scheme.questions.items() if not q.by_hand}
        if not then or any(then[key] != now.get(key) for key in then.keys() & tested.values()):
            return Result()
        return Result(marks={key: Mark(score, "From nbgrader.") for key, score in scores.items()})

    def finish(self, decisions: Decisions) -> Standing:
        ledger, student, result, earlier = self.ledger, self.student, self.result, self.earlier
        if result is not earlier and (losses := self._settle(decisions)):
            decisions.held[student] = losses
            return replace(
                ledger.standing(student), attention=WOULD_LOWER.format(losses), fresh=True
            )
        ledger.enter(student, result, earlier or Result(answers=read_back(self.shown)))
        if result is earlier:
            return ledger.standing(student)
        for key in ledger.scheme.questions:
            if earlier and earlier.mark(key).points != result.mark(key).points:
                result.changes[key] = [earlier.mark(key).points, result.mark(key).points]
        notebook = (self.work.rebuilt if self.work else ledger.scheme.released).notebook
        write_autograded(self.shown, notebook, self.report, result)
        # Last: only now is it done.
        write_stored(result_file(ledger.course, ledger.name, student), asdict(result))
        return replace(ledger.standing(student), fresh=True)
