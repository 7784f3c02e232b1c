"""Grade a class: send out a job for each changed submission, and enter the marks as they return."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from dataclasses import asdict, dataclass

from autograder.execution.job import Report, execute
from autograder.intake.choice import Work, find_work
from autograder.intake.files import Refused
from autograder.marking.autograded import autograded_file, write_autograded
from autograder.marking.ledger import Ledger
from autograder.marking.plan import Options, plan
from autograder.marking.result import Mark, Result, read_result, work_digest, write_result
from autograder.marking.scoring import own_errors, score
from autograder.marking.standing import Standing
from course_lib.homework.assignment import grade_id, marking


@dataclass
class _Entry:
    student: str
    result: Result
    earlier: Result | None
    work: Work | None = None


def grade_class(
    ledger: Ledger, pool: Executor, width: int, options: Options, force: bool = False
) -> Iterator[tuple[Standing, bool]]:
    """Each student's standing, and whether it is new. Only a few jobs are in memory at a time."""
    course, scheme = ledger.course, ledger.scheme
    running: dict[Future[Report], _Entry] = {}

    def collect(leave: int) -> Iterator[tuple[Standing, bool]]:
        while len(running) > leave:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield _finish(ledger, running.pop(future), _report(future)), True

    for student in ledger.students():
        earlier = read_result(course, ledger.name, student)
        entry = _Entry(student, Result("", scheme.digest, asdict(options)), earlier)
        try:
            entry.result.work = work_digest(ledger.folder(student))
            if earlier and not force and _stands(ledger, entry, earlier):
                ledger.enter(student, earlier, earlier)
                yield ledger.standing(student), False
                continue
            entry.work = find_work(ledger.folder(student), scheme.released, scheme.others)
        except (Refused, OSError) as refusal:
            yield _finish(ledger, entry, Report(problem=str(refusal))), True
            continue
        running[pool.submit(execute, plan(entry.work, scheme, options, [str(course)]))] = entry
        yield from collect(leave=2 * width)
    yield from collect(leave=0)


def _stands(ledger: Ledger, entry: _Entry, earlier: Result) -> bool:
    new, shown = entry.result, autograded_file(ledger.course, ledger.name, entry.student)
    same = (new.work, new.tests, new.options) == (earlier.work, earlier.tests, earlier.options)
    return same and not earlier.problem and shown.exists()


def _report(future: Future[Report]) -> Report:
    try:
        return future.result()
    except CancelledError as error:
        raise OSError("The cluster went away. Run the command again to go on.") from error
    except Exception as error:  # such as a job that has outlived several of a cluster's workers
        return Report(problem=f"It could not be run. {type(error).__name__}: {error}"[:300])


def _finish(ledger: Ledger, entry: _Entry, report: Report) -> Standing:
    student, result, earlier = entry.student, entry.result, entry.earlier
    result.problem, notebook = report.problem, ledger.scheme.released.notebook
    if entry.work:
        notebook, result.repairs = entry.work.rebuilt.notebook, entry.work.rebuilt.repairs
        answers = (cell for cell in notebook.cells if marking(cell).get("solution"))
        result.answers = {grade_id(cell): cell.source for cell in answers}
    if entry.work and not report.problem:
        result.marks = score(entry.work.rebuilt, ledger.scheme, report)
        result.errors = own_errors(notebook, report)
    for key in ledger.scheme.questions if earlier else ():
        old, new = (each.marks.get(key, Mark(None)).points for each in (earlier or result, result))
        if old != new:
            result.changes[key] = [old, new]
    write_autograded(autograded_file(ledger.course, ledger.name, student), notebook, report, result)
    ledger.enter(student, result, earlier)
    write_result(ledger.course, ledger.name, student, result)  # last: only now is it done
    return ledger.standing(student)
