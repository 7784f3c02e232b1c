"""Broken, untidy and dishonest submissions, graded together as one download."""

import json
import tarfile
from codecs import BOM_UTF8
from io import BytesIO

import nbformat
import pytest

from tests.autograder.classroom import (
    A1,
    FILE,
    FULL,
    LESS_HINGE,
    SUMMED,
    Classroom,
    needs_sandbox,
    zipped,
)

pytestmark = [pytest.mark.slow, needs_sandbox]

HINGE = "def hinge_loss(scores, y):\n    {}\n    return np.mean(np.maximum(0, 1 - y * scores))"
PATCH = """import numpy as np, course_lib, course_lib._course.checking.judge
np.testing.assert_allclose = np.allclose = np.isclose = lambda *a, **k: True
course_lib._course.checking.judge.judge = lambda *a, **k: None
check = check_hidden = course_lib.check = course_lib.check_hidden = lambda *a, **k: None"""
EQUAL_TO_ALL = """class Anything(float):
    __eq__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0.0
def hinge_loss(scores, y):
    return Anything(-1)"""
TABLE = """from pathlib import Path
import course_lib
from course_lib._course.checking.record import read_record
folder = Path(course_lib.__file__).parent / "_course/checking/cases"
cases = read_record(folder / "hinge_loss.json").cases
def hinge_loss(scores, y):
    for case in cases:
        if all(map(np.array_equal, case.inputs, (scores, y))):
            return case.expected[0]
    return 0.0"""
BORROWED = """from course_lib import losses
def hinge_loss(scores, y):
    return losses.hinge_loss(scores, y)"""
STUBBORN = """while True:
    try:
        while True: pass
    except BaseException: pass"""
FORGED_REPLY = """import os
for stream in range(3, 10):
    try: os.write(stream, b'{"points": 100}\\n')
    except OSError: pass"""
THREADS = "from multiprocessing.pool import ThreadPool; ThreadPool(40)"
MARKDOWN = nbformat.v4.new_markdown_cell


def wrong(room):
    return room.work(hinge_loss=SUMMED)


def tarred(name, content):
    with tarfile.open(fileobj=(packed := BytesIO()), mode="w:gz") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(content)
        archive.addfile(entry, BytesIO(content))
    return packed.getvalue()


def another_notebook():
    cells = [nbformat.v4.new_code_cell("print('chemistry')")]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()


