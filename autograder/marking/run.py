"""Grade a class: try each changed submission, and enter the marks as they return."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass

from nbformat import NotebookNode

from autograder.intake.archives import Refused
from autograder.intake.choice import Work, find_work
from autograder.marking.autograded import autograded_file, read_back, write_autograded
from autograder.marking.ledger import Ledger
from autograder.marking.result import Result, read_result, work_digest, write_result
from autograder.marking.scheme import Scheme
from autograder.marking.standing import Standing
from course_lib._course.checking.calls import SECONDS
from course_lib._course.homework.assignment import answers_in
from course_lib._course.notebook.job import Report
from course_lib._course.notebook.plan import plan
from course_lib._course.notebook.scoring import Mark
from course_lib._course.notebook.trial import Run, Trial, mark


@dataclass(frozen=True)
class Options:
    sandbox: bool = True
    figures: bool = False
    seconds: float = SECONDS
    rules: int = 2
    """Raise it when the same work could get other marks, so that it is all run again."""


@dataclass
class _Entry:
    student: str
    result: Result
    earlier: Result | None
    work: Work | None = None


def grade_class(
    ledger: Ledger, run: Run, width: int, options: Options, force: bool = False, only: str = ""
) -> Iterator[tuple[Standing, bool]]:
    """Each student's standing, and whether it is new. Only a few jobs are in memory at a time."""
    scheme, pool = ledger.scheme, ThreadPoolExecutor(width)  # a thread mostly waits on a process
    running: dict[Future[Trial], _Entry] = {}

    def collect(leave: int) -> Iterator[tuple[Standing, bool]]:
        while len(running) > leave:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield _finish(ledger, running.pop(future), future.result()), True

    try:
        for student in (each for each in ledger.students() if only in ("", each)):
            earlier = read_result(ledger.course, ledger.name, student)
            entry = _Entry(student, Result("", scheme.digest, asdict(options)), earlier)
            try:
                entry.result.work = work_digest(ledger.folder(student))
                if earlier and not force and _stands(ledger, entry, earlier):
                    ledger.enter(student, earlier, earlier)
                    yield ledger.standing(student), False
                    continue
                entry.work = find_work(ledger.folder(student), scheme.released, scheme.others)
            except (Refused, OSError) as refusal:
                yield _finish(ledger, entry, Trial(Report(problem=str(refusal)))), True
                continue
            running[pool.submit(_try, entry.work, scheme, options, run)] = entry
            yield from collect(leave=2 * width)
        yield from collect(leave=0)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _stands(ledger: Ledger, entry: _Entry, earlier: Result) -> bool:
    """Work in doubt is tried again, since a package may have been installed or the load gone."""
    new, shown = entry.result, autograded_file(ledger.course, ledger.name, entry.student)
    same = (new.work, new.tests, new.options) == (earlier.work, earlier.tests, earlier.options)
    return same and not earlier.troubled and shown.exists()


def _try(work: Work, scheme: Scheme, options: Options, run: Run) -> Trial:
    files = work.companions | scheme.files
    trial = mark(work.rebuilt, scheme.questions, files, options.seconds, run)
    if options.figures and not trial.report.problem:  # a run of its own, on which no mark depends
        drawn = run(plan(work.rebuilt.notebook, {}, files, options.seconds, drawing=True))
        trial.report.cells = drawn.cells | trial.report.cells
    return trial


def _finish(ledger: Ledger, entry: _Entry, trial: Trial) -> Standing:
    student, result, earlier = entry.student, entry.result, entry.earlier
    result.problem, result.marks, result.errors = trial.report.problem, trial.marks, trial.errors
    notebook: NotebookNode = ledger.scheme.released.notebook
    if entry.work:
        notebook, result.repairs = entry.work.rebuilt.notebook, entry.work.rebuilt.repairs
        result.answers = answers_in(notebook)
    if earlier:
        for key in ledger.scheme.questions:
            old, new = (each.marks.get(key, Mark(None)).points for each in (earlier, result))
            if old != new:
                result.changes[key] = [old, new]
    shown = autograded_file(ledger.course, ledger.name, student)
    ledger.enter(student, result, earlier or Result(answers=read_back(shown)))
    write_autograded(shown, notebook, trial.report, result)
    write_result(ledger.course, ledger.name, student, result)  # last: only now is it done
    return ledger.standing(student)
