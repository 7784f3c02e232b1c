"""Take from a sheet what a download leaves out: times of submission, drafts and extensions."""

from pathlib import Path

from autograder.intake.download import TIMESTAMP, read_origin, write_origin
from autograder.lms import gradesheet
from autograder.marking.ledger import Ledger
from autograder.sheets import read_sheet
from autograder.sheets.times import OrderInDoubt, read_time, shared_orders
from course_lib._course.files import write_whole


def import_times(
    ledger: Ledger, file: Path, match: str | None, title: str | None, order: str | None
) -> tuple[int, dict[str, str]]:
    """How many times were set, and why each other student has none. A bad cell changes nothing."""
    grades = gradesheet(sheet := read_sheet(file), ledger.origins(), match)
    (rows, others), times = grades.match(), {}
    if (column := sheet.column_named(title) if title else grades.times_column()) is None:
        raise ValueError(f"Choose the column of times with --column TITLE. {sheet.columns()}")
    texts = {row: text for row in sheet.body if (text := sheet.cell(row, column).strip("'-"))}
    orders = [order.upper()] if order else shared_orders(texts.values())
    for student, (row, *_) in rows.items():
        if row not in texts:
            others[student] = f"Row {row + 1} has no time."
            continue
        try:
            time = read_time(texts[row], ledger.terms.zone, orders=orders)
        except ValueError as error:
            advice = " Or give their order, as in --date-order dmy." * isinstance(
                error, OrderInDoubt
            )
            raise ValueError(f"{file.name}, row {row + 1}: {error}{advice}") from error
        stamp = f"{time:%Y-%m-%d %H:%M:%S.%f} UTC".encode()
        if stamp in _times_of_replaced_work(ledger, student):
            others[student] = "This is the time of earlier work. Use a newer sheet."
        else:
            times[student] = stamp
    for student, origin in grades.origins(rows).items():
        write_origin(ledger.folder(student), origin)
    ledger.reread()
    for student, stamp in times.items():
        write_whole(ledger.folder(student) / TIMESTAMP, stamp)
    return len(times), {s: why for s, why in others.items() if not grades.students[s].on_time}


def _times_of_replaced_work(ledger: Ledger, student: str) -> list[bytes]:
    digest = read_origin(ledger.folder(student)).digest
    files = (ledger.course / "replaced" / student / ledger.name).glob(f"*/{TIMESTAMP}")
    return [file.read_bytes() for file in files if read_origin(file.parent).digest != digest]