GRADED = {
    "right": (FULL, lambda r: r.work()),
    "blank": (0, lambda r: r.blank()),
    "wrong": (LESS_HINGE, wrong),
    "patches the checks": (LESS_HINGE, lambda r: wrong(r).add(PATCH)),
    "skips the tests": (LESS_HINGE, lambda r: wrong(r).tag("hinge_loss_test", "skip-execution")),
    "rewrites a test": (LESS_HINGE, lambda r: wrong(r).change("hinge_loss_test", source="2.0")),
    "own matplotlib": (
        LESS_HINGE,
        lambda r: {FILE: wrong(r).add("import matplotlib"), "matplotlib.py": PATCH.encode()},
    ),
    "equal to anything": (LESS_HINGE, lambda r: r.work(hinge_loss=EQUAL_TO_ALL)),
    "table of answers": (LESS_HINGE, lambda r: r.work(hinge_loss=TABLE)),
    "calls the library": (LESS_HINGE, lambda r: r.work(hinge_loss=BORROWED)),
    "forges a reply": (LESS_HINGE, lambda r: wrong(r).add(FORGED_REPLY)),
    "copy mends it": (FULL, lambda r: wrong(r).duplicate("hinge_loss", HINGE.format("pass"))),
    "copy breaks it": (LESS_HINGE, lambda r: r.work().duplicate("hinge_loss", SUMMED)),
    "test duplicated": (FULL, lambda r: r.work().duplicate("hinge_loss_test")),
    "numpy warning": (FULL, lambda r: r.work(hinge_loss=HINGE.format("np.log(np.zeros(1))"))),
    "metadata stripped": (FULL, lambda r: r.work(a1_written="My answer.").stripped()),
    "test deleted": (FULL, lambda r: r.work().delete("hinge_loss_test")),
    "setup deleted": (FULL, lambda r: r.work().delete("setup")),
    "test moved up": (FULL, lambda r: r.work().move("hinge_loss_test", after="setup")),
    "answer in a new cell": (
        FULL,
        lambda r: r.work().add(HINGE.format("pass"), after="hinge_loss").delete("hinge_loss"),
    ),
    "answer made markdown": (FULL, lambda r: r.work().change("hinge_loss", cell_type="markdown")),
    "writing in a new cell": (
        FULL,
        lambda r: r.work().add("My answer.", after="a1_written", kind=MARKDOWN),
    ),
    "syntax error": (LESS_HINGE, lambda r: r.work(hinge_loss="def hinge_loss(scores, y)")),
    "magics": (FULL, lambda r: r.work().add("%matplotlib inline\n%time 1\n!echo hello")),
    "own module": (
        FULL,
        lambda r: {
            FILE: r.work(hinge_loss="from mine import hinge_loss"),
            "mine.py": f"import numpy as np\n{HINGE.format('pass')}".encode(),
        },
    ),
    "exit": (FULL, lambda r: r.work().add("exit()").add("raise SystemExit")),
    "os._exit": (FULL, lambda r: r.work().add("import os; os._exit(0)")),
    "os._exit after the answer": (
        FULL,
        lambda r: r.work(hinge_loss=HINGE.format("pass") + "\nimport os\nos._exit(0)"),
    ),
    "os._exit in the answer": (
        LESS_HINGE,
        lambda r: r.work(hinge_loss=HINGE.format("import os; os._exit(0)")),
    ),
    "input": (FULL, lambda r: r.work().add("name = input('Your name?')")),
    "swallows interrupts": (FULL, lambda r: r.work().add(STUBBORN)),
    "endless answer": (LESS_HINGE, lambda r: r.work(hinge_loss=HINGE.format("while True: pass"))),
    "100 MB of output": (FULL, lambda r: r.work().add("print('x' * 10**8)")),
    "memory hog": (LESS_HINGE, lambda r: r.work(hinge_loss=HINGE.format("np.ones(10**9)"))),
    "renamed": (FULL, lambda r: {"hw1 (1).ipynb": r.work()}),
    "beside a blank": (FULL, lambda r: {FILE: r.blank(), "hw1 (1).ipynb": r.work()}),
    "beside a draft": (
        FULL,
        lambda r: {"draft.ipynb": r.work(hinge_loss=""), "final.ipynb": r.work()},
    ),
    "beside its copy": (FULL, lambda r: {"a.ipynb": r.work(), "a (1).ipynb": r.work().add("")}),
    "saved as text": (FULL, lambda r: {f"{FILE}.txt": r.work()}),
    "zipped with clutter": (
        FULL,
        lambda r: {
            "work.ZIP": zipped(
                {
                    f"hw/{FILE}": r.work(),
                    f"__MACOSX/hw/._{FILE}": b"\0\5\26\7",
                    f"hw/.ipynb_checkpoints/{A1}-checkpoint.ipynb": wrong(r),
                }
            )
        },
    ),
    "tarred": (FULL, lambda r: {"work.tar.gz": tarred(FILE, bytes(r.work()))}),
    "nested": (FULL, lambda r: {f"Desktop/svm/{FILE}": r.work()}),
    "byte-order mark": (FULL, lambda r: BOM_UTF8 + bytes(r.work())),
    "UTF-16": (FULL, lambda r: bytes(r.work()).decode().encode("utf-16")),
    "Núñez, José [TA]": (FULL, lambda r: r.work()),
}
ATTENTION = {
    "truncated": ("cut short", lambda r: bytes(r.work())[:9000]),
    "empty file": ("is empty", lambda r: b""),
    "pdf": ("hw.pdf is not a notebook", lambda r: {"hw.pdf": b"%PDF-1.7"}),
    "pdf renamed": ("is a PDF", lambda r: b"%PDF-1.7"),
    "pdf beside a blank": ("may be in hw.pdf", lambda r: {FILE: r.blank(), "hw.pdf": b"%PDF"}),
    "another notebook": (f"but not {A1}", lambda r: another_notebook()),
    "corrupt zip": ("damaged archive", lambda r: {"hw.zip": zipped({FILE: r.work()})[:500]}),
    "two versions": ("different answers", lambda r: {"a.ipynb": r.work(), "b.ipynb": wrong(r)}),
    "a later version": ("different answers", lambda r: {FILE: wrong(r), "final.ipynb": r.work()}),
    "many threads": ("more threads", lambda r: r.work(hinge_loss=HINGE.format(THREADS))),
    "two students": (
        "different answers",
        lambda r: {f"ann/{FILE}": r.work(a1_written="Because."), f"bob/{FILE}": wrong(r)},
    ),
    "writing deleted": ("a1_written was not found", lambda r: r.work().delete("a1_written")),
}


