"""A module for each LMS, which knows the names in its download and the shape of its grade sheet.

Each has `claims(file)`, `read(files)` and a `Grades` class. Here one is chosen, for a whole file.
"""

import re
from dataclasses import dataclass
from types import ModuleType

from autograder.lms import blackboard, canvas, folders, moodle
from autograder.lms.base import Origin, Parcel
from autograder.lms.gradesheet import Gradesheet
from autograder.sheets.sheet import Sheet
from course_lib._course.files import File

SYSTEMS: dict[str, ModuleType] = {
    "canvas": canvas,
    "moodle": moodle,
    "blackboard": blackboard,
    "folders": folders,
}
UNREADABLE = {
    r"\d+-\d+ - .+ - .+": "This is Brightspace's download, whose attempts and times "
    "svm-grader cannot read.",
    r"submission_metadata\.yml": "This is Gradescope's download, whose students and times "
    "svm-grader cannot read.",
    canvas.ANONYMOUS: "Canvas's anonymous grading hides whose work this is, so no mark could "
    "reach its grade sheet. Turn that off, and download again.",
}


@dataclass
class Answers:
    """The instructor's, to what a download's names leave in doubt."""

    lms: str | None = None
    groups: bool | None = None
    title: str | None = None


def sort_out(
    files: list[File], assignments: set[str], students: set[str], answers: Answers
) -> tuple[dict[str, Parcel], list[str]]:
    """Each student's latest files by ID, and the names of the files that are nobody's."""
    lms = answers.lms
    inner = files
    while folders.in_one_folder(inner) and not (moodle.claims(inner[0]) or _unreadable(inner)):
        inner = folders.one_level_down(inner)
    if lms != "folders" and (cause := _unreadable(inner)):
        raise ValueError(cause)
    system = SYSTEMS[lms or _recognized(inner, wrapped=inner is not files)]
    if system is folders:
        inner = folders.class_in(files, assignments, students, told=bool(lms))
    claimed = list(filter(system.claims, inner))
    options = {canvas: (answers.groups,), blackboard: (assignments, answers.title)}
    parcels = system.read(claimed, *options.get(system, ()))
    return parcels, [file.name for file in inner if not system.claims(file)]


def gradesheet(sheet: Sheet, students: dict[str, Origin]) -> Gradesheet:
    kinds = canvas.Grades, blackboard.Grades, moodle.Grades
    fitting = (kind for kind in kinds if kind.fits(sheet, students))
    return next(fitting, folders.Grades)(sheet, students)


def _unreadable(files: list[File]) -> str:
    tops = {file.parts[0] for file in files}
    found = (why for name, why in UNREADABLE.items() if any(re.fullmatch(name, t) for t in tops))
    return next(found, "")


def _recognized(files: list[File], wrapped: bool) -> str:
    """The LMS that every piece of work agrees on."""
    named = {
        lms: list(filter(SYSTEMS[lms].claims, files)) for lms in ("canvas", "moodle", "blackboard")
    }
    if not any(named.values()):
        return "folders"
    work = {file.name for file in files if folders.claims(file)}
    whole = [lms for lms, own in named.items() if own and work <= {file.name for file in own}]
    if "blackboard" in whole and not blackboard.possible_titles(named["blackboard"]):
        whole.remove("blackboard")
    if "blackboard" in whole and any(map(blackboard.username_in, named["blackboard"])):
        return "blackboard"
    lone = wrapped and len(files) == 1 and whole != ["moodle"]  # the folder may be a student's
    if len(whole) == 1 and not lone:
        return whole[0]
    likeliest = max(named, key=lambda lms: len(named[lms]))
    odd = sorted(work - {file.name for file in named[likeliest]})
    raise ValueError(
        f"{named[likeliest][0].name} is named as by {likeliest.title()}, but "
        f"{f'{odd[0]} is not' if odd else 'could be from elsewhere'}. "
        f"Say what the download is, with --lms {'|'.join(SYSTEMS)}."
    )
