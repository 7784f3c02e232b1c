"""No LMS: a folder or a file for each student, and a sheet of the instructor's own making."""

import re
from dataclasses import replace

from autograder.intake.files import ARCHIVES
from autograder.lms.gradesheet import Gradesheet, maximum_in
from autograder.lms.parcels import Origin, Parcel
from course_lib.files import File

WORK = (".ipynb", *ARCHIVES)
MOST_NOTEBOOKS = 5
"""A folder with more is a class's."""
OUT_OF = re.compile(
    r"(?i)(?P<title>.*?)\s*[(\[]?\s*(?:(?:out of|max\.?|/)\s*(?P<most>\d[\d.,]*)(?: points)?"
    r"|(?<![\w.,])(?P<points>\d[\d.,]*)\s*(?:points|pts|marks|%))\s*[)\]]?"
)


def claims(file: File) -> bool:
    return len(file.parts) > 1 or _is_work(file)


def read(files: list[File]) -> dict[str, Parcel]:
    parcels: dict[str, Parcel] = {}
    for file in files:
        student = file.parts[0] if file.parts[1:] else re.sub(r"(\.tar)?\.\w+$", "", file.name)
        parcel = parcels.setdefault(student, Parcel(Origin()))
        parcel.files.append(replace(file, parts=file.parts[1:] or file.parts))
    return parcels


def class_in(files: list[File], assignments: set[str]) -> list[File]:
    """Without the folders that only wrap the class. A lone student's folder stays."""
    inner, wrapper = files, ""
    while in_one_folder(inner):
        inner, wrapper = one_level_down(inner), inner[0].parts[0]
    entries = {file.parts[0] for file in inner if _is_work(file)} - assignments
    loose = {file.name for file in inner if not file.parts[1:]} & entries
    if not wrapper or len(entries - loose) > 1 or len(loose) > MOST_NOTEBOOKS:
        return inner
    if len(entries) > 1 and not loose & {f"{name}.ipynb" for name in assignments}:
        first, second, *_ = sorted(entries)
        raise ValueError(
            f"{first} and {second}, in {wrapper}, may be one student's or two. If they are two, "
            "unpack the download and grade that folder itself. If they are one's, give the "
            "notebook its assignment's name."
        )
    return files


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
