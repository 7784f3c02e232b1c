"""The zip, run by its own run_autograder in Gradescope's folders, which bubblewrap presents."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from autograder.execution.sandbox import CODE, _mounts
from tests.autograder.classroom import A1, FILE, FULL, SUMMED, Classroom, hinge, needs_sandbox

pytestmark = [
    pytest.mark.slow,
    needs_sandbox,
    pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Gradescope runs as root"),
]
RIGHTS = "CHOWN", "DAC_OVERRIDE", "FOWNER", "KILL", "SETGID", "SETUID"
"""Docker grants these by default, and not the one that makes namespaces."""
HARNESS = """install -m 644 /autograder/source/hidden/hinge_loss.json /tmp/autograder.zip
/autograder/run_autograder
grep -hs '^Uid:' /proc/[0-9]*/status > /autograder/results/users; true"""


@pytest.fixture
def room(short_course, tmp_path):
    return Classroom(short_course, tmp_path)


def packed(room, *options):
    room.run("gradescope", *options)
    return room.course / "exports" / f"{A1}-gradescope.zip"


def lay_out(room, files, *options):
    """As open as can be, so that only the autograder's own care keeps a student out."""
    (top := room.folder / "autograder").mkdir()
    subprocess.run(["unzip", "-q", packed(room, *options), "-d", top / "source"], check=True)
    subprocess.run(["cp", "-p", top / "source/run_autograder", top], check=True)
    (top / "submission_metadata.json").write_text('{"users": [{"name": "Ada"}]}')
    for folder in top / "results", top / "submission", top / "source":
        folder.mkdir(exist_ok=True)
        folder.chmod(0o777)
    for name, content in files.items():
        (top / "submission" / name).write_bytes(bytes(content))
    return top