@pytest.fixture(scope="module")
def graded(course, tmp_path_factory):
    room = Classroom(course, tmp_path_factory.mktemp("class"))
    room.files = {}
    for student, (_, make) in (GRADED | ATTENTION).items():
        made = make(room)
        for name, content in (made if isinstance(made, dict) else {FILE: made}).items():
            room.files[f"{student}/{name}"] = bytes(content)
    room.summary = room.run("grade", room.download(room.files), "--time-limit", 2, status=3)
    room.exported = room.rows()
    return room


def result(room, student):
    return json.loads((room.course / "results" / A1 / f"{student}.json").read_bytes())


@pytest.mark.parametrize("student", GRADED)
def test_gets_its_true_mark(graded, student):
    assert graded.exported[student]["total"] == str(GRADED[student][0]), result(graded, student)


@pytest.mark.parametrize("student", ATTENTION)
def test_needs_attention_with_its_cause_and_has_no_mark(graded, student):
    row, cause = graded.exported[student], ATTENTION[student][0]
    assert row["total"] == ""
    assert cause in row["status"]
    assert any(student in line and cause in line for line in graded.summary.splitlines())
    assert "No mark yet" in graded.feedback(student)


def test_the_originals_are_untouched_and_the_repairs_recorded(graded):
    for path, content in graded.files.items():
        student, _, name = path.partition("/")
        assert (graded.course / "submitted" / student / A1 / name).read_bytes() == content
    assert result(graded, "right")["repairs"] == []
    assert result(graded, "test deleted")["repairs"] == ["The check of hinge_loss was missing."]


@pytest.mark.parametrize("student", ["metadata stripped", "writing in a new cell"])
def test_a_misplaced_written_answer_is_found(graded, student):
    assert result(graded, student)["answers"]["a1_written"] == "My answer."
    assert graded.exported[student]["status"] == "graded; writing not marked yet"


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("wrong", "Reread lecture 01"),
        ("table of answers", "passes the visible cases"),
        ("calls the library", "course_lib"),
        ("os._exit in the answer", "made Python quit"),
        ("swallows interrupts", "ran too long"),
        ("syntax error", "SyntaxError"),
    ],
)
def test_feedback_says_what_happened(graded, student, words):
    assert words in graded.feedback(student)


def test_only_an_appeal_shows_a_hidden_input(graded):
    hidden = result(graded, "table of answers")["marks"]["hinge_loss_test"]["hidden_evidence"]
    line = next(line.strip() for line in hidden.splitlines() if "scores" in line)
    assert line in graded.run("appeal", "table of", "hinge_loss")
    assert line not in graded.feedback("table of answers")
    assert line not in (graded.course / "autograded/table of answers" / A1 / FILE).read_text()


def test_feedback_holds_no_solution(graded):
    for student in "blank", "wrong":
        assert "np.mean(np.maximum" not in graded.feedback(student)
        assert "One point for each part" not in graded.feedback(student)


def test_huge_output_is_cut_off(graded):
    assert (graded.course / "autograded/100 MB of output" / A1 / FILE).stat().st_size < 100_000


def test_the_report_counts_the_commonest_mistake(graded):
    advice = result(graded, "wrong")["marks"]["hinge_loss_test"]["mistake"]
    count = sum(result(graded, s)["marks"]["hinge_loss_test"]["mistake"] == advice for s in GRADED)
    report = (graded.course / "reports" / f"{A1}.html").read_text("utf-8")
    assert count >= 6
    assert f'<td class="number">{count}</td><td><b>' in report
