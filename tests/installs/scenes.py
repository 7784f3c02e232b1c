"""What each section of the manual takes for granted, and what it should leave behind.

A scene sets the terminal up, yields while the section's commands are typed, and then looks at what
they did. A section that has no scene is typed in the project's folder, and must merely succeed.
"""

import re
import shlex
import shutil
import sys
import zipfile
from contextlib import contextmanager

import nbformat
import pytest
from distributed import LocalCluster
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook
from traitlets.config import Config

from course_lib._course.contents import ASSIGNMENTS, FIRST_LECTURE, MATERIAL
from tests.autograder.classroom import A1, FULL, needs_sandbox
from tests.autograder.students import filled_in, grader, marks, solution, submit
from tests.installs.using import SCRIPTS, borrow_bytecode, environment_for, run
from tools.lectures import METADATA

SCENES = {}


def scene(name):
    return lambda function: SCENES.setdefault(name, function)


def in_the_project(terminal, section, course):
    yield


def is_what_ci_runs(terminal, command):
    """It is running now, and would start itself without end."""
    assert f"\n{command}\n" in (MATERIAL / ".ci/run").read_text().replace("python3", "python")
    assert command in run(sys.executable, "start.py", "--help", cwd=MATERIAL)


def has_those_options(terminal, command):
    """A benchmark takes minutes, and no test measures time."""
    program, _, options = command.partition(" [")
    usage = run(sys.executable, *program.split()[1:], "--help", cwd=MATERIAL)
    for option in options.strip("]").split("] ["):
        assert re.search(rf"(?<![\w-]){option.split()[0]}\b", usage), (option, usage)


# How a command begins, and what is checked in place of running it.
CANNOT_RUN = {"python start.py test": is_what_ci_runs, "python -m benchmarks.": has_those_options}


def needs_the_sandbox():
    if needs_sandbox.args[0]:
        pytest.skip(needs_sandbox.kwargs["reason"])


def with_the_tools(terminal):
    if not (terminal.venv / "tools-installed").exists():
        terminal.type("python start.py tools")
        borrow_bytecode(terminal.venv)


def in_a_course(terminal, course):
    terminal.folder = shutil.copytree(course, terminal.home / "class")


def in_a_class(terminal, course, lms="canvas"):
    """A course of a1, which holds a download of three students' work and their grade sheet."""
    needs_the_sandbox()
    in_a_course(terminal, course)
    options = "--students", 3, "--lms", lms, "--course", terminal.folder
    assert grader("sample-class", "a1", terminal.home / "lms", *options).exit_code == 0
    shutil.copytree(terminal.home / "lms", terminal.folder, dirs_exist_ok=True)


def solved(course):
    return filled_in(course, A1, solution(course, A1))


def hand_out(terminal, course):
    terminal.folder = terminal.home
    own = shutil.copytree(course, terminal.home / "class")  # another core may be using that one
    result = grader("handout", terminal.home / "handout.zip", "--course", own)
    assert result.exit_code == 0, result.output
    zipfile.ZipFile(terminal.home / "handout.zip").extractall(terminal.home / "unpacked")
    return terminal.home / "unpacked/svm-course"


@scene("README")
def starting(terminal, section, course):
    yield
    assert FIRST_LECTURE in terminal.opened[0]
    assert (terminal.folder / "my-course" / FIRST_LECTURE).exists()


@scene("README: The assignments")
def grading_a_download(terminal, section, course):
    in_a_class(terminal, course)
    yield
    assert list(terminal.folder.glob("feedback/*/*/*.html"))
    assert "--unmarked-as-zero" in terminal.said


@scene("learning: Starting")
def installing_with_pip(terminal, section, course):
    """The wheel that pip builds here is the one that test_package.py uses."""
    project, terminal.folder = terminal.folder, terminal.home / "svm"
    terminal.blanks = {"start.py": f"'{project}/start.py'"}  # which has its .venv already
    run("git", "clone", project, terminal.folder, cwd=project)
    terminal.venv = environment_for(terminal.folder, terminal.home / "env")
    yield
    assert [FIRST_LECTURE in address for address in terminal.opened] == [True, True]
    shutil.rmtree(terminal.folder)  # "After that the folder is not needed."


