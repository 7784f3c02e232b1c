"""The course as pip installs it, at a path with a space and an accent, its folder deleted."""

import pytest

from tests.autograder.classroom import A1, FULL, needs_sandbox
from tests.autograder.students import filled_in, marks, solution, submit
from tests.installs.using import SCRIPTS, UV, present, run

pytestmark = pytest.mark.slow


@pytest.fixture
def venv(followed):
    return followed("learning: Starting").venv


def test_it_copies_the_course_and_runs_a_lecture_with_its_lab_live(venv, tmp_path, page):
    found = "import course_lib; print(course_lib.__file__)"
    assert "site-packages" in run(venv / SCRIPTS / "python", "-c", found, cwd=tmp_path)
    present(venv, tmp_path / "mes diapos é", page)
    assert (tmp_path / "mes diapos é/reference/refresher.ipynb").exists()


@needs_sandbox
def test_it_sets_up_a_class_and_grades_it(venv, tmp_path):
    course, svm_grader = tmp_path / "cours d'été", venv / SCRIPTS / "svm-grader"
    run(svm_grader, "init", course, "--assignment", "a1", cwd=tmp_path)
    run(svm_grader, "handout", "handout.zip", cwd=course)
    answers = solution(course, A1)
    del answers["a1_written"]
    submit(course, "zoé", filled_in(course, A1, answers))
    run(svm_grader, "grade", "a1", cwd=course)
    assert sum(filter(None, marks(course, "zoé", A1).values())) == FULL


def test_a_git_url_installs_the_same_bytes(venv, project, tmp_path):
    def course_in(packages):
        parts = "course_lib/**/*", "autograder/**/*", "svm_course-*/METADATA", "svm_course-*/entry*"
        files = (file for part in parts for file in packages.glob(part) if file.is_file())
        return {f.relative_to(packages): f.read_bytes() for f in files if f.suffix != ".pyc"}

    url = f"git+{project.as_uri()}"
    run(*UV, "pip", "install", "--python", venv, "--no-deps", "--target", ".", url, cwd=tmp_path)
    (packages,) = venv.glob("[Ll]ib/**/site-packages")
    assert course_in(tmp_path) == course_in(packages) != {}
