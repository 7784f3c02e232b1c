"""Put a download's work into the course's submitted/ folder, a student at a time."""

import json
import re
import shutil
import zipfile
from collections import Counter
from contextlib import ExitStack
from hashlib import sha256
from itertools import chain, count
from pathlib import Path

from autograder.intake.files import DAMAGED, Refused, in_zip, require_small
from autograder.intake.lms import Origin, Parcel, sort_out
from course_lib.files import File, in_folder

ORIGIN, TIMESTAMP = ".origin.json", "timestamp.txt"
FORMAT = 1


def receive(download: Path, course: Path, assignment: str) -> list[str]:
    """Returns remarks for the instructor."""
    assignments = {folder.name for folder in course.glob("source/*")}
    with ExitStack() as stack:
        try:
            files = list(
                in_folder(download)
                if download.is_dir()
                else in_zip(stack.enter_context(zipfile.ZipFile(download)))
            )
        except Refused as refusal:
            raise ValueError(f"{download}: {refusal}") from refusal
        except (zipfile.BadZipFile, EOFError) as error:
            raise ValueError(f"{download} is not a whole zip file. Download it again.") from error
        parcels, strays = sort_out(files, assignments)
        if download.is_dir() and not any(parcel.origin.lms for parcel in parcels.values()):
            tops = {file.parts[0] for file in files}
            empty = (f for f in download.glob("[!._]*") if f.is_dir() and f.name not in tops)
            parcels |= {folder.name: Parcel(Origin(), []) for folder in empty}
        if not parcels:
            raise ValueError(f"{download} holds no student's folder, notebook or LMS file.")
        remarks = [f"Passed over {name}, which is nobody's work." for name in strays]
        ids = Counter(safe_name(student).casefold() for student in parcels)
        for student, parcel in parcels.items():
            name = safe_name(student)
            if ids[name.casefold()] > 1:  # two students must never share a folder
                name = f"{name} {sha256(student.encode()).hexdigest()[:6]}"
            if not parcel.origin.lms and not _narrow(parcel, assignment, assignments):
                continue
            if not _store(parcel, course, name, assignment):
                remarks.append(f"Kept the later work of {name}, which the course had already.")
    return remarks


def read_origin(folder: Path) -> Origin:
    if not (folder / ORIGIN).exists():
        return Origin()
    try:
        data = json.loads((folder / ORIGIN).read_bytes())
        return Origin(**data["origin"]) if data["format"] == FORMAT else Origin()
    except (ValueError, TypeError, KeyError):  # under nbgrader collect, a student can supply it
        return Origin()


def safe_name(text: str) -> str:
    """Fit for a folder on any system, and for nbgrader's pages, which do not escape it."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*&]', "_", text).strip(". ")
    return (name if len(name.encode()) <= 120 else f"{name[:20]}…{name[-9:]}") or "_"


def _narrow(parcel: Parcel, assignment: str, assignments: set[str]) -> bool:
    """In nbgrader's layout, take this assignment's folder alone. False if it has only others."""
    mine = [file for file in parcel.files if file.parts[:-1][:1] == (assignment,)]
    rest = [file for file in parcel.files if not assignments & set(file.parts[:-1][:1])]
    only_others = parcel.files and not mine and not rest
    parcel.files = [File(file.parts[1:], file.size, file.read) for file in mine] + rest
    return not only_others


def _store(parcel: Parcel, course: Path, student: str, assignment: str) -> bool:
    target, staged = course / "submitted" / student / assignment, course / "replaced" / ".incoming"
    origin, old = parcel.origin, read_origin(target)
    if origin.lms == old.lms and (origin.local_time, origin.upload) < (old.local_time, old.upload):
        return False
    contents = _contents(parcel)
    digest = sha256(repr(origin).encode())
    for name, content in contents.items():
        digest.update(name.encode() + sha256(content).digest())
    origin.digest = digest.hexdigest()
    if origin.digest == old.digest:  # so the instructor's own mending of it stays
        return True
    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir(parents=True)
    for name, content in contents.items():
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).write_bytes(content)
    (staged / ORIGIN).write_text(json.dumps({"format": FORMAT, "origin": vars(origin)}))
    if target.exists():
        shelf = course / "replaced" / student / assignment
        shelf.mkdir(parents=True, exist_ok=True)
        target.rename(next(shelf / str(n) for n in count(1) if not (shelf / str(n)).exists()))
    target.parent.mkdir(parents=True, exist_ok=True)
    staged.rename(target)
    return True


def _contents(parcel: Parcel) -> dict[str, bytes]:
    """By safe and distinct paths. What cannot be read becomes the origin's problem."""
    contents: dict[str, bytes] = {}
    try:
        require_small(parcel.files)
    except Refused as refusal:
        parcel.origin.problem = str(refusal)
        return contents
    # A time of submission counts only if it is not the student's own upload.
    taken = {TIMESTAMP} if parcel.origin.lms else set()
    paths = [Path(*map(safe_name, file.parts[-6:])) for file in parcel.files]
    taken |= {folder.as_posix().casefold() for path in paths for folder in path.parents}
    for file, path in zip(parcel.files, paths, strict=True):
        others = (path.with_name(f"{n} {path.name}") for n in count(2))
        names = (each.as_posix() for each in chain([path], others))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        try:
            contents[name] = file.read()
        except DAMAGED:
            parcel.origin.problem = f"{file.name} is damaged in the download."
    return contents