@scene("handout_readme")
def starting_a_handout(terminal, section, course):
    terminal.folder = hand_out(terminal, course)
    run(sys.executable, "start.py", "check", "--help", cwd=terminal.folder)
    terminal.venv = borrow_bytecode(terminal.folder / ".venv")
    terminal.blanks = {"{assignment}": A1}
    (mine := terminal.folder / "my-course/assignments").mkdir(parents=True)
    nbformat.write(solved(course).notebook, mine / f"{A1}.ipynb")
    yield
    assert FIRST_LECTURE in terminal.opened[0]
    assert f"Visible marks: {FULL} / {FULL}" in terminal.said
    assert "Errors" not in terminal.said


@scene("teaching: Presenting")
def presenting(terminal, section, course):
    terminal.folder = terminal.home
    yield
    assert "07_kernel_svm.ipynb" in terminal.opened[0]


@scene("teaching: Serving a class from JupyterHub")
def serving_a_class(terminal, section, course):
    """JupyterHub is not among the tools, so its spawner's command starts `echo` in its place."""
    terminal.venv = environment_for(hand_out(terminal, course), terminal.home / "env")
    yield
    exec(*section.code("python"), {"c": (hub := Config())})
    (terminal.venv / SCRIPTS / "jupyterhub-singleuser").symlink_to(shutil.which("echo"))
    shutil.rmtree(terminal.home / "svm-course")
    terminal.type(shlex.join([*hub.Spawner.cmd, "--port=1234"]))
    assert terminal.said.endswith("--port=1234\n")
    assert (terminal.home / hub.Spawner.default_url.removeprefix("/lab/tree/")).is_file()


@scene("website: Building it")
def building_the_site(terminal, section, course):
    """The `site` fixture serves it."""
    with_the_tools(terminal)
    yield
    terminal.folder = (terminal.folder / "site").rename(terminal.home / "svm")


@scene("website: Your own course")
def publishing_a_course(terminal, section, course):
    """test_own_website.py reads what was pushed, which is cloned into `published`."""
    with_the_tools(terminal)
    mine = shutil.copytree(course, terminal.home / "svm-class")
    for lecture in mine.glob("lectures/**/*.ipynb"):
        if not lecture.name.startswith("02_"):
            lecture.unlink()
    (mine / "lectures/index.md").write_text("# Statistics 401\n\nWelcome to my class.")
    cells = 'answer_box({"Root of $4$": np.sqrt(4)})', "mine = 3", 'answer_box({"Mine": mine})'
    notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata=METADATA)
    nbformat.write(notebook, mine / "lectures/été #1.ipynb")
    exam = "exam", mine / "midterm", "--lectures", "02", "--versions", 1, "--course", mine
    assert grader(*exam).exit_code == 0
    run("git", "init", "--bare", "remote.git", cwd=terminal.home)
    (terminal.home / ".gitconfig").write_text("[user]\nname = test\nemail = test@example.invalid")
    terminal.blanks = {"REPOSITORY": "~/remote.git"}
    yield
    run("git", "clone", "remote.git", "published", cwd=terminal.home)


@scene("grading: Try it before term")
def a_trial(terminal, section, course):
    needs_the_sandbox()
    yield
    assert "Needs attention" in terminal.said
    assert (terminal.folder / f"reports/{A1}.html").exists()
    assert len(list(terminal.folder.glob("feedback/*/*/*.html"))) >= 29
    terminal.type("svm-grader export a1 --roster sample/roster.csv --unmarked-as-zero")
    assert (terminal.folder / f"exports/{A1}-roster.csv").exists()


@scene("grading: Set up")
def setting_up(terminal, section, course):
    (terminal.home / "roster.csv").write_text("ID,Name\nann,Ann Lee\n")
    yield
    assert len(list(terminal.folder.glob("release/*/*.ipynb"))) == len(ASSIGNMENTS)
    assert "Ann Lee" in (terminal.folder / "class.csv").read_text("utf-8")
    assert "3 slip days" in terminal.said


