import re
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import autograder
from autograder.course.folder import masters_and_tasks
from autograder.execution.session import Session
from course_lib.checks.record import loads
from tests.grading.classroom import needs_sandbox
from tests.grading.students import filled_in, grader, marks, solution, submit

pytestmark = pytest.mark.slow
NAME, A7 = "a1_perceptron", "a7_peptides"


@pytest.fixture(scope="module")
def handout(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("étudiant 1")
    result = grader("handout", folder / "out.zip", "--course", course)
    assert result.exit_code == 0, result.output
    zipfile.ZipFile(folder / "out.zip").extractall(folder)
    return folder / "svm-course"


def test_it_holds_the_courses_assignments_and_no_secret(handout, course):
    (master,), tasks = masters_and_tasks(course)
    files = {file: file.read_bytes() for file in handout.rglob("*") if file.is_file()}
    assert [file.stem for file in handout.glob("notebooks/assignments/*")] == [NAME]
    assert {file.stem for file in handout.glob("course_lib/checks/cases/*")} == set(tasks)
    secrets = [b"BEGIN SOLUTION", b"HIDDEN TESTS", b"One point for each part", b"@mistake"]
    secrets += [file.read_bytes().strip() for file in course.glob("hidden/*")]
    secrets += [master.cells["pocket_perceptron"].source.splitlines()[4].encode()]
    assert [(file, s[:20]) for file, text in files.items() for s in secrets if s in text] == []


def test_it_needs_a_course(tmp_path):
    result = grader("handout", tmp_path / "out.zip", "--course", tmp_path)
    assert "is not a course" in result.output
    assert list(tmp_path.iterdir()) == []


@pytest.fixture(scope="module")
def peptide_course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("peptides")
    result = grader("init", folder, "--assignment", A7)
    assert result.exit_code == 0, result.output
    return folder


def held_out_in(text):
    """Whole sequences only: some are also a piece of a longer public one."""
    table = pd.read_csv(Path(autograder.__file__).with_name("held_out_peptides.csv"))
    return set(table["sequence"]) & set(re.findall("[A-Z]+", text))


def test_a7_no_held_out_peptide_is_in_the_handout(peptide_course, tmp_path):
    assert grader("handout", tmp_path / "out.zip", "--course", peptide_course).exit_code == 0
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        texts = {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}
    assert "svm-course/course_lib/checks/cases/predict_peptides.json" in texts
    assert held_out_in("\n".join(texts.values())) == set()
    assert len(held_out_in((peptide_course / "hidden/predict_peptides.json").read_text())) == 924


@needs_sandbox
def test_a7_grading_sends_the_student_the_held_out_sequences_but_no_label(
    peptide_course, monkeypatch
):
    answers, sent, ask = solution(peptide_course, A7), [], Session.ask
    del answers["a7_written"]
    looked_up = """def predict_peptides(sequences, y, new):
    from course_lib import datasets
    known = dict(zip(*datasets.peptides()))
    return [known.get(each, 1) for each in new]"""
    submit(peptide_course, "ann", filled_in(peptide_course, A7, answers))
    answers["predict_peptides"] = looked_up
    submit(peptide_course, "bob", filled_in(peptide_course, A7, answers))

    def recording(self, patience, **request):
        sent.append(request)
        return ask(self, patience, **request)

    monkeypatch.setattr(Session, "ask", recording)
    result = grader("grade", A7, "--course", peptide_course)
    assert result.exit_code == 0, result.output
    earned = [marks(peptide_course, who, A7)["predict_peptides"] for who in ("ann", "bob")]
    assert earned == [6, 0]
    requests = [request for request in sent if held_out_in(repr(request))]
    assert len(requests) == 2
    for request in requests:
        assert request.keys() == {"do", "seconds", "place", "function", "inputs", "allowed"}
        ((sequences, y, new),) = loads(request["inputs"])
        assert (len(sequences), len(y), len(held_out_in(" ".join(new)))) == (3696, 3696, 924)
    for file in peptide_course.glob("feedback/*/*/*.html"):
        assert held_out_in(file.read_text("utf-8")) == set()
