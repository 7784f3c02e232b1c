"""No LMS: a folder or a file for each student, and a sheet of the instructor's own making."""

import re
from collections.abc import Iterator
from dataclasses import replace

from autograder.lms.base import ARCHIVES, Answers, Gradesheet, Origin, Parcel
from course_lib._course.files import File

NAME, ID_COLUMN = "", None
WORK = (".ipynb", *ARCHIVES)
MOST_NOTEBOOKS = 5
"""A folder with more is a class's."""
UPLOAD = "Each is named for its student. Send nobody the whole zip."


def claims(file: File) -> bool:
    return len(file.parts) > 1 or file.name.lower().endswith(WORK)


def read(files: list[File], answers: Answers) -> Iterator[Parcel]:
    for file in files:
        student = file.parts[0] if file.parts[1:] else re.sub(r"(\.tar)?\.\w+$", "", file.name)
        yield Parcel(student, Origin(), [replace(file, parts=file.parts[1:] or file.parts)])


def feedback_name(student: str, origin: Origin, page: str) -> str:
    return f"{student}_{page}"


def class_in(files: list[File], answers: Answers) -> list[File]:
    """Without the folders that only wrap the class. A lone student's folder stays."""
    inner, wrappers, assignments = files, {}, answers.assignments
    while in_one_folder(inner):
        if (name := inner[0].parts[0]) not in assignments:
            wrappers[name] = inner
        inner = one_level_down(inner)
    with_work = {file.parts[0] for file in inner if file.name.lower().endswith(WORK)} - assignments
    loose = {file.name for file in inner if not file.parts[1:]} & with_work
    inside = answers.students & {each.student for each in read(inner, answers)} - assignments
    if (known := [name for name in wrappers if name in answers.students]) and len(inside) < 2:
        return wrappers[known[0]]
    entries = with_work if loose else {f.parts[0] for f in inner if f.parts[1:]} - assignments
    several = len(with_work - loose) > 1 or len(loose) > MOST_NOTEBOOKS
    if inside or several or not wrappers or (answers.lms and len(entries) > 1):
        return inner
    outermost, *deeper = wrappers
    if len(entries) > 1 and not loose & {f"{name}.ipynb" for name in assignments}:
        raise ValueError(
            f"{' and '.join(sorted(entries)[:2])}, in {outermost}, may be one student's or two. "
            "If two, pass --lms folders. If one's, put the notebook at the top of that folder, "
            "under its assignment's name."
        )
    if deeper and not answers.lms:
        raise ValueError(
            f"{outermost} may be one student's folder, or hold that of {deeper[-1]}. In the first "
            "case pass --lms folders. In the second, zip the student's folder alone."
        )
    return wrappers[outermost]


def in_one_folder(files: list[File]) -> bool:
    return len({file.parts[0] for file in files}) == 1 and all(file.parts[1:] for file in files)


def one_level_down(files: list[File]) -> list[File]:
    return [replace(file, parts=file.parts[1:]) for file in files]


class Grades(Gradesheet):
    """A title may say what its column is out of: "A1 (out of 100)", "A1 /20", "A1 (20 points)"."""

    may_grow = True
    heading = re.compile(
        r"""(?P<title>.*?) (\s* [(\[]? \s*
            ((out\ of|max\.?|/) \s* | (?<![\w.,]) (?=[\d.,]+ \s* (points|pts|marks)))
            (?P<most>\d[\d.,]*) \s* (points|pts|marks)? \s* [)\]]?)?""",
        re.VERBOSE | re.IGNORECASE | re.DOTALL,
    )

    def comments_column(self) -> int | None:
        found = self.sheet.titled("comment", "comments", "feedback", "feedback comments")
        return found[0] if len(found) == 1 else None

    def unit_in_doubt(self, column: int) -> str:
        """In "A1 (10%)" or "A1 (sur 20)", the number may be a maximum, a weight or neither."""
        if self.out_of(column) or not re.search(r"%|[(\[].*\d", title := self.sheet.header[column]):
            return ""
        return f"{title!r} may not mean points. To give it a maximum, end it in (out of 100)."
