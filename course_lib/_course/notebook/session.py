"""One process of the runner. Nothing that it says is trusted, and it may stop at any time."""

import json
import os
import site
import sys
from base64 import b64encode
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import psutil

from course_lib._course.guard import KILLED, MEMORY, QUIT, TOO_BIG, Budget

MAX_REPLY, SECONDS_TO_START = 16 * 2**20, 120
ENVIRONMENT = {
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "LOKY_MAX_CPU_COUNT": "1",  # scikit-learn's n_jobs=-1 then means the same on every machine
    "MALLOC_ARENA_MAX": "1",  # each further arena would count against the limit on memory
    "MPLBACKEND": "agg",
    "NBGRADER_EXECUTION": "autograde",
    "PIP_NO_INDEX": "1",  # pip gives up at once, even if a script starts it
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
Launch = Callable[[Path], tuple[list[str], dict[str, str]]]
"""From an empty folder to the command that starts the runner, and what its environment adds."""


class Lost(Exception):
    """The process is of no further use. The argument is one of the causes in guard.STOPPED."""


def unconfined(folder: Path) -> tuple[list[str], dict[str, str]]:
    needed = "PATH", "SYSTEMROOT", "LD_LIBRARY_PATH"
    kept = {name: os.environ[name] for name in needed if name in os.environ}
    own = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(folder))
    path = {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[3]), *user_site()])}
    return [sys.executable, "-P", "-m", "course_lib._course.notebook.runner"], kept | own | path


def user_site() -> list[str]:
    return [folder for folder in [site.getusersitepackages()] if folder in sys.path]


@contextmanager
def session(launch: Launch, files: dict[str, bytes]) -> Iterator["Session"]:
    """A runner with these files in its folder."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, TemporaryFile() as log:
        command, environment = launch(Path(folder))
        process = Popen(
            command,
            stdin=PIPE,
            stdout=PIPE,
            stderr=log,
            cwd=folder,
            env=ENVIRONMENT | environment,
            start_new_session=True,  # Ctrl-C must not look like a student's crash
        )
        with closing(Session(process)) as runner:
            encoded = {name: b64encode(content).decode() for name, content in files.items()}
            try:
                runner.ask(SECONDS_TO_START, {"do": "unpack", "files": encoded})
            except Lost as lost:
                log.seek(0)
                last_words = log.read(20_000).decode(errors="replace").splitlines()[-1:]
                raise OSError(" ".join(["Python did not start.", *last_words])) from lost
            yield runner


class Session:
    def __init__(self, process: Any) -> None:
        self._process, self._talker = process, ThreadPoolExecutor(1)

    def ask(self, patience: float, request: dict[str, Any]) -> Any:
        reply, budget = self._talker.submit(self._exchange, request), None
        while not wait([reply], 0.2).done:
            if self._process.poll() is not None:  # a child of it may still hold the pipe
                raise Lost(self._end())
            budget = budget or Budget(patience, self._cpu_time)
            if overrun := budget.overrun():
                raise Lost(overrun.__name__)
            if sum(memory.rss for memory in self._for_all(psutil.Process.memory_info)) > MEMORY:
                raise Lost(TOO_BIG)
        try:
            return reply.result()
        except (OSError, ValueError, RecursionError) as error:
            raise Lost(self._end()) from error

    def close(self) -> None:
        if self._process.returncode is None:
            self._for_all(psutil.Process.kill)
        self._process.wait()
        self._talker.submit(self._hang_up)  # after any exchange that is still waiting
        self._talker.shutdown(wait=False)

    def _exchange(self, request: dict[str, Any]) -> Any:
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline(MAX_REPLY))

    def _hang_up(self) -> None:
        with self._process.stdout, suppress(OSError):
            self._process.stdin.close()

    def _end(self) -> str:
        with suppress(TimeoutExpired):
            if self._process.wait(2) in (-9, 128 + 9):  # SIGKILL, as Python and a sandbox report it
                return KILLED
        return QUIT

    def _cpu_time(self) -> float:
        """With that of children that have ended."""
        return sum(sum(times[:4]) for times in self._for_all(psutil.Process.cpu_times))

    def _for_all(self, act: Callable[[psutil.Process], Any]) -> list[Any]:
        """On the runner and each of its descendants. Any of them may have ended."""
        results = []
        with suppress(psutil.Error):
            for member in [first := psutil.Process(self._process.pid), *first.children(True)]:
                with suppress(psutil.Error):
                    results.append(act(member))
        return results