def with_anns_work(terminal, course):
    """She is in the class list, and has answered everything."""
    needs_the_sandbox()
    in_a_course(terminal, course)
    work = solved(course)
    work.cells["a1_written"].source = "My own words."
    submit(terminal.folder, "ann", work)
    (terminal.folder / "roster.csv").write_text("ID,Name,a1\nann,Ann Lee,\n")
    for command in ("class", terminal.folder / "roster.csv"), ("grade", "a1"):
        assert grader(*command, "--course", terminal.folder).exit_code == 0


def marked(terminal):
    with Gradebook(f"sqlite:///{terminal.folder / 'gradebook.db'}") as book:
        grade = book.find_grade("a1_written", A1, A1, "ann")
        grade.manual_score, grade.needs_manual_grade = 4, False
        book.db.commit()


@scene("grading: Hand out")
def handing_out(terminal, section, course):
    in_a_course(terminal, course)
    grader("policy", "--timezone", "UTC", "--course", terminal.folder)
    yield
    handout = zipfile.ZipFile(terminal.folder / "handout.zip")
    assert b"2027-01-15" in handout.read(f"svm-course/notebooks/assignments/{A1}.ipynb")


@scene("grading: Grade the code")
def grading_the_code(terminal, section, course):
    in_a_class(terminal, course)
    yield
    assert "3 of 3 submissions graded" in terminal.said


@scene("grading: Late work")
def late_work(terminal, section, course):
    with_anns_work(terminal, course)
    terms = "2027-01-15", "--timezone", "UTC", "--penalty", 10
    grader("due", "a1", *terms, "--course", terminal.folder)
    (terminal.folder / "worksheet.csv").write_text("ID,Submitted\nann,2027-01-19 12:00\n")
    terminal.blanks = {"STUDENT": "ann"}
    yield
    grader("export", "a1", "--unmarked-as-zero", "--course", terminal.folder)
    exported = (terminal.folder / f"exports/{A1}.csv").read_text("utf-8-sig")
    assert f"Ann Lee,{FULL}," in exported and "2027-01-19 12:00" in exported


@scene("grading: Mark the writing")
def marking_the_writing(terminal, section, course):
    with_anns_work(terminal, course)
    yield
    assert (terminal.folder / f"exports/{A1}-marks-1.xlsx").exists()


@scene("grading: Return marks and feedback")
def returning(terminal, section, course):
    with_anns_work(terminal, course)
    marked(terminal)
    yield
    assert f"Ann Lee,{FULL + 4}" in (terminal.folder / f"exports/{A1}-roster.csv").read_text()
    assert (terminal.folder / f"exports/{A1}-feedback.zip").exists()


@scene("grading: Totals, and next year")
def ending_the_term(terminal, section, course):
    with_anns_work(terminal, course)
    marked(terminal)
    yield
    assert ",27,100," in (terminal.folder / "exports/totals.csv").read_text("utf-8")
    assert (terminal.home / f"svm-next-year/release/{A1}").is_dir()


@scene("lms: Gradescope")
def for_gradescope(terminal, section, course):
    in_a_course(terminal, course)
    yield
    assert (terminal.folder / f"exports/{A1}-gradescope.zip").exists()


@scene("sandbox: More than one machine")
def on_a_cluster(terminal, section, course):
    with_the_tools(terminal)
    in_a_class(terminal, course)
    quiet = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=1, **quiet) as cluster:
        terminal.blanks = {"tcp://HOST:8786": cluster.scheduler_address}
        yield
        assert cluster.scheduler.n_tasks > 0
    assert list(terminal.folder.glob("feedback/*/*/*.html"))


@scene("sandbox: With nbgrader alone")
def with_nbgrader(terminal, section, course):
    in_a_course(terminal, course)
    submit(terminal.folder, "ann", solved(course))
    yield
    assert sum(filter(None, marks(terminal.folder, "ann", A1).values())) == FULL
    assert (terminal.folder / f"feedback/ann/{A1}/{A1}.html").exists()
    assert "ann" in (terminal.folder / "grades.csv").read_text("utf-8")