def results_of(top, rights=RIGHTS):
    """This environment stands in for the one that setup.sh installs."""
    command = ["bwrap", "--die-with-parent", "--unshare-pid", "--unshare-net", "--cap-drop", "ALL"]
    command += [part for right in rights for part in ("--cap-add", f"CAP_{right}")]
    command += ["--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/tmp"]
    command += [*_mounts([]), "--tmpfs", "/code", "--dir", "/opt", "--dir", "/opt/svm-grader"]
    command += ["--ro-bind", sys.prefix, "/opt/svm-grader/venv", "--bind", top, "/autograder"]
    command += ["--chdir", "/autograder", "--clearenv", "--setenv", "PATH", "/usr/bin:/bin"]
    ran = subprocess.run([*command, "bash", "-c", HARNESS], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert (top / "results/results.json").exists(), ran.stderr
    assert set((top / "results/users").read_text().split()) == {"Uid:", "0"}  # none is left behind
    return json.loads((top / "results/results.json").read_bytes())


def scores(results):
    return [test.get("score") for test in results["tests"]]


def assert_not_graded(results, cause):
    assert f"this submission was not graded. {cause}" in results["output"]
    assert "that is not your mark" in results["output"]
    assert (results["score"], results["tests"]) == (0, [])


def test_the_zip_has_this_assignment_and_no_secret_that_it_can_do_without(room):
    for folder in "hidden", "visible":
        (room.course / folder / "slacks.json").write_text("{}")
    assert f"points to {FULL}," in room.run("gradescope")
    with zipfile.ZipFile(room.course / "exports" / f"{A1}-gradescope.zip") as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
        for script in "setup.sh", "run_autograder":
            assert archive.getinfo(script).external_attr >> 16 == 0o100755
            assert contents[script].startswith(b"#!/usr/bin/env bash\n")
            subprocess.run(["bash", "-n"], input=contents[script], check=True)
    assert {name for name in contents if name.startswith(("hidden/", "visible/"))} == {
        f"{kind}/{task}.json"
        for kind in ("hidden", "visible")
        for task in ("linear_scores", "hinge_loss", "descent_step")
    }
    assert [name for name in contents if name.endswith(".ipynb")] == ["released.ipynb"]
    unwanted = "assignments/", "questions/", "/cases/", "held_out"
    assert not [name for name in contents if any(part in name for part in unwanted)]
    seed = (room.course / "hidden/seed.txt").read_bytes().strip()
    for secret in seed, b"BEGIN SOLUTION":
        assert not [name for name, content in contents.items() if secret in content]


def test_marks_and_advice_are_those_of_grade(room):
    # Right on the visible cases alone, which it knows by heart.
    by_heart = """import json
known = json.load(open(".cases/descent_step.json"))["cases"]
right = descent_step
def descent_step(*inputs):
    seen = [np.ravel(case["inputs"][0]["array"]).tolist() for case in known]
    if np.ravel(inputs[0]).tolist() not in seen:
        raise type("ChosenAfterSeeing", (Exception,), {})(inputs)
    return right(*inputs)"""
    work = room.work(hinge_loss=f"import helper\n{SUMMED}").add(by_heart, after="descent_step")
    files = {"my <b>work.ipynb": work.add("1 / 0"), "helper.py": b""}
    results = results_of(lay_out(room, files))
    room.hand_in("ada", files)
    room.run("grade")
    *marks, _written = room.result("ada")["marks"].values()
    assert scores(results) == [mark["points"] for mark in marks] == [18, 0, 0]
    assert results["score"] == room.totals()["ada"] == 18
    assert sum(test["max_score"] for test in results["tests"]) == FULL
    assert [test["status"] for test in results["tests"]] == ["passed", "failed", "failed"]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    _, summed, learned = (test["output"] for test in results["tests"])
    assert summed == f"hinge_loss: {marks[1]['summary']}\n\n{marks[1]['evidence']}"
    assert learned == f"descent_step: {marks[2]['summary']}"
    assert "On the hidden ones, it raised ChosenAfterSeeing" in learned
    assert "ChosenAfterSeeing" not in results["output"]
    for words in "ZeroDivisionError", "Graded my <b>work.ipynb.", "by hand. No response.":
        assert words in results["output"]
    assert results["output_format"] == "text"


def test_code_is_kept_from_the_cases_the_results_and_the_network_and_does_not_linger(room):
    trying = """import os, socket, time
def refused(act, *arguments):
    try:
        act(*arguments)
    except PermissionError:
        return True
tries = [
    refused(open, "/autograder/source/hidden/hinge_loss.json"),
    refused(open, f"/proc/{os.getppid()}/cwd/hidden/hinge_loss.json"),
    refused(open, "/tmp/autograder.zip"),
    refused(open, "/autograder/submission_metadata.json"),
    refused(open, "/autograder/results/results.json", "w"),
    refused(os.rename, "/autograder/results", "/autograder/old"),
    refused(open, __import__("course_lib").__file__, "a"),
    refused(os.setuid, 0),
    refused(socket.socket),
]
if not os.fork():
    os.setsid()
    if not os.fork():
        time.sleep(600)
    os._exit(0)
raise ValueError(tries)"""
    work = room.work().add(trying).add("import sklearn.svm\n!echo hello")
    results = results_of(lay_out(room, {FILE: work}, "--visibility", "visible"))
    assert f"ValueError: {[True] * 9}" in results["output"]
    assert results["output"].count("raised") == 1
    assert (results["score"], results["extra_data"]) == (FULL, {"needs_attention": []})
    assert {test["visibility"] for test in results["tests"]} == {"visible"}


def test_a_task_in_doubt_has_no_score_and_an_endless_one_fails_alone(room):
    endless = "def descent_step(*inputs):\n    while True: pass"
    work = room.work(hinge_loss=hinge("import no_such_package"), descent_step=endless)
    results = results_of(lay_out(room, {FILE: work}, "--time-limit", "0.5"))
    assert (scores(results), results["score"]) == ([18, None, 0], 18)
    assert results["tests"][1]["name"].endswith("(needs attention)")
    assert "imports no_such_package" in results["tests"][1]["output"]
    assert "ran too long" in results["tests"][2]["output"]
    assert "NEEDS ATTENTION" in results["output"]
    assert results["extra_data"] == {"needs_attention": ["hinge_loss"]}


def test_a_file_that_is_no_notebook_is_explained(room):
    assert_not_graded(results_of(lay_out(room, {FILE: b"%PDF-1.4"})), f"{FILE} is a PDF")


def test_it_stops_before_gradescope_would(room):
    top = lay_out(room, {FILE: room.work().add("import time; time.sleep(600)")})
    stored = json.loads((top / "source/scheme.json").read_bytes())
    stored["settings"]["minutes"] = 48 / 60  # shorter than --timeout allows
    (top / "source/scheme.json").write_text(json.dumps(stored))
    assert_not_graded(results_of(top), "It was still running when Gradescope's time")


def test_nothing_runs_where_root_cannot_be_given_up(room):
    top = lay_out(room, {FILE: room.work().add("open('/autograder/ran', 'w')")})
    results = results_of(top, [right for right in RIGHTS if right != "SETUID"])
    assert_not_graded(results, "Python did not start. PermissionError")
    assert not (top / "ran").exists()


def test_nothing_runs_while_a_closed_folder_is_within_reach(tmp_path):
    command = [sys.executable, CODE["confine.py"], json.dumps([None, {}, [str(tmp_path)]])]
    ran = subprocess.run(command, input="", capture_output=True, text=True)
    assert ran.returncode == 1
    assert ran.stderr == f"Students' code could not be kept out of {tmp_path}.\n"
