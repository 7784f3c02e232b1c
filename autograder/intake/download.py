"""Put a download's work into the course's submitted/ folder, a student at a time."""

import json
import re
import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from autograder.intake import earlier
from autograder.intake.archives import Refused, in_zip, require_small
from autograder.lms import blackboard, canvas, sort_out
from autograder.lms.base import Answers, Origin, Parcel
from course_lib._course.files import in_folder, read_stored, write_stored, write_whole

ORIGIN, TIMESTAMP = ".origin.json", "timestamp.txt"
SAMPLE = ".sample-class"
"""At the top of a download that sample-class made, where no student can put a file."""


@dataclass
class Download:
    parcels: dict[str, Parcel]
    names: list[str]
    strays: list[str]
    sample: bool


def read_download(path: Path, course: Path, answers: Answers) -> Download:
    """Sorted by student, or refused whole. Nothing is written."""
    answers.assignments = {folder.name for folder in course.glob("source/*")}
    answers.students = {folder.name for folder in course.glob("submitted/*")}
    try:
        if path.is_dir():
            files, sample = list(in_folder(path)), (path / SAMPLE).exists()
        else:  # it stays open for as long as its files are held
            files, sample = list(in_zip(archive := ZipFile(path))), SAMPLE in archive.namelist()
        parcels, strays = sort_out(files, answers)
    except (Refused, ValueError) as refusal:
        raise ValueError(f"{path}: {refusal}") from refusal
    except (BadZipFile, EOFError) as error:
        raise ValueError(f"{path} is not a whole zip file. Download it again.") from error
    if not any(parcel.origin.lms for parcel in parcels.values()):
        empty = {each.name for each in path.glob("[!._]*/")} - {file.parts[0] for file in files}
        parcels |= {name: Parcel(name, Origin(), []) for name in empty}
    if not parcels:
        raise ValueError(f"{path} holds no student's work, as {answers.lms or 'any LMS'} names it.")
    return Download(parcels, [file.name for file in files], strays, sample)


def receive(download: Download, course: Path, assignment: str) -> list[str]:
    """Returns remarks for the instructor."""
    remarks = [f"Passed over {name}, which is nobody's work." for name in download.strays]
    ids = Counter(safe_name(student).casefold() for student in download.parcels)
    others = {folder.parent.name: folder for folder in course.glob(f"submitted/*/{assignment}")}
    for student, parcel in download.parcels.items():
        name = safe_name(student)
        if ids[name.casefold()] > 1:  # two students must never share a folder
            name = f"{name} {sha256(student.encode()).hexdigest()[:6]}"
        others.pop(name := earlier.stored_as(course, name, assignment), None)
        parcel.origin.sample, target = download.sample, course / "submitted" / name / assignment
        if _narrow(parcel, course, assignment) and not _store(parcel, target):
            remarks.append(f"Kept the later work of {name}, which the course had already.")
    for name, folder in sorted(others.items()):
        if earlier.misread(name, read_origin(folder), download.names):
            remarks.append(f"{name} was a misread ID. Its files are now in {_shelve(folder)}.")
    return remarks


def read_origin(folder: Path) -> Origin:
    with suppress(ValueError):  # under nbgrader collect, a student can supply the file
        return read_stored(folder / ORIGIN, lambda origin: Origin(**origin)) or Origin()
    return Origin()


def write_origin(folder: Path, origin: Origin) -> None:
    if origin != read_origin(folder):
        write_stored(folder / ORIGIN, {"origin": vars(origin)})


def safe_name(text: str) -> str:
    """Fit for a folder on any system, and for nbgrader's pages, which do not escape it."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*&]', "_", text).strip(". ")
    return (name if len(name.encode()) <= 120 else f"{name[:20]}…{name[-9:]}") or "_"


def _narrow(parcel: Parcel, course: Path, assignment: str) -> bool:
    """In nbgrader's layout, take this assignment's folder alone. False if it has only others."""
    if parcel.origin.lms or not parcel.files:
        return True
    assignments = {folder.name for folder in course.glob("source/*")}
    mine = [file for file in parcel.files if file.parts[:-1][:1] == (assignment,)]
    rest = [file for file in parcel.files if not assignments & set(file.parts[:-1][:1])]
    parcel.files = [replace(file, parts=file.parts[1:]) for file in mine] + rest
    return bool(parcel.files)


def _store(parcel: Parcel, target: Path) -> bool:
    origin, old = parcel.origin, read_origin(target)
    if origin.lms == old.lms and (origin.local_time, origin.upload) < (old.local_time, old.upload):
        return False
    contents = _contents(parcel)
    origin.digest, origin.name = _digest(origin, contents), origin.name or old.name
    if old.digest == origin.digest or old.digest in earlier.first_digests(old, origin, contents):
        # The files stay, and so does the instructor's own mending of them.
        old = replace(old, lms=origin.lms, name=origin.name, late=origin.late, digest=origin.digest)
        write_origin(target, replace(old, entries=origin.entries))
        return True
    if origin.lms == canvas.NAME:
        contents = canvas.under_own_names(contents)
    shutil.rmtree(staged := target.parents[2] / "replaced" / ".incoming", ignore_errors=True)
    for name, content in contents.items():
        write_whole(staged / name, content)
    write_origin(staged, origin)
    if target.exists():
        _shelve(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    staged.rename(target)
    return True


def _digest(origin: Origin, contents: dict[str, bytes]) -> str:
    """Of what the student handed in. A receipt also shows the grade, which changes."""
    sums = {n: sha256(c).hexdigest() for n, c in contents.items() if n != blackboard.RECEIPT}
    handed_in = [origin.lms, origin.local_time, origin.upload, origin.problem, sums]
    return sha256(json.dumps(handed_in, sort_keys=True).encode()).hexdigest()


def _shelve(folder: Path) -> Path:
    shelf = folder.parents[2] / "replaced" / folder.parent.name / folder.name
    shelf.mkdir(parents=True, exist_ok=True)
    return folder.rename(next(shelf / str(n) for n in count(1) if not (shelf / str(n)).exists()))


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
        except OSError:
            parcel.origin.problem = f"{file.name} is damaged in the download."
    return contents
