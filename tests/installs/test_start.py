import shutil
import sys

import pytest

from course_lib._course.contents import MATERIAL
from tests.installs.using import run

pytestmark = pytest.mark.slow


def test_installing_once_and_recovering(tmp_path):
    """The real start.py, venv and uv, on a project whose one requirement is tiny."""
    project = tmp_path / "my cöurse"
    project.mkdir()
    shutil.copy(MATERIAL / "start.py", project)
    (project / "pyproject.toml").touch()
    requirements = project / "requirements.txt"

    def install(check=True):
        return run(sys.executable, "-c", "import start; start.install()", cwd=project, check=check)

    requirements.write_text("./no-such-folder\n")
    assert "run start.py again" in install(check=False)
    (half_written := project / ".venv/half-written").touch()
    requirements.write_text("six\n")
    install()
    assert not half_written.exists()
    assert list(project.glob(".venv/**/site-packages/six.py"))
    assert install() == ""

    (added_by_learner := project / ".venv/added").touch()
    requirements.write_text("six>=1\n")
    assert "Installing" in install()
    assert added_by_learner.exists()
