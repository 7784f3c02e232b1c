"""A grade sheet's trip through export, and classes that are marked without running notebooks."""

from contextlib import contextmanager, nullcontext
from unittest.mock import patch

from autograder.intake.download import read_download, receive
from autograder.lms.base import Answers
from autograder.marking.ledger import open_ledger
from tests.autograder.classroom import A1, FULL


def take(room, path, **options):
    return receive(read_download(path, room.course, Answers(**options)), room.course, A1)


def marked(room, download, totals):
    """Take the download in, and leave these totals for the code as nbgrader autograde would."""
    take(room, download)
    with room.gradebook() as book, book.db.no_autoflush:
        for student, total in totals.items():
            book.update_or_create_student(student)
            (notebook,) = book.update_or_create_submission(A1, student).notebooks
            for grade in notebook.grades:
                share = 0 if grade.name == "a1_written" else grade.max_score
                lost = FULL - total if grade.name == "hinge_loss_test" else 0
                grade.auto_score, grade.needs_manual_grade = share - lost, False
        book.db.commit()
    return room


@contextmanager
def kept_open(room):
    """Its commands share one ledger, since opening that takes longer than filling a sheet."""

    def opened(course, assignment):
        return nullcontext(ledger) if course == room.course else open_ledger(course, assignment)

    with (
        open_ledger(room.course, A1) as ledger,
        patch("autograder.commands.shared.open_ledger", opened),
    ):
        yield room


def fill(room, text, *options, encoding="utf-8", status=3):
    """What was said, and the filled sheet if there is one."""
    (roster := room.folder / "roster.csv").write_bytes(text.encode(encoding))
    (out := room.folder / "filled.csv").unlink(missing_ok=True)
    said = room.run("export", "--roster", roster, "-o", out, *options, status=status)
    assert roster.read_bytes() == text.encode(encoding)
    return said, out.read_bytes().decode(encoding) if out.exists() else None
