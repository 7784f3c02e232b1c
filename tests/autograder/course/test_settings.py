"""A course's nbgrader_config.py, as it is written now and as version 0.1.0 wrote it."""

import os
import tarfile
from pathlib import Path

import pytest

from autograder.course.settings import CONFIG, configured

with tarfile.open(Path(__file__).parents[2] / "data/course_2dd47e8.tar.xz") as archive:
    FIRST = archive.extractfile(f"course/{CONFIG}").read().decode()
PENALTY = "autograder.nbgrader_plugins.DailyPenalty"


@pytest.fixture
def load(tmp_path):
    def run(text=None):
        if text is not None:
            (tmp_path / CONFIG).write_bytes(text.encode())
        with configured(tmp_path) as config:
            return config, (tmp_path / CONFIG).read_bytes().decode()

    return run


@pytest.mark.parametrize("file", [None, FIRST], ids=["new", "old"])
def test_a_new_file_and_an_old_one_give_the_same_settings(load, file, tmp_path):
    environment = dict(os.environ)
    config, _ = load(file)
    assert config.CourseDirectory.root == str(tmp_path)
    assert config.CourseDirectory.course_id == "svm"
    assert config.AssignLatePenalties.plugin_class == PENALTY
    assert config.ExchangeFactory.release_feedback.endswith("ReleaseFeedback")
    assert os.environ == environment


def test_the_instructors_own_gradebook_takes_precedence(load):
    config, _ = load(FIRST + 'c.CourseDirectory.db_url = "sqlite:///mine.db"')
    assert config.CourseDirectory.db_url == "sqlite:///mine.db"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("top", ["", "from __future__ import annotations\n"])
def test_an_edited_old_file_keeps_every_line_and_gains_later_settings(load, top, newline, tmp_path):
    old = FIRST.replace('"svm"', '"cs545"').replace("import os\n", f"{top}import os\n")
    old = (old + "c.ExecutePreprocessor.timeout = 99  # mine\n").replace("\n", newline)
    config, text = load(old)
    lines = iter(text.splitlines())
    assert all(line in lines for line in old.splitlines())
    assert (config.CourseDirectory.course_id, config.ExecutePreprocessor.timeout) == ("cs545", 99)
    assert config.CourseDirectory.db_url == f"sqlite:///{tmp_path / 'gradebook.db'}"
    assert load()[1] == text


def test_a_setting_that_was_taken_out_stays_out(load):
    config, _ = load(FIRST.replace("c.AssignLatePenalties", "# c.AssignLatePenalties"))
    assert "plugin_class" not in config.AssignLatePenalties
    assert config.ExportApp.plugin_class.endswith("QuotedCsv")


def test_a_file_that_does_not_run_is_named_and_kept(load, tmp_path):
    with pytest.raises(ValueError, match=f"{CONFIG} does not run. SyntaxError"):
        load(FIRST + "c.(")
    assert (tmp_path / CONFIG).read_bytes().decode() == FIRST + "c.("
