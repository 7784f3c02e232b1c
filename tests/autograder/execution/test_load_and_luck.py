"""No mark depends on how busy the machine is, or on what a random generator happens to draw."""

import sys
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from course_lib._course.notebook.job import Cell, Job, execute
from tests.autograder.classroom import FULL, LESS_HINGE, hinge, needs_sandbox

pytestmark = [pytest.mark.slow, needs_sandbox]

COMPUTES = """import time
until = []
def compute(seconds):
    until.append(time.process_time() + seconds)
    while time.process_time() < until[0]: pass
"""
BARE_EXCEPT = ["while True:", "    try: np.linalg.svd(np.ones((60, 60)))", "    except: pass"]


@contextmanager
def a_quarter_of_a_core():
    """What a busy machine does to our jobs, with no load on the tests that run beside this one."""
    done = threading.Event()

    def throttle():
        while not done.is_set():
            jobs = psutil.Process().children(recursive=True)
            for act, seconds in (psutil.Process.suspend, 0.075), (psutil.Process.resume, 0.025):
                for job in jobs:
                    with suppress(psutil.Error):
                        act(job)
                time.sleep(seconds)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def test_an_answer_gets_its_cpu_time_on_a_busy_machine(room):
    room.hand_in("ann", room.work(hinge_loss=COMPUTES + hinge("compute(0.65)")))
    room.hand_in("bob", room.work(hinge_loss=COMPUTES + hinge("compute(1.35)")))
    with a_quarter_of_a_core():
        room.run("grade", "--time-limit", 1)
    assert room.totals() == {"ann": FULL, "bob": LESS_HINGE}


@pytest.mark.parametrize(
    ("act", "cause"),
    [("time.sleep(60)", "stalled twice"), ("os.kill(os.getpid(), 9)", "killed twice")],
)
def test_a_stall_is_tried_again_then_flagged_and_tried_again_at_the_next_run(room, act, cause):
    def troubled(student, times):
        (count := room.folder / student).write_text("x" * times)
        lines = f"with open({str(count)!r}, 'r+') as file:", "    left = file.read()"
        lines += "    file.truncate(max(len(left) - 1, 0))", f"if left: {act}"
        room.hand_in(student, room.work(hinge_loss=f"import os, time\n{hinge(*lines)}"))

    troubled("ann", 1)
    troubled("bob", 2)
    summary = room.run("grade", "--no-sandbox", "--time-limit", 0.5, status=3)
    assert f"bob: hinge_loss {'was ' * ('kill' in act)}{cause}" in summary
    assert room.totals() == {"ann": FULL, "bob": None}
    room.run("grade", "--no-sandbox", "--time-limit", 0.5)
    assert room.totals() == {"ann": FULL, "bob": FULL}


def test_a_process_killed_in_the_sandbox_is_no_verdict_either(room):
    room.hand_in("ann", room.work(hinge_loss=hinge("import os; os.kill(os.getpid(), 9)")))
    assert "killed twice" in room.run("grade", status=3)


def test_unseeded_cells_draw_the_same_in_every_run():
    draw = "print(np.random.default_rng().random(), np.random.rand(), random.random(), {'a', 'b'})"
    unique = "open(str(uuid.uuid4()), 'x'); print(os.urandom(8))"
    sources = ["import os, random, uuid, numpy as np", draw, "while True: np.random.rand()", draw]
    sources += [unique, unique]
    job = Job([Cell(n, source, 0.5) for n, source in enumerate(sources)])
    first, second = execute(job), execute(job)
    assert [run.error for run in first.cells.values()] == ["", "", "TooSlow", "", "", ""]
    assert first == second


def test_a_bare_except_is_stopped_without_losing_the_process():
    sources = ["import os, numpy as np; print(os.getpid())", "\n".join(BARE_EXCEPT)]
    job = Job([Cell(n, source, 0.5) for n, source in enumerate([*sources, sources[0]])])
    before, loop, after = execute(job).cells.values()
    assert (loop.error, after.printed) == ("TooSlow", before.printed)


def test_a_childs_cpu_time_counts_too():
    spin = f"import subprocess; subprocess.run([{sys.executable!r}, '-c', 'while True: pass'])"
    assert execute(Job([Cell(0, spin, 0.5)])).cells[0].error == "TooSlow"
