"""A download that the first release took in, taken in again."""

import json
import tarfile
from dataclasses import make_dataclass
from hashlib import sha256
from pathlib import Path

import pytest

from autograder.intake.download import read_download, receive
from autograder.lms.base import Answers
from tests.autograder.classroom import A1, zipped

FIELDS = {"lms": "", "name": "", "late": False, "local_time": "", "upload": 0}
TIME = "2027-01-15-09-00-00"


def take(course, path, assignment=A1):
    return receive(read_download(path, course, Answers()), course, assignment)


def stored_then(course, student, name, /, **fields):
    """One file, with the digest as that release worked it out, and the instructor's mending."""
    origin = FIELDS | fields | {"digest": "", "problem": ""}
    head = repr(make_dataclass("Origin", origin)(**origin)).encode()
    origin["digest"] = sha256(head + name.encode() + sha256(b"work").digest()).hexdigest()
    (folder := course / "submitted" / student / A1).mkdir(parents=True)
    (folder / ".origin.json").write_text(json.dumps({"format": 1, "origin": origin}))
    (folder / name).write_text("mended")
    return folder / name


def work_in(course):
    return {file: file.read_bytes() for file in course.glob("submitted/*/*/[!.]*")}


def test_the_stored_course_keeps_its_students_and_mended_files(tmp_path):
    with tarfile.open(Path(__file__).parents[2] / "data/course_2dd47e8.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    course = tmp_path / "course"
    (course / "submitted/eve" / A1 / "mended.ipynb").write_text("{}")
    before = work_in(course)
    for _ in range(2):
        assert take(course, tmp_path / "a1.zip") == []
        assert take(course, tmp_path / "a2.zip", "a2_linear_svm") == []
    assert work_in(course) == before
    assert not list(course.glob("replaced/*"))


@pytest.mark.parametrize(
    ("entry", "student", "name", "fields"),
    [
        (
            "ann_LATE_7_900_a-1.ipynb",
            "7",
            "a-1.ipynb",
            {"lms": "Canvas", "name": "ann", "late": True, "upload": 900},
        ),
        ("ann_7_link.html", "7", "html", {"lms": "Canvas", "name": "ann"}),
        ("José_7_assignsubmission_file/é.pdf", "7", "├⌐.pdf", {"lms": "Moodle", "name": "Jos├⌐"}),
        ("Ann_7_assignsubmission_file/_a.py", "7", "a.py", {"lms": "Moodle", "name": "Ann"}),
        ("Default_assignsubmission_file/a.pdf", "Default_assignsubmission_file", "a.pdf", {}),
        ("José/a.pdf", "Jos├⌐", "a.pdf", {}),
    ],
)
def test_work_that_is_now_named_otherwise_is_recognized(tmp_path, entry, student, name, fields):
    mended = stored_then(tmp_path, student, name, **fields)
    (download := tmp_path / "download.zip").write_bytes(zipped({entry: b"work"}))
    take(tmp_path, download)
    assert work_in(tmp_path) == {mended: b"mended"}


@pytest.mark.parametrize(
    ("entries", "misread", "fields", "students"),
    [
        (
            [f"HW_{who}_doe_attempt_{TIME}_a.pdf" for who in ("jane", "john")],
            "doe",
            {"local_time": TIME},
            {"jane_doe", "john_doe"},
        ),
        (["red_1_55_900_a.pdf", "blue_1_56_901_a.pdf"], "1", {"upload": 56}, {"55", "56"}),
        (
            ["ann_2027_01_15.ipynb", "bob_2027_01_15.ipynb"],
            "2027",
            {"upload": 1},
            {"ann_2027_01_15", "bob_2027_01_15"},
        ),
    ],
)
def test_a_merged_student_makes_way_for_the_real_ones(tmp_path, entries, misread, fields, students):
    stored_then(tmp_path, misread, "a.pdf", **fields)
    stored_then(tmp_path, "absent", "a.pdf", **fields)
    (download := tmp_path / "download.zip").write_bytes(zipped(dict.fromkeys(entries, b"work")))
    (remark,) = take(tmp_path, download)
    assert remark.startswith(f"{misread} was a misread ID.")
    assert {file.parts[-3] for file in work_in(tmp_path)} == students | {"absent"}
    assert (tmp_path / "replaced" / misread / A1 / "1/a.pdf").read_text() == "mended"
