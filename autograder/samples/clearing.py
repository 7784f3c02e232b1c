"""The students that sample-class makes up never share a course with real ones."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from autograder.course.people import Person, name_key, read_class, write_class
from autograder.intake.download import read_origin
from autograder.marking.deadlines import read_terms, write_terms
from autograder.marking.ledger import Ledger
from autograder.samples.formats import names_of


def require_no_real_work(course: Path) -> None:
    if real := _handed_in(course, sample=False):
        raise ValueError(
            f"This is a sample class, and the course has real work, such as that of "
            f"{real[0].parent.name}. Try it in a course of its own: svm-grader init FOLDER"
        )


def remove_samples(ledger: Ledger, real_work_comes: bool) -> list[str]:
    """Returns remarks. Each one's work goes last, so a run that is killed goes on from there."""
    course, samples = ledger.course, _handed_in(ledger.course, sample=True)
    if not samples or not (real_work_comes or _handed_in(course, sample=False)):
        return []
    for name in {folder.name for folder in samples}:
        exports = "exports/{}-roster.*", "exports/{}.csv", "exports/{}-feedback.zip"
        marking = "exports/{}-marks-*.xlsx", "markers/{}.json"
        for made in *exports, *marking, "exports/totals.csv", "reports/{}.html", "sheets/{}.json":
            for file in course.glob(made.format(name)):
                file.unlink()
    people = read_class(course).people
    if len(real := [each for each in people if not _is_made_up(each)]) < len(people):
        write_class(course, real)
    for folder in samples:
        _remove(ledger, folder.parent.name, folder.name)
    ledger.terms = read_terms(course, ledger.name)
    return [f"Removed the {len(samples)} sample submissions, since real work has come in."]


def _is_made_up(person: Person) -> bool:
    """By both the login and the name that sample-class gives."""
    logins = (re.fullmatch(r"student(\d{3,5})(@example\.edu)?", each) for each in person.ids)
    return any(name_key(" ".join(names_of(int(n[1])))) in person.names for n in logins if n)


def _handed_in(course: Path, sample: bool) -> list[Path]:
    folders = sorted(course.glob("submitted/[!.]*/[!.]*/"))
    return [folder for folder in folders if read_origin(folder).sample == sample]


def _remove(ledger: Ledger, student: str, assignment: str) -> None:
    course = ledger.course
    ledger.forget(student, assignment)
    if (terms := read_terms(course, assignment)).extensions.pop(student, None):
        write_terms(course, assignment, terms)
    (course / "results" / assignment / f"{student}.json").unlink(missing_ok=True)
    for kind in "autograded", "feedback", "replaced", "submitted":
        shutil.rmtree(course / kind / student / assignment, ignore_errors=True)
        with suppress(OSError):  # unless it has other assignments
            (course / kind / student).rmdir()
