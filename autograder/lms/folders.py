"""No LMS: a folder or a file for each student, and a sheet of the instructor's own making."""

import re
from dataclasses import replace

from autograder.lms.base import ARCHIVES, Origin, Parcel
from autograder.lms.gradesheet import Gradesheet, maximum_in
from course_lib._course.files import File

WORK = (".ipynb", *ARCHIVES)
MOST_NOTEBOOKS = 5
"""A folder with more is a class's."""
OUT_OF = re.compile(
    r"(?i)(?P<title>.*?)\s*[(\[]?\s*(?:(?:out of|max\.?|/)\s*(?P<most>\d[\d.,]*)(?: points)?"
    r"|(?<![\w.,])(?P<points>\d[\d.,]*)\s*(?:points|pts|marks))\s*[)\]]?"
)
UNCLEAR = re.compile(r"%|[(\[].*\d")
"""As in "A1 (10%)" or "A1 (sur 20)": a maximum, a weight, or something else."""


def claims(file: File) -> bool:
    return len(file.parts) > 1 or _is_work(file)


def read(files: list[File]) -> dict[str, Parcel]:
    parcels: dict[str, Parcel] = {}
    for file in files:
        student = file.parts[0] if file.parts[1:] else re.sub(r"(\.tar)?\.\w+$", "", file.name)
        parcel = parcels.setdefault(student, Parcel(Origin()))
        parcel.files.append(replace(file, parts=file.parts[1:] or file.parts))
    return parcels


def class_in(files: list[File], assignments: set[str], known: set[str], told: bool) -> list[File]:
    """Without the folders that only wrap the class. A lone student's folder stays."""
    inner, wrappers = files, {}
    while in_one_folder(inner):
        if (name := inner[0].parts[0]) not in assignments:
            wrappers[name] = inner
        inner = one_level_down(inner)
    with_work = {file.parts[0] for file in inner if _is_work(file)} - assignments
    loose = {file.name for file in inner if not file.parts[1:]} & with_work
    inside = known & read(inner).keys() - assignments
    if (student := next((name for name in wrappers if name in known), "")) and len(inside) < 2:
        return wrappers[student]
    if inside or not wrappers:
        return inner
    entries = with_work if loose else {f.parts[0] for f in inner if f.parts[1:]} - assignments
    if len(with_work - loose) > 1 or len(loose) > MOST_NOTEBOOKS or (told and len(entries) > 1):
        return inner
    outermost, *deeper = wrappers
    if len(entries) > 1 and not loose & {f"{name}.ipynb" for name in assignments}:
        raise ValueError(
            f"{' and '.join(sorted(entries)[:2])}, in {outermost}, may be one student's or two. "
            "If two, pass --lms folders. If one's, put the notebook at the top of that folder, "
            "under its assignment's name."
        )
    if deeper and not told:
        raise ValueError(
            f"{outermost} may be one student's folder, or hold that of {deeper[-1]}. In the first "
            "case pass --lms folders. In the second, zip the student's folder alone."
        )
    return wrappers[outermost]


def in_one_folder(files: list[File]) -> bool:
    return len({file.parts[0] for file in files}) == 1 and all(file.parts[1:] for file in files)


def one_level_down(files: list[File]) -> list[File]:
    return [replace(file, parts=file.parts[1:]) for file in files]


def _is_work(file: File) -> bool:
    return file.name.lower().endswith(WORK)


class Grades(Gradesheet):
    """A title may say what its column is out of: "A1 (out of 100)", "A1 /20", "A1 (20 points)"."""

    may_grow = True

    def title(self, column: int) -> str:
        found = OUT_OF.fullmatch(self.sheet.header[column])
        return found["title"] if found else self.sheet.header[column]

    def out_of(self, column: int) -> float | None:
        found = OUT_OF.fullmatch(self.sheet.header[column])
        return maximum_in(found["most"] or found["points"]) if found else None

    def unit_in_doubt(self, column: int) -> str:
        if self.out_of(column) or not UNCLEAR.search(title := self.sheet.header[column]):
            return ""
        return f"{title!r} may not mean points. To give it a maximum, end it in (out of 100)."
