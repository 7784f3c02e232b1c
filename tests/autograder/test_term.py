"""A term from one course folder, by the commands of the manual alone."""

import shutil
import subprocess
import sys
import tarfile
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

import nbformat
import openpyxl
import pytest

from autograder.samples.formats import FORMATS, Entry, points_possible
from autograder.sheets.sheet import write_table
from course_lib._course.homework.assignment import Assignment, read_notebook
from tests.autograder.classroom import A1, SUMMED, needs_sandbox, table, zipped
from tests.autograder.students import grader, solution

pytestmark = [pytest.mark.slow, needs_sandbox]
HW2, TOTAL = "hw2_doubling", "total (out of 100)"
ADA, BAO, CHLOE, DEV = PEOPLE = 1, 2, 3, 4
"""Ada and Bao do the second assignment together, Chloé is late twice, and Dev does nothing."""
DUE = {A1: datetime(2026, 1, 15, 23, 59), HW2: datetime(2026, 1, 29, 23, 59)}


def run(*arguments, status=0):
    result = grader(*arguments)
    if not isinstance(result.exception, SystemExit | None):
        raise result.exception
    assert result.exit_code == status, result.output
    return result.output


def student(*arguments):
    """In their own unpacked handout, whose library is the one imported."""
    command = sys.executable, "-E", "-m", "course_lib._course.cli", *arguments
    done = subprocess.run(command, cwd="../svm-course", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def answered(name, **answers):
    """The notebook in the student's folder, saved with right answers apart from these."""
    file = Path(f"../svm-course/my-course/assignments/{name}.ipynb")
    work = Assignment(name, read_notebook(file))
    for key, source in (solution(Path(), name) | answers).items():
        work.cells[key].source = source
    nbformat.write(work.notebook, file)
    return file.read_bytes()


def from_the_lms(lms, name, points, work):
    """Writes its download and sheets. `work` has each notebook, and how many hours late it is."""
    files, rows, times, own = {}, [], [["ID", "Submitted"]], {}
    for n in PEOPLE:
        content, late = work.get(n, (b"", 0))
        when = DUE[name] + timedelta(hours=late or -1)
        entry = Entry(n, name, points, when, late, f"{name}.ipynb" * bool(content), content)
        theirs, row = FORMATS[lms](entry)
        rows.append(row)
        if content:
            files |= theirs
            (own[n],) = theirs
            times.append([row.get("ID"), f"{when:%Y-%m-%d %H:%M}"])
    head = [list(rows[0]), *([points_possible(list(rows[0]), points)] if lms == "canvas" else [])]
    write_table(Path("../sheet.csv"), [*head, *(list(row.values()) for row in rows)])
    write_table(Path("../times.csv"), times)
    Path("../download.zip").write_bytes(zipped(files))
    return own


def grade(lms, name):
    said = run("grade", name, "../download.zip", status=3)  # some times are not known yet
    run("times", name, "../times.csv" if lms == "canvas" else "../sheet.csv")
    return said


def mark_the_writing(name, markers):
    """Every part gets its point, and the comment repeats the answer."""
    run("marks", name, "--split", markers)
    sheets = sorted(Path("exports").glob(f"{name}-marks-*.xlsx"))
    assert len(sheets) == markers
    for file in sheets:
        book = openpyxl.load_workbook(file)
        titles, *rows = book.active.iter_rows()
        for row in rows:
            for title, cell in zip((each.value for each in titles), row, strict=True):
                if "out of" in title:
                    cell.value = float(title.split()[-1])
                elif title == "Comment":
                    cell.value = f"You wrote {row[1].value}"
        book.save(file)
    run("marks", name, "--import", *sheets)


def exported(lms, name):
    said = run(
        "export", name, "--roster", "../sheet.csv", *["--canvas-policy-off"] * (lms == "canvas")
    )
    rows = table(f"exports/{name}-roster.csv")[-len(PEOPLE) :]
    column = next(title for title in rows[0] if title == "Grade" or title.startswith(name))
    return said, [row[column] for row in rows], rows


@pytest.mark.parametrize("lms", ["canvas", "moodle"])
def test_a_term(lms, short_course, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(short_course, tmp_path / "class"))
    from_the_lms(lms, A1, 27, {})
    run("class", "../sheet.csv")
    run("policy", "--timezone", "Europe/Paris", "--penalty", 10, "--grace", 15, "--slip-days", 1)
    Path("lectures/syllabus.md").write_text("Week 1")
    run("due", "a1", f"{DUE[A1]:%Y-%m-%d}")
    run("handout", "../first.zip")
    zipfile.ZipFile("../first.zip").extractall(tmp_path)
    student("copy", "my-course")
    mine = tmp_path / "svm-course/my-course"
    assert "Due on Thursday, 2026-01-15, at 23:59" in (mine / f"assignments/{A1}.ipynb").read_text()

    # The first assignment: Chloé spends her slip day.
    work = {
        BAO: (answered(A1, a1_written="essay two", hinge_loss=SUMMED), 0),
        CHLOE: (answered(A1, a1_written="essay three"), 5),
        ADA: (answered(A1, a1_written="essay one"), 0),
    }
    names = from_the_lms(lms, A1, 27, work)
    assert "Mockup" in grade(lms, A1).partition("Handed in nothing")[2]
    assert "Nobody" in run("extend", "a1", "Nobody Known", "2026-01-20", status=1)
    mark_the_writing(A1, 2)
    _, marks, rows = exported(lms, A1)
    assert marks == ["27", "25", "27", ""]
    assert lms == "canvas" or "You wrote essay two" in rows[1]["Feedback comments"]
    pages = zipfile.ZipFile(f"exports/{A1}-feedback.zip")
    assert len(pages.namelist()) == 3
    for n, word in {ADA: "one", BAO: "two", CHLOE: "three"}.items():
        (name,) = (each for each in pages.namelist() if each.startswith(names[n].split("/")[0]))
        page = pages.read(name).decode()
        assert [each for each in ("one", "two", "three") if f"essay {each}" in page] == [word]
        assert ("slip day" in page) == (n == CHLOE)

    # The second is the instructor's own, and reaches a student who keeps her first.
    run("new", HW2)
    run("due", "hw2", f"{DUE[HW2]:%Y-%m-%d}")
    Path("lectures/syllabus.md").write_text(f"[Week 3](../source/{HW2}/{HW2}.ipynb), [4](x.pdf)")
    run("handout", "../second.zip")
    student("update", "../second.zip")
    assert (mine / "syllabus.md").read_text() == f"[Week 3](assignments/{HW2}.ipynb), 4"
    assert (mine / f"assignments/{A1}.ipynb").read_bytes() == work[ADA][0]
    pairs = [
        ["Email", "Name", "Group"],
        *([f"student00{n}@example.edu", Entry(n, A1, 0, None).name, "Pair"] for n in (ADA, BAO)),
    ]
    write_table(tmp_path / "pairs.csv", pairs)
    run("class", "../pairs.csv", "--groups", "hw2")
    points = sum(
        c.metadata.nbgrader.get("points", 0)
        for c in read_notebook(Path(f"source/{HW2}/{HW2}.ipynb")).cells
    )
    work = {
        n: (answered(HW2, hw2_written=f"essay {n}"), late) for n, late in [(ADA, 0), (CHLOE, 5)]
    }
    from_the_lms(lms, HW2, points, work)
    grade(lms, HW2)
    assert "not marked" in run("totals", status=3)
    mark_the_writing(HW2, 1)
    said, marks, _ = exported(lms, HW2)
    assert marks == [f"{each:g}" for each in (points, points, 0.9 * points)] + [""]
    assert "Handed in nothing (1)" in said

    def totals(*options):
        run("totals", *options)
        return [float(row[TOTAL]) for row in table("exports/totals.csv")]

    assert totals("--weight", "a1=27", "--weight", "hw2=73") == [100, 98, 92.7, 0]
    run("extend", "hw2", "Chloé Specimen", "--waive")
    assert totals() == [100, 98, 100, 0]
    assert f"{0.9 * points:g} → {points}" in run("totals").partition("export again (1)")[2]

    run("init", "../next", "--from", ".")
    assert (tmp_path / "next/lectures/syllabus.md").exists() and "Paris" in run(
        "policy", "--course", "../next"
    )
    assert not [*tmp_path.glob("next/class.csv"), *tmp_path.glob("next/submitted/*")]
    assert (tmp_path / "next/hidden/seed.txt").read_text() != Path("hidden/seed.txt").read_text()


def test_a_course_of_the_last_release_joins_in(tmp_path, monkeypatch):
    """Its a1 came from Blackboard, by username, and its a2 from Moodle, by number."""
    with tarfile.open(Path(__file__).parents[1] / "data/course_2dd47e8.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path / "course")
    handed_in = {file: file.read_bytes() for file in Path("submitted").rglob("*.ipynb")}
    names = {"ann": "Ann Lee", "bob": "Bob Núñez", "cat": "Cat", "dan": "Dan", "eve": "Eve"}
    write_table(tmp_path / "roster.csv", [["Username", "Name"], *names.items()])
    run("class", "../roster.csv")
    run("policy", "--timezone", "Asia/Tokyo", "--penalty", 50)  # its own terms still hold
    run("totals", status=3)
    rows = {row["id"]: row for row in table("exports/totals.csv")}
    first, second = (next(t for t in rows["ann"] if t.startswith(name)) for name in ("a1", "a2"))
    assert [rows[who][first] for who in names] == ["26.5", "21.6", "23", "8", ""]
    assert [rows[who][second] for who in ("ann", "bob")] == ["26", "19.2"]
    assert rows["eve"][TOTAL] == ""
    run("grade", "a2", "../a2.zip")
    run("export", "a2")
    assert [row["total"] for row in table("exports/a2_linear_svm.csv")][:2] == ["26", "19.2"]
    pages = zipfile.ZipFile("exports/a2_linear_svm-feedback.zip").namelist()
    assert [name.split("_assign")[0] for name in pages] == ["Ann Lee_41", "Bob Núñez_42"]
    run("handout", "../handout.zip")
    assert len(list(Path("lectures").glob("*.ipynb"))) == 15
    assert handed_in == {file: file.read_bytes() for file in Path("submitted").rglob("*.ipynb")}
