"""Grading on a real Dask scheduler and two workers, all on the loopback interface."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from tests.autograder.classroom import FULL, LESS_HINGE, SUMMED, needs_sandbox

pytestmark = [pytest.mark.slow, needs_sandbox]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_worker_killed_in_the_middle_of_a_job_loses_no_mark(room):
    expected = {f"s{n:02}": LESS_HINGE if n % 3 else FULL for n in range(10)}
    for who, mark in expected.items():
        work = room.work() if mark == FULL else room.work(hinge_loss=SUMMED)
        room.hand_in(who, work.add("import time; time.sleep(0.5)"))
    card = room.folder / "scheduler.json"
    with ExitStack() as stack:

        def start(kind, *options):
            shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", kind, "--scheduler-file", card, *shared]
            process = stack.enter_context(subprocess.Popen([*command, *options], cwd=room.folder))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        doomed, _ = (start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2))
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))

        def kill_a_busy_worker():
            wait_until(lambda: list(room.course.glob("results/*/*.json")))
            wait_until(psutil.Process(doomed.pid).children)
            doomed.kill()
            return len(list(room.course.glob("results/*/*.json")))

        killing = stack.enter_context(ThreadPoolExecutor(1)).submit(kill_a_busy_worker)
        room.run("grade", "--scheduler", json.loads(card.read_text())["address"])
        assert killing.result() < len(expected)
    assert room.totals() == expected
