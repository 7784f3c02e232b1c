"""Whose file is this? The names that Canvas, Moodle and Blackboard give in their downloads."""

import re
from dataclasses import dataclass, replace

from autograder.intake.files import ARCHIVES
from course_lib.files import File

PATTERNS = {
    "Moodle": r"(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)[_/]*(?P<file>.+)",
    "Blackboard": r"(?P<title>[^/]+)_(?P<id>[^_/]+)_[^\W\d_]+_"
    r"(?P<time>\d{4}(?:-\d\d){5})_?(?P<file>.+)",
    "Canvas": r"(?P<name>[^/]+?)_(?P<late>(?i:late)_)?(?P<id>\d+)_"
    r"(?P<upload>\d+|text|link)_?(?P<file>.+)",
}


@dataclass
class Origin:
    """What a download says about one student's work. It is kept beside that work."""

    lms: str = ""
    name: str = ""
    late: bool = False
    local_time: str = ""
    """As the LMS wrote it, in its own time zone."""
    upload: int = 0
    """Canvas's number for the file, which grows with time."""
    digest: str = ""
    problem: str = ""


@dataclass
class Parcel:
    origin: Origin
    files: list[File]


def sort_out(files: list[File], assignments: set[str]) -> tuple[dict[str, Parcel], list[str]]:
    """Each student's latest files by ID, and the names of the files that are nobody's."""
    while _wrapped(files, assignments):
        files = [replace(file, parts=file.parts[1:]) for file in files]
    matches = [_match(file) for file in files]
    titles = [found["title"] for lms, found in matches if lms == "Blackboard"]
    parcels: dict[str, Parcel] = {}
    strays = []
    for file, (lms, found) in zip(files, matches, strict=True):
        if lms:
            student = _username(found, titles) if lms == "Blackboard" else found["id"]
            time, upload = found.get("time", ""), found.get("upload", "")
            origin = Origin(lms, found.get("name", ""), bool(found.get("late")), time)
            origin.upload = int(upload) if upload.isdecimal() else 0
            receipt = lms == "Blackboard" and found["file"] == ".txt"
            parts = ("Blackboard receipt.txt",) if receipt else tuple(found["file"].split("/"))
        elif len(file.parts) > 1:
            student, origin, parts = file.parts[0], Origin(), file.parts[1:]
        elif file.name.lower().endswith((".ipynb", *ARCHIVES)):
            student, origin, parts = re.sub(r"(\.tar)?\.\w+$", "", file.name), Origin(), file.parts
        else:
            strays.append(file.name)
            continue
        parcel = parcels.setdefault(student, Parcel(origin, []))
        if origin.local_time > parcel.origin.local_time:  # a later attempt
            parcel = parcels[student] = Parcel(origin, [])
        if origin.local_time == parcel.origin.local_time:
            parcel.files.append(replace(file, parts=parts))
            parcel.origin.late |= origin.late
            parcel.origin.upload = max(origin.upload, parcel.origin.upload)
    return parcels, strays


def _match(file: File) -> tuple[str, dict[str, str]]:
    for lms, pattern in PATTERNS.items():
        # Only Moodle makes folders. Any other folder's name is a student's, whatever it looks like.
        if (lms == "Moodle" or len(file.parts) == 1) and (
            found := re.fullmatch(pattern, file.name)
        ):
            return lms, found.groupdict("")
    return "", {}


def _username(found: dict[str, str], titles: list[str]) -> str:
    """Titles and usernames may both hold underscores. The title is what every file shares."""
    title = min(titles, key=len)
    whole = f"{found['title']}_{found['id']}"
    return whole.removeprefix(f"{title}_") if whole.startswith(f"{title}_") else found["id"]


def _wrapped(files: list[File], assignments: set[str]) -> bool:
    """Whether everything lies in one folder that holds a class, and not one student's work."""
    if len({file.parts[0] for file in files}) != 1 or any(len(f.parts) < 2 for f in files):
        return False
    if _match(files[0])[0]:
        return False
    inside = [replace(file, parts=file.parts[1:]) for file in files]
    folders = {file.parts[0] for file in inside if len(file.parts) > 1} - assignments
    notebooks = {file.parts[0] for file in inside if file.name.endswith((".ipynb", *ARCHIVES))}
    from_an_lms = sum(bool(_match(file)[0]) for file in inside) > 1
    deeper = len(folders) == 1 and not notebooks - folders and _wrapped(inside, assignments)
    return from_an_lms or len(folders & notebooks) > 1 or len(notebooks) > 5 or deeper
