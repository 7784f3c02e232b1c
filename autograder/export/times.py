"""Take from a sheet what a download leaves out: times of submission, drafts and extensions."""

from dataclasses import replace
from pathlib import Path

from autograder.intake.download import TIMESTAMP, read_origin, write_origin
from autograder.lms import canvas, gradesheet
from autograder.lms.gradesheet import Gradesheet
from autograder.marking.ledger import Ledger
from autograder.sheets.matching import Matches
from autograder.sheets.sheet import read_sheet
from autograder.sheets.times import OrderInDoubt, read_time, shared_orders
from course_lib._course.files import write_whole


def open_sheet(ledger: Ledger, file: Path) -> Gradesheet:
    return gradesheet(read_sheet(file), ledger.origins())


def import_times(
    ledger: Ledger, file: Path, match: str | None, title: str | None, order: str | None
) -> tuple[int, dict[str, str]]:
    """How many times were set, and why each other student has none. A bad cell changes nothing."""
    grades = open_sheet(ledger, file)
    sheet, matches, times = grades.sheet, grades.match(match), {}
    if (column := sheet.column_named(title) if title else grades.times_column()) is None:
        raise ValueError(f"Choose the column of times with --column TITLE. {sheet.columns()}")
    texts = {row: text for row in sheet.body if (text := sheet.cell(row, column).strip("'-"))}
    orders = [order.upper()] if order else shared_orders(texts.values())
    for student, (row, *_) in matches.rows.items():
        if row not in texts:
            matches.unmatched[student] = f"Row {row + 1} has no time."
            continue
        try:
            times[student] = read_time(texts[row], ledger.terms.zone, orders=orders)
        except OrderInDoubt as error:
            advice = "Or say how the dates are written, as with --date-order dmy."
            raise ValueError(f"{file.name}, row {row + 1}: {error} {advice}") from error
        except ValueError as error:
            raise ValueError(f"{file.name}, row {row + 1}: {error}") from error
    note_states(ledger, grades, matches)
    for student, time in list(times.items()):
        text = f"{time:%Y-%m-%d %H:%M:%S.%f} UTC"
        if text.encode() in _times_of_replaced_work(ledger, student):
            matches.unmatched[student] = "This is the time of earlier work. Use a newer sheet."
            del times[student]
        else:
            write_whole(ledger.folder(student) / TIMESTAMP, text)
    on_time = (s for s, o in grades.students.items() if o.lms == canvas.NAME and not o.late)
    return len(times), {s: matches.unmatched[s] for s in matches.unmatched.keys() - set(on_time)}


def _times_of_replaced_work(ledger: Ledger, student: str) -> list[bytes]:
    digest = read_origin(ledger.folder(student)).digest
    files = (ledger.course / "replaced" / student / ledger.name).glob(f"*/{TIMESTAMP}")
    return [file.read_bytes() for file in files if read_origin(file.parent).digest != digest]


def note_states(ledger: Ledger, grades: Gradesheet, matches: Matches) -> None:
    for student, state in grades.states(matches.rows).items():
        origin = grades.students[student]
        if (noted := replace(origin, **state._asdict())) != origin:
            write_origin(ledger.folder(student), noted)
