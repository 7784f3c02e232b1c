"""The students' pages in one zip, under the names by which their LMS hands them back."""

from collections import Counter
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from autograder.export.notebook import as_notebook
from autograder.lms import SYSTEMS, folders
from autograder.lms.base import Origin, Unmatched
from autograder.marking.ledger import Ledger
from autograder.marking.standing import Standing
from autograder.marking.tally import listed
from course_lib._course.files import write_whole


def feedback_zip(ledger: Ledger) -> Path:
    return ledger.course / "exports" / f"{ledger.name}-feedback.zip"


def write_feedback(ledger: Ledger, standings: Iterable[Standing]) -> list[str]:
    """For those whose marks go out, once their pages are up to date. Returns remarks."""
    (target := feedback_zip(ledger)).unlink(missing_ok=True)
    origins, page = ledger.origins(), f"{ledger.name}-feedback.html"
    counts = Counter(origin.lms for origin in origins.values())
    system = max(SYSTEMS.values(), key=lambda each: counts[each.NAME])
    files, left_out = {}, {}
    for each in standings:
        source = ledger.folder(each.student, "feedback") / f"{ledger.name}.html"
        # Plain nbgrader's page may be out of date, and it shows the hidden tests.
        if each.attention or not (each.result.tests and source.is_file()):
            continue
        origin = origins.get(each.student, Origin())
        try:
            if system is not folders and origin.lms != system.NAME:
                raise Unmatched(f"The work did not come from {system.NAME}. Return {source}.")
            name = system.feedback_name(each.student, origin, page)
        except Unmatched as cause:
            left_out[each.label] = str(cause)
            continue
        files[name] = content = source.read_bytes()
        if name.lower().endswith(".ipynb"):
            files[name] = as_notebook(content.decode(), each).encode()
        elif name.lower().endswith(".zip"):
            files[name] = _zipped({page: content})
    remarks = list(listed("Not in the zip of feedback", left_out))
    if not files:
        return remarks
    write_whole(target, _zipped(files))
    pages = f"{len(files)} page{'s' * (len(files) != 1)} of feedback"
    return [f"Wrote {target}, with {pages}. {system.UPLOAD}", *remarks]


def _zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
