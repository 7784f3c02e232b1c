"""`svm-course copy`, before and after an upgrade of the course."""

import shutil

import pytest
from click.testing import CliRunner

from course_lib._course import contents, working_copy
from course_lib._course.cli import main

LECTURE, HOMEWORK = contents.FIRST_LECTURE, "assignments/a1_perceptron.ipynb"


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "mon cours d'été"


@pytest.fixture
def copy(mine):
    def run():
        result = CliRunner().invoke(main, ["copy", str(mine)])
        assert result.exit_code == 0, result.output
        return result.output

    return run


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Install a release in which these files are different, or new."""
    shipped = contents.NOTEBOOKS

    def install(*names, text="newer"):
        release = shutil.copytree(shipped, tmp_path / "release", dirs_exist_ok=True)
        for name in names:
            (release / name).write_text(text)
        monkeypatch.setattr(contents, "NOTEBOOKS", release)
        places = {"LECTURES": "", "REFERENCE_PAGES": "reference/", "ASSIGNMENTS": "assignments/"}
        for group, place in places.items():
            monkeypatch.setattr(contents, group, sorted(release.glob(f"{place}*.ipynb")))

    return install


def test_it_restores_what_is_missing_and_keeps_the_learners_work(copy, mine):
    copy()
    assert (mine / "reference/glossary.ipynb").exists()
    (mine / HOMEWORK).write_text("mine")
    (mine / LECTURE).unlink()
    said = copy()
    assert (mine / HOMEWORK).read_text() == "mine"
    assert (mine / LECTURE).read_bytes() == (contents.NOTEBOOKS / LECTURE).read_bytes()
    assert said.endswith("(1 new, 0 updated).\n")


def test_an_upgrade_renews_only_what_the_learner_has_not_changed(copy, upgrade, mine):
    copy()
    (mine / HOMEWORK).write_text("mine")
    (mine / "14_my_own.ipynb").write_text("mine")
    upgrade(LECTURE, HOMEWORK, "13_more.ipynb", "14_my_own.ipynb")
    said = copy()
    names = LECTURE, "13_more.ipynb", HOMEWORK, "14_my_own.ipynb"
    assert [(mine / name).read_text() for name in names] == ["newer", "newer", "mine", "mine"]
    assert "(1 new, 1 updated)" in said
    assert HOMEWORK in said

    upgrade(LECTURE, HOMEWORK, text="newest")
    copy()
    assert [(mine / name).read_text() for name in (LECTURE, HOMEWORK)] == ["newest", "mine"]
    (mine / HOMEWORK).rename(mine / "my answers.ipynb")
    assert HOMEWORK not in copy()
    assert (mine / HOMEWORK).read_text() == "newest"


def test_without_a_record_no_file_is_replaced(copy, upgrade, mine):
    copy()
    before = (mine / LECTURE).read_bytes()
    (mine / working_copy.RECORD).unlink()
    upgrade(LECTURE)
    copy()
    assert (mine / LECTURE).read_bytes() == before


@pytest.mark.parametrize(
    ("record", "message"), [("", "is damaged"), ("[1]", "is damaged"), ('{"format": 2}', "Upgrade")]
)
def test_an_unreadable_record_is_named_and_nothing_is_replaced(
    record, message, copy, upgrade, mine
):
    copy()
    before = (mine / LECTURE).read_bytes()
    (mine / working_copy.RECORD).write_text(record)
    upgrade(LECTURE)
    result = CliRunner().invoke(main, ["copy", str(mine)])
    assert result.exit_code == 1 and message in result.output
    assert (mine / LECTURE).read_bytes() == before
    assert (mine / working_copy.RECORD).read_text() == record
