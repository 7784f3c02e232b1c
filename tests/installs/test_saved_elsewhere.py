"""Notebooks as Colab and VS Code save them get the marks of one that JupyterLab saved."""

import json
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell

from tests.autograder.classroom import FILE, FULL, LESS_HINGE, SUMMED, Classroom, needs_sandbox

pytestmark = [pytest.mark.slow, needs_sandbox]
VIEW = "application/vnd.jupyter.widget-view+json"
SET_UP = [
    "%pip install svm-course.zip",
    "pip install svm-course.zip",
    "%%capture\n!pip install -q svm-course.zip",
    "%conda install numpy",
    "import sys\nsaid = !{sys.executable} -m pip install svm-course.zip\nassert not said",
    "from google.colab import drive, files\ndrive.mount('/content/drive')\nsent = files.upload()",
    "import google.colab.output\ngoogle.colab.output.enable_custom_widget_manager()",
    "try:\n    import google.colab\n    np = None\nexcept ImportError:\n    pass",
    "from course_lib import check_notebook\ncheck_notebook('a1_perceptron.ipynb')",
]
HINGE = (
    "def hinge_loss(scores, y):\n    return np.{}([max(0, 1 - s * t) for s, t in zip(scores, y)])"
)
WITH_COLAB = "%pip install svm-course.zip\nfrom google.colab import files\nfiles.upload()\n"


def in_colab(work):
    """It keeps what it does not know, and adds its own IDs, outputs and the widgets' state."""
    saved = json.loads(bytes(work))
    saved["metadata"] |= {
        "colab": {"provenance": []},
        "kernelspec": {"name": "python3", "display_name": "Python 3"},
        "widgets": {"application/vnd.jupyter.widget-state+json": {"f00d": {"state": {}}}},
    }
    for place, cell in enumerate(saved["cells"]):
        cell["metadata"]["id"] = cell["id"]
        if cell["cell_type"] == "code":
            cell["metadata"] |= {"outputId": f"out-{place}", "colab": {"height": 17}}
            widget = {VIEW: {"model_id": "f00d"}}
            cell["outputs"] = [{"output_type": "display_data", "data": widget, "metadata": {}}]
    return saved


def in_colab_as_4_0(work):
    """Its own format, which a notebook gets if its cells are pasted into a new one."""
    saved = in_colab(work) | {"nbformat_minor": 0}
    for place, cell in enumerate(saved["cells"]):
        del cell["id"]
        cell["metadata"] = {"id": f"Xy_{place}"}
    return saved


def in_vs_code(work):
    saved = json.loads(bytes(work))
    saved["metadata"]["kernelspec"] |= {"display_name": ".venv (3.12.4)"}
    for cell in saved["cells"]:
        cell["metadata"]["vscode"] = {"languageId": "python"}
    return saved


def in_vs_code_on_windows(work):
    saved = in_vs_code(work)
    for cell in saved["cells"]:
        cell["source"] = "".join(cell["source"]).replace("\n", "\r\n").splitlines(True)
    return saved


def with_nested_metadata(work):
    """As VS Code held it in memory until 2024, in case a tool wrote that out."""
    saved = in_vs_code(work)
    for cell in saved["cells"]:
        cell["metadata"] = {"custom": {"metadata": cell["metadata"]}}
    return saved


KEEPING = in_colab, in_vs_code, in_vs_code_on_windows
EDITORS = *KEEPING, in_colab_as_4_0, with_nested_metadata


@pytest.fixture(scope="module")
def graded(course, tmp_path_factory):
    room = Classroom(course, tmp_path_factory.mktemp("class"))
    room.folders = {"jupyterlab": room.hand_in("jupyterlab", room.work(hinge_loss=SUMMED))}
    for editor in EDITORS:
        work = room.work(hinge_loss=SUMMED)
        work.notebook.cells.insert(0, new_code_cell(SET_UP[0]))
        for source in SET_UP[1:]:
            work.add(source)
        saved = json.dumps(editor(work)).encode()
        room.folders[editor] = room.hand_in(editor.__name__, saved)
    works = {
        "right": room.work(hinge_loss=WITH_COLAB + HINGE.format("mean")),
        "wrong": room.work(hinge_loss=HINGE.format("sum")).add(f"{WITH_COLAB}import seaborn"),
        "uploads": room.work(
            hinge_loss=f"{WITH_COLAB}files.upload()['m.txt']\n{HINGE.format('mean')}"
        ),
    }
    for student, work in works.items():
        room.folders[student] = room.hand_in(student, json.dumps(in_colab(work)).encode())
    room.run("grade", status=None)
    return room


def points(room, student):
    return {key: mark["points"] for key, mark in room.result(student)["marks"].items()}


def own_check(folder):
    command = sys.executable, "-Xutf8", "-m", "course_lib._course.cli", "check", folder / FILE
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


@pytest.mark.parametrize("editor", EDITORS)
def test_the_marks_are_the_same(graded, editor):
    assert points(graded, editor.__name__) == points(graded, "jupyterlab")
    assert sum(points(graded, "jupyterlab").values()) == LESS_HINGE


@pytest.mark.parametrize("editor", KEEPING)
def test_the_student_is_told_the_same(graded, editor):
    told = (own_check(graded.folders[each]) for each in (editor, "jupyterlab"))
    theirs, usual = (text.partition("The file to hand in") for text in told)
    assert theirs[:2] == usual[:2] != ("", "")


def test_an_answer_may_share_its_cell_with_the_set_up(graded):
    assert sum(points(graded, "right").values()) == FULL
    assert "Packages" not in own_check(graded.folders["right"])


def test_an_answer_that_calls_zip_does_not_depend_on_installing_a_zip(graded):
    assert points(graded, "wrong")["hinge_loss_test"] == 0


def test_an_answer_that_needs_an_upload_is_left_to_a_person(graded):
    assert points(graded, "uploads")["hinge_loss_test"] is None
    assert "imports google.colab" in own_check(graded.folders["uploads"])


def test_no_installer_is_started(room, tmp_path):
    """`svm-course check` has no sandbox, so one could change the student's own packages."""
    shell = f"touch '{tmp_path}/{{}}'"
    lines = ["%pip install x; {}", "!pip3 install x; {}", "said = !pip install x; {}", "!{}"]
    work = room.work()
    for place, line in enumerate(lines):
        work.add(line.format(shell.format(f"ran-{place}")))
    own_check(room.hand_in("ann", work))
    assert [file.name for file in tmp_path.glob("ran-*")] == ["ran-3"]
