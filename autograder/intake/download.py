"""Put a download's work into the course's submitted/ folder, a student at a time."""

import json
import re
import shutil
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain, count
from pathlib import Path

from autograder.intake import earlier
from autograder.intake.archives import DAMAGED, Refused, in_zip, require_small
from autograder.lms import Answers, blackboard, canvas, sort_out
from autograder.lms.base import Origin, Parcel
from course_lib._course.files import File, in_folder, write_whole

ORIGIN, TIMESTAMP = ".origin.json", "timestamp.txt"
SAMPLE = ".sample-class"
"""At the top of a download that sample-class made, where no student can put a file."""
FORMAT = 1


@dataclass
class Download:
    parcels: dict[str, Parcel]
    names: list[str]
    strays: list[str]
    sample: bool


@contextmanager
def open_download(path: Path, course: Path, answers: Answers) -> Iterator[Download]:
    """Sorted by student, or refused whole. Nothing is written."""
    with ExitStack() as stack:
        try:
            if path.is_dir():
                files, sample = list(in_folder(path)), (path / SAMPLE).exists()
            else:
                archive = stack.enter_context(zipfile.ZipFile(path))
                files, sample = list(in_zip(archive)), SAMPLE in archive.namelist()
            known = {folder.name for folder in course.glob("submitted/*")}
            parcels, strays = sort_out(files, _assignments(course), known, answers)
        except (Refused, ValueError) as refusal:
            raise ValueError(f"{path}: {refusal}") from refusal
        except (zipfile.BadZipFile, EOFError) as error:
            raise ValueError(f"{path} is not a whole zip file. Download it again.") from error
        if path.is_dir() and not any(parcel.origin.lms for parcel in parcels.values()):
            tops = {file.parts[0] for file in files}
            empty = (f for f in path.glob("[!._]*") if f.is_dir() and f.name not in tops)
            parcels |= {folder.name: Parcel(Origin()) for folder in empty}
        if not parcels:
            lms = answers.lms
            what = "folder, notebook or LMS file" if lms in (None, "folders") else f"{lms} file"
            raise ValueError(f"{path} holds no student's {what}.")
        yield Download(parcels, [file.name for file in files], strays, sample)


def receive(download: Download, course: Path, assignment: str) -> list[str]:
    """Returns remarks for the instructor."""
    remarks = [f"Passed over {name}, which is nobody's work." for name in download.strays]
    ids = Counter(safe_name(student).casefold() for student in download.parcels)
    others = {folder.parent.name for folder in course.glob(f"submitted/*/{assignment}")}
    assignments = _assignments(course)
    for student, parcel in download.parcels.items():
        name = safe_name(student)
        if ids[name.casefold()] > 1:  # two students must never share a folder
            name = f"{name} {sha256(student.encode()).hexdigest()[:6]}"
        others.discard(name := earlier.stored_as(course, name, assignment))
        parcel.origin.sample = download.sample
        if not parcel.origin.lms and not _narrow(parcel, assignment, assignments):
            continue
        if not _store(parcel, course, name, assignment):
            remarks.append(f"Kept the later work of {name}, which the course had already.")
    for name in sorted(others):
        folder = course / "submitted" / name / assignment
        if earlier.misread(name, read_origin(folder), download.names):
            remarks.append(f"{name} was a misread ID. Its files are now in {_shelve(folder)}.")
    return remarks


def read_origin(folder: Path) -> Origin:
    if not (folder / ORIGIN).exists():
        return Origin()
    try:
        data = json.loads((folder / ORIGIN).read_bytes())
        return Origin(**data["origin"]) if data["format"] == FORMAT else Origin()
    except (ValueError, TypeError, KeyError):  # under nbgrader collect, a student can supply it
        return Origin()


def write_origin(folder: Path, origin: Origin) -> None:
    write_whole(folder / ORIGIN, json.dumps({"format": FORMAT, "origin": vars(origin)}))


def safe_name(text: str) -> str:
    """Fit for a folder on any system, and for nbgrader's pages, which do not escape it."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*&]', "_", text).strip(". ")
    return (name if len(name.encode()) <= 120 else f"{name[:20]}…{name[-9:]}") or "_"


def _assignments(course: Path) -> set[str]:
    return {folder.name for folder in course.glob("source/*")}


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
    origin.digest, origin.name = _digest(origin, contents), origin.name or old.name
    if old.digest == origin.digest or old.digest in earlier.first_digests(old, origin, contents):
        same = replace(
            old, lms=origin.lms, name=origin.name, late=origin.late, digest=origin.digest
        )
        if same != old:  # the files stay, and so does the instructor's own mending of them
            write_origin(target, same)
        return True
    if origin.lms == canvas.NAME:
        contents = canvas.under_own_names(contents)
    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir(parents=True)
    for name, content in contents.items():
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).write_bytes(content)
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
        except DAMAGED:
            parcel.origin.problem = f"{file.name} is damaged in the download."
    return contents