@contextmanager
def editing_the_project(terminal):
    with_the_tools(terminal)
    try:
        yield
    finally:
        run("git", "checkout", ".", cwd=terminal.folder)
        run("git", "clean", "--force", cwd=terminal.folder)


@scene("adding: A lecture")
def adding_a_lecture(terminal, section, course):
    """Lecture 03 becomes the section's own examples, which also spares running it three times."""
    (prediction,), (slides,) = section.code("markdown"), section.code("python")
    (source,) = terminal.folder.glob("notebooks/src/03_*.py")
    notes = "".join(f"# {line}" for line in prediction.splitlines(keepends=True))
    with editing_the_project(terminal):
        source.write_text(
            f"# %%\nfrom course_lib import labs\n\n# %% [markdown]\n{notes}\n{slides}"
        )
        yield
    assert "1 labs" in terminal.said and "Lecture 03: 3 slides" in terminal.said
    assert "Everything fits." in terminal.said
    assert not re.search("error|Bad equation|, slide", terminal.said), terminal.said


@scene("adding: A task")
def adding_a_task(terminal, section, course):
    file, test = section.code("python")
    home = terminal.folder / "autograder/assignments" / A1
    with editing_the_project(terminal):
        (home / "double.py").write_text(file)
        master = nbformat.read(home / f"{A1}.ipynb", 4)
        master.cells += cells_of_double(test)
        nbformat.write(master, home / f"{A1}.ipynb")
        (others,) = terminal.folder.glob(f"tests/**/other_solutions/{A1}.py")
        others.write_text(others.read_text() + "\n\ndef double(x):\n    return x + x\n")
        terminal.type("python start.py build a1")
        yield
    assert re.search(r"\b0 of [1-9]\d* mutants pass", terminal.said), terminal.said


def cells_of_double(test):
    def marked(cell, name, **kind):
        plain = dict.fromkeys(["grade", "solution", "locked", "task"], False)
        cell.metadata.nbgrader = plain | kind | {"grade_id": name, "schema_version": 3}
        return cell

    text = "## Doubling (2 points)\n\n*Example.* `double(3)` is 6."
    body = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
    return [
        marked(new_markdown_cell(text), "double_text", locked=True),
        marked(new_code_cell(body), "double", solution=True),
        marked(new_code_cell(test), "double_test", grade=True, locked=True, points=2),
    ]


@scene("README: Practice and exams")
@scene("exams: A printed exam")
def a_printed_exam(terminal, section, course):
    in_a_course(terminal, course)
    yield
    assert len(list(terminal.folder.glob("midterm/**/*.pdf"))) == 8


@scene("exams: Choosing the questions")
def choosing_questions(terminal, section, course):
    in_a_course(terminal, course)
    yield
    assert (terminal.folder / "quiz/keys/key_A.pdf").exists()


@scene("exams: A question bank for Moodle or Canvas")
def question_banks(terminal, section, course):
    in_a_course(terminal, course)
    yield
    assert {file.name for file in terminal.folder.glob("bank/*")} == {"moodle.xml", "canvas.zip"}


@scene("adding: A question")
def adding_a_question(terminal, section, course):
    in_a_course(terminal, course)
    (terminal.folder / "questions").mkdir()
    (terminal.folder / "questions/hinge_by_hand.py").write_text(*section.code("python"))
    yield
    assert "The loss of one example" in terminal.said
    assert (terminal.folder / "trial/keys/key_A.pdf").exists()


@scene("architecture: Dependencies")
def renewing_the_pins(terminal, section, course):
    with_the_tools(terminal)
    terminal.folder = terminal.home
    shutil.copy(MATERIAL / "pyproject.toml", terminal.folder)
    yield
    pins = (terminal.folder / "constraints.txt").read_text()
    assert "\nuv==" in pins and "://" not in pins
