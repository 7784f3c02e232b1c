"""A module for each LMS. To add one, write its module and put it in SYSTEMS. A module has

claims(file)          whether a file is named as in its download
read(files, answers)  a Parcel for each of those files
NAME                  which it gives as the `lms` of each Origin
ID_COLUMN             the title under which its grade sheet has the same IDs, if it does
Grades                a Gradesheet
feedback_name(student, origin, page)   the page's name in the zip that goes back,
UPLOAD                and what to do with that zip

samples/formats.py makes up its download and its sheet for sample-class.
"""

import re
from types import ModuleType

from autograder.lms import blackboard, brightspace, canvas, folders, moodle
from autograder.lms.base import Answers, Gradesheet, Origin, Parcel
from autograder.sheets.sheet import Sheet
from course_lib._course.files import File

SYSTEMS: dict[str, ModuleType] = {
    "canvas": canvas,
    "blackboard": blackboard,
    "moodle": moodle,
    "brightspace": brightspace,
    "folders": folders,  # last, since it takes what no other does
}
UNREADABLE = {
    r"submission_metadata\.yml": "This is Gradescope's download, whose students and times "
    "svm-grader cannot read.",
    canvas.ANONYMOUS: "Canvas's anonymous grading hides whose work this is, so no mark could "
    "reach its grade sheet. Turn that off, and download again.",
}


def sort_out(files: list[File], answers: Answers) -> tuple[dict[str, Parcel], list[str]]:
    """Each student's latest files by ID, and the names of the files that are nobody's."""
    system, inner = (folders, files) if answers.lms == "folders" else _system(files, answers.lms)
    if system is folders:
        inner = folders.class_in(files, answers)
    parcels: dict[str, Parcel] = {}
    claimed = list(filter(system.claims, inner))
    for file, new in zip(claimed, system.read(claimed, answers), strict=True):
        own = parcels.setdefault(new.student, Parcel(new.student, new.origin, []))
        if own.origin.name != new.origin.name:
            raise ValueError(
                f"{own.origin.name} and {new.origin.name} both have the number {new.student}. "
                "Download one assignment alone, or if it is from no LMS, pass --lms folders."
            )
        if new.origin.local_time > own.origin.local_time:  # a later attempt
            parcels[new.student] = own = new
        elif new.origin.local_time < own.origin.local_time:
            continue
        else:
            own.files += new.files
            own.origin.late |= new.origin.late
            own.origin.upload = max(own.origin.upload, new.origin.upload)
        entry = file.parts[0] + "/" * bool(file.parts[1:])
        if system is not folders and entry not in own.origin.entries:
            own.origin.entries.append(entry)
    strays = [file.name for file in inner if not system.claims(file)]
    if system is brightspace:
        strays = [name for name in strays if name != brightspace.INDEX]
        if unread := [name for name in strays if brightspace.NUMBERS.match(name)]:
            raise ValueError(f"{unread[0]} is a student's, but its name has no time to be read.")
    return parcels, strays


def gradesheet(sheet: Sheet, students: dict[str, Origin], ids: str | None) -> Gradesheet:
    kinds = (system.Grades(sheet, students, ids) for system in SYSTEMS.values())
    grades = next(kind for kind in kinds if kind.fits())
    # Other columns can hold the same words or numbers as the one that the LMS means.
    sources = [origin.lms for origin in students.values()]
    own = (system.ID_COLUMN for system in SYSTEMS.values() if system.NAME in sources)
    grades.usual_ids = next((title for title in own if title and sheet.titled(title)), None)
    return grades


def _system(files: list[File], told: str | None) -> tuple[ModuleType, list[File]]:
    """The LMS that every piece of work agrees on, and the files without any folders around them."""
    wrapped = False
    while True:
        for name, cause in UNREADABLE.items():
            if any(re.fullmatch(name, file.parts[0]) for file in files):
                raise ValueError(cause)
        named = {lms: {f.name for f in files if each.claims(f)} for lms, each in SYSTEMS.items()}
        work, likeliest = named.pop("folders"), max(named, key=lambda lms: len(named[lms]))
        if named[likeliest] or not folders.in_one_folder(files):
            break
        files, wrapped = folders.one_level_down(files), True
    if not (told or named[likeliest]) and any(map(brightspace.NUMBERS.match, work)):
        return brightspace, files  # with times that it will refuse
    if told or not named[likeliest]:
        return SYSTEMS[told or "folders"], files
    whole = [lms for lms, own in named.items() if own and work <= own]
    lone = wrapped and len(files) == len(files[0].parts) == 1  # the folder may be its student's
    if len(whole) == 1 and not lone:
        return SYSTEMS[whole[0]], files
    odd = sorted(work - named[likeliest])
    raise ValueError(
        f"{min(named[likeliest])} is named as by {likeliest.title()}, but "
        f"{f'{odd[0]} is not' if odd else 'could be from elsewhere'}. "
        f"Say what the download is, with --lms {'|'.join(SYSTEMS)}."
    )
