"""The command that starts the runner in bubblewrap."""

import json
import os
import secrets
import shutil
import site
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import course_lib
from course_lib._course.notebook.session import user_site

MEGABYTE = 2**20
DISK = 256 * MEGABYTE
PROCESSES = 32
"""Threads count too."""
GRADER = Path(__file__).resolve().parent.parent
CODE = {
    "course_lib": Path(course_lib.__file__).resolve().parent,
    "confine.py": GRADER / "execution/confine.py",
}
SYSTEM = "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache"


def sandboxed(secrets_in: list[str], _: Path) -> tuple[list[str], dict[str, str]]:
    """A command and its environment. The folders named stay hidden, wherever they are."""
    if sys.platform != "linux" or (bwrap := shutil.which("bwrap")) is None:
        raise OSError("There is no bubblewrap on this machine.")
    options = ["--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    options += [f"--unshare-{kind}" for kind in ("pid", "net", "ipc", "uts", "cgroup-try")]
    user = None
    if os.geteuid() == 0:
        user = new_user()
        options += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    else:
        options += ["--unshare-user", "--disable-userns"]
    options += ["--proc", "/proc", "--dev", "/dev"]
    for folder, size in ("/tmp", DISK), ("/dev/shm", 16 * MEGABYTE):
        options += ["--size", str(size), "--perms", "1777", "--tmpfs", folder]
    options += ["--perms", "0777", "--dir", "/tmp/work", "--chdir", "/tmp/work"]
    options += [*_mounts(list(map(Path, secrets_in))), "--remount-ro", "/dev", "--remount-ro", "/"]
    runner, places = confined("/code", "/tmp/work", user)
    return [bwrap, *options, *runner], places


def new_user() -> int:
    """One for each job, or one job's processes would count against another's limit."""
    return 20_000 + secrets.randbelow(40_000)


def confined(
    code: str, home: str, user: int | None, closed: Sequence[str] = ()
) -> tuple[list[str], dict[str, str]]:
    """The command for confine.py, and its environment. The folder `code` holds CODE."""
    limits = {"NPROC": PROCESSES, "FSIZE": DISK, "NOFILE": 256}
    places = {
        "HOME": home,
        "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
        "PYTHONPATH": os.pathsep.join([code, *user_site()]),
    }
    return [sys.executable, "-P", f"{code}/confine.py", json.dumps([user, limits, closed])], places


def _mounts(secrets_in: list[Path]) -> Iterator[str]:
    """System libraries, the interpreter and its packages, less any copy of the grader in them."""
    wanted = [*SYSTEM.split(), *site.getsitepackages(), *user_site()]
    for prefix in sys.base_prefix, sys.prefix:
        wanted += [f"{prefix}/{part}" for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    link = Path(sys.executable)
    while link.is_symlink():  # uv's interpreters are reached through a chain of links
        wanted.append(str((link := link.parent / link.readlink()).parent))
    shown: list[Path] = []
    for place in sorted({Path(os.path.normpath(each)) for each in wanted if Path(each).exists()}):
        if not any(place.is_relative_to(outer) for outer in shown):
            shown.append(place)
            for parent in reversed(place.parents[:-1]):  # open to the job's own user
                yield from ("--dir", str(parent))
            yield from ("--ro-bind", str(place), str(place))
    secret = {each.resolve() for each in (GRADER, *secrets_in)}
    if (GRADER.parent / "start.py").exists():  # a checkout's tests and history hold solutions too
        secret.add(GRADER.parent)
    for place in shown:
        for packages in "python3*/*-packages/autograder", "autograder":
            secret |= {copy.resolve() for copy in place.glob(packages)}
    for place in shown:
        for folder in sorted(secret, reverse=True):
            needed = Path(sys.prefix).resolve().is_relative_to(folder)
            if folder.is_relative_to(place.resolve()) and folder.is_dir() and not needed:
                inside = str(place / folder.relative_to(place.resolve()))
                yield from ("--tmpfs", inside, "--remount-ro", inside)
    yield from ("--dir", "/code")
    for name, source in CODE.items():
        yield from ("--ro-bind", str(source), f"/code/{name}")
