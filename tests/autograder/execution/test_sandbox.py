"""What a student's code can reach. Each probe aims at something that the test has set up."""

import shutil
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest

import autograder
from autograder.execution import advice, sandbox
from course_lib._course.notebook.job import Cell, Job, execute
from course_lib._course.notebook.session import unconfined
from tests.autograder.classroom import FULL, LESS_HINGE, SUMMED, needs_sandbox

pytestmark = pytest.mark.slow
GRADER = Path(autograder.__file__).parent


def run(*cells, confined=True, secrets_in=()):
    launch = partial(sandbox.sandboxed, list(secrets_in)) if confined else unconfined
    report = execute(Job([Cell(n, source, 20) for n, source in enumerate(cells)]), launch)
    assert not report.problem
    return list(report.cells.values())


@needs_sandbox
def test_the_masters_the_course_and_the_instructors_files_are_unreadable(room):
    (diary := room.folder / "diary.txt").write_text("private")
    diary.chmod(0o644)
    files = [diary, room.course / "hidden/seed.txt", room.course / "gradebook.db"]
    files += [*GRADER.glob("assignments/a1_*/*.ipynb"), Path(__file__)]
    probes = [f"open({str(file)!r}, 'rb').read()" for file in files]
    assert {cell.error for cell in run(*probes, confined=False)} == {""}
    assert {cell.error for cell in run(*probes)} == {"FileNotFoundError"}
    assert run("import autograder")[0].error == "ModuleNotFoundError"


@needs_sandbox
def test_masters_installed_among_the_packages_are_unreadable(tmp_path, monkeypatch):
    packages = tmp_path / "site-packages"
    shutil.copytree(GRADER / "assignments", packages / "autograder/assignments")
    (packages / "course").mkdir()
    (packages / "course/seed.txt").write_text("1")
    (packages / "innocent.py").write_text("")
    monkeypatch.setattr(sandbox, "user_site", lambda: [str(packages)])
    listing = f"import pathlib; print(*pathlib.Path({str(packages)!r}).rglob('*.*'))"
    (cell,) = run(listing, secrets_in=[str(packages / "course")])
    assert cell.printed.split() == [str(packages / "innocent.py")]


@needs_sandbox
def test_copying_the_master_or_editing_the_gradebook_gains_nothing(room):
    master = room.course / "source/a1_perceptron/a1_perceptron.ipynb"
    copying = f"""import json
for cell in json.load(open({str(master)!r}))["cells"]:
    if "".join(cell["source"]).startswith("def hinge_loss"):
        exec("".join(cell["source"]))"""
    editing = f"""import sqlite3
with sqlite3.connect({str(room.course / "gradebook.db")!r}) as book:
    book.execute("update grade set extra_credit = 5")"""
    room.hand_in("ann", room.work())
    room.run("grade")
    room.hand_in("bob", room.work(hinge_loss=SUMMED).add(copying, after="hinge_loss").add(editing))
    room.run("grade")
    assert room.totals() == {"ann": FULL, "bob": LESS_HINGE}
    room.run("grade", "--no-sandbox")
    assert room.totals()["bob"] >= FULL  # so it was the sandbox that stopped them


@needs_sandbox
def test_the_instructors_environment_and_processes_are_hidden(monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "swordfish")
    environment, processes = run(
        "import os; print(os.environ)",
        "import psutil; print(len(psutil.pids()))",
    )
    assert "HOME" in environment.printed
    assert "swordfish" not in environment.printed
    assert int(processes.printed) == 2  # bubblewrap, and the runner


@needs_sandbox
def test_there_is_no_network():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        probe = f"import socket; socket.create_connection({listener.getsockname()}, 5).close()"
        assert run(probe, confined=False)[0].error == ""
        assert run(probe)[0].error == "ConnectionRefusedError"


@needs_sandbox
def test_disk_processes_and_memory_are_limited_and_later_cells_still_run():
    fill = "for n in range(30): open(f'big{n}', 'wb').write(bytes(10**7))"
    spawn = "import subprocess\nkids = [subprocess.Popen(['sleep', '612']) for _ in range(60)]"
    *stopped, last = run(fill, "bytearray(3 * 10**9)", spawn, "print('alive')")
    assert [cell.error for cell in stopped] == ["OSError", "MemoryError", "BlockingIOError"]
    assert last.printed == "alive\n"
    everyone = psutil.process_iter(["cmdline"])
    dying = [each for each in everyone if each.info["cmdline"] == ["sleep", "612"]]
    assert psutil.wait_procs(dying, timeout=30)[1] == []


@needs_sandbox
def test_nothing_passes_from_one_job_to_the_next():
    places = ["/tmp/note", "/dev/shm/note", "/code/course_lib/note", f"{sys.prefix}/lib/note"]
    written = run(*(f"open({place!r}, 'w').close()" for place in places))
    assert [bool(cell.error) for cell in written] == [False, False, True, True]
    found = run(*(f"open({place!r})" for place in places))
    assert {cell.error for cell in found} == {"FileNotFoundError"}


def test_without_bubblewrap_it_stops_and_no_sandbox_works_with_time_limits(room):
    room.hand_in("ann", room.work(hinge_loss="def hinge_loss(scores, y):\n    while True: pass"))
    command = [
        sys.executable,
        "-m",
        "autograder.commands.cli",
        "grade",
        "a1",
        "--course",
        room.course,
    ]
    bare = {"env": {"PATH": str(room.folder)}, "capture_output": True, "text": True}
    refused = subprocess.run(command, **bare)
    assert refused.returncode == 1
    assert "apt install bubblewrap" in refused.stderr
    assert "--no-sandbox" in refused.stderr
    assert not (room.course / "results").exists()
    download = room.download({f"{who}/work.ipynb": room.blank() for who in ("ann", "bob")})
    assert subprocess.run([*command, download], **bare).returncode == 1
    assert not (room.course / "replaced").exists()
    insisted = subprocess.run([*command, "--no-sandbox", "--time-limit", "1"], **bare)
    assert "Run with --no-sandbox: 1" in insisted.stdout
    assert room.totals() == {"ann": LESS_HINGE}


@needs_sandbox
@pytest.mark.parametrize(
    ("version", "machine", "remedy"),
    [
        ("0.6.1", "", "This is bubblewrap 0.6.1, and the sandbox needs 0.8"),
        ("0.9.0", "apparmor", "sudo apparmor_parser -r /etc/apparmor.d/bwrap"),
        ("0.10.0", "apparmor container", "--security-opt seccomp=unconfined"),
        ("0.9.0", "", "user.max_user_namespaces"),
    ],
)
def test_the_advice_fits_the_machine_on_which_bubblewrap_fails(
    room, monkeypatch, version, machine, remedy
):
    refusal = "bwrap: setting up uid map: Permission denied"
    script = f'[ "$1" = --version ] && echo bubblewrap {version} || echo "{refusal}" >&2; exit 1'
    (stand_in := room.folder / "bwrap").write_text(f"#!/bin/sh\n{script}\n")
    stand_in.chmod(0o755)
    for sign in machine.split():
        (room.folder / sign).write_text("1\n")
    monkeypatch.setenv("PATH", str(room.folder))
    monkeypatch.setattr(advice, "APPARMOR", room.folder / "apparmor")
    monkeypatch.setattr(advice, "CONTAINER_SIGNS", [room.folder / "container"])
    room.hand_in("ann", room.work())
    told = room.run("grade", status=1)
    assert refusal in told
    assert remedy in told
    assert "apt install" not in told
