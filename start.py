"""Set up the course in .venv, then open it.

python start.py [OPTIONS]        open the first lecture in JupyterLab; options go to Jupyter
python start.py check NOTEBOOK   show the visible marks of an assignment
python start.py update HANDOUT   bring in a newer handout, and keep your work
python start.py present LECTURE  show a lecture, such as 07, as slides
python start.py test [OPTIONS]   run the linters, mypy and pytest; options go to pytest
python start.py build [NAMES]    regenerate the notebooks from their sources
python start.py site [FOLDER]    build the lectures into a static website
python start.py tools            add the development tools, as test, build and site do
"""

# This file keeps to Python 3.5's syntax, so that an old Python gets as far as the message.
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "This course needs Python 3.11 or newer, and this is Python {}.{}.\n"
        "Install a newer one from https://www.python.org/downloads/ and run start.py with it,\n"
        "for example: python3.12 start.py".format(*sys.version_info)
    )

import hashlib
import json
import os
import shutil
import signal
import subprocess
import tomllib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "course-installed"
TOOLS_STAMP = VENV / "tools-installed"
UNFINISHED = VENV / "install-unfinished"  # while it exists, a package may be half written
PINS = "constraints.txt"
WORKING_COPY = ROOT / "my-course"
PENDING = ROOT / ".update.zip"  # from course_lib/_course/handouts.py: what an update has to do
SIDE_BY_SIDE = "-n", "auto", "--no-loadscope-reorder", "-p", "tests.side_by_side"


def fingerprint() -> str:  # A SyntaxError here means Python 2. Run: python3 start.py
    """What an install depends on. The folder counts because a venv cannot be moved."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    needs = [
        settings["project"].get(k) for k in ("dependencies", "optional-dependencies", "scripts")
    ]
    recipe = [str(ROOT), needs, (ROOT / PINS).read_text("utf-8").split()]
    return hashlib.sha256(json.dumps(recipe).encode()).hexdigest()


def installed(stamp: Path = STAMP) -> bool:
    return PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint()


def finish_update() -> None:
    """Every step can be done again, and none needs the library, which may be half replaced."""
    if not PENDING.exists():
        return
    partial = ROOT / ".update.partial"
    try:
        with ZipFile(PENDING) as pending:
            dropped, *changed = pending.namelist()
            for name in json.loads(pending.read(dropped)):
                if (ROOT / name).is_file():
                    (ROOT / name).unlink()
                for folder in Path(name).parents[:-1]:
                    shutil.rmtree(ROOT / folder / "__pycache__", ignore_errors=True)
                    with suppress(OSError):  # unless it holds more
                        (ROOT / folder).rmdir()
            for name in changed:
                (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
                partial.write_bytes(pending.read(name))
                partial.replace(ROOT / name)
        PENDING.unlink()
    except OSError as error:  # Windows replaces no file that a program has open
        advice = "Close any program that has that file open, then run start.py again."
        sys.exit("The update could not finish: {}\n{}".format(error, advice))


def start_again(*arguments: str) -> int:
    """After an update, which may have replaced this file."""
    signal.signal(signal.SIGINT, lambda *_: None)  # the new process answers Ctrl-C
    return subprocess.call([sys.executable, str(ROOT / "start.py"), *arguments])


def update(options: list[str]) -> int:
    course = PYTHON, "-m", "course_lib._course.cli"
    if options == ["--last-step"]:
        return run(*course, "copy", WORKING_COPY)
    prepared = run(*course, "update", "--prepare-only", *map(from_here, options), WORKING_COPY)
    # An install is left to this Python, since Windows cannot replace packages that are in use.
    return prepared or start_again("update", "--last-step")


def run(*command: object) -> int:
    """Run a command as if .venv were activated, so that kernels use its Python."""
    path = os.pathsep.join([str(BIN), os.environ.get("PATH", "")])
    environment = dict(os.environ, PATH=path, VIRTUAL_ENV=str(VENV))
    return subprocess.call([str(part) for part in command], cwd=ROOT, env=environment)


def install(with_tools: bool = False) -> None:
    stamp = TOOLS_STAMP if with_tools else STAMP
    if installed(stamp):
        return
    what = "the course and its development tools" if with_tools else "the course"
    print("Installing {} into .venv. This happens once.".format(what), flush=True)
    # A .venv that has worked in this folder is kept, with the packages that the learner added.
    worked = STAMP.exists() and PYTHON.exists()
    if not (worked and str(VENV) in (VENV / "pyvenv.cfg").read_text("utf-8")):
        shutil.rmtree(VENV, ignore_errors=True)
        # With .venv activated, sys.executable has just been deleted.
        if run(getattr(sys, "_base_executable", sys.executable), "-m", "venv", VENV):
            sys.exit("Could not create .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    repair = ["--reinstall"] if UNFINISHED.exists() else []
    UNFINISHED.touch()
    if install_with_uv("--editable", ".[dev]" if with_tools else ".", *repair):
        sys.exit("The install failed; see above. Check the network, then run start.py again.")
    UNFINISHED.unlink()
    for each in STAMP, stamp:
        each.write_text(fingerprint())


def install_with_uv(*arguments: str) -> int:
    """uv is far quicker than pip, but large, so it is fetched for the occasion."""
    pip = PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    with TemporaryDirectory(dir=VENV) as folder:
        uv = Path(folder, "bin", "uv"), "pip", "install", "--quiet", "--python", PYTHON
        pinned = "--constraint", PINS, "--build-constraint", PINS
        return run(*pip, "-c", PINS, "--target", folder, "uv") or run(*uv, *pinned, *arguments)


def from_here(argument: str) -> object:
    """Commands run in ROOT, so a path must be made absolute first."""
    if argument.startswith("--course="):
        return "--course={}".format(Path(argument.partition("=")[2]).expanduser().resolve())
    return argument if argument.startswith("-") else Path(argument).resolve()


def main(arguments: list[str]) -> int:
    command, options = arguments[:1], arguments[1:]
    if command in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    known = "check", "update", "present", "test", "build", "site", "tools"
    if command and command[0] not in known and not command[0].startswith("-"):
        sys.exit("start.py has no command {!r}.\n\n{}".format(command[0], __doc__))
    with_tools = command in (["test"], ["build"], ["site"], ["tools"])
    if with_tools and not (ROOT / "tools").is_dir():
        sys.exit("That command needs the full project, and this is a class's handout.")
    if PENDING.exists():
        finish_update()
        return start_again(*arguments)
    if command == ["update"] and not (ROOT / "handout.json").exists():
        sys.exit("This folder is not a class's handout. Update a checkout with git pull.")
    if arguments == ["update"]:
        sys.exit("Give the new handout, as in: python start.py update handout.zip")
    install(with_tools)
    if command == ["update"]:
        return update(options)
    if command == ["tools"]:
        return 0
    if command == ["check"]:
        return run(PYTHON, "-m", "course_lib._course.cli", "check", *map(from_here, options))
    if command == ["site"]:
        return run(PYTHON, "-m", "tools.website", *map(from_here, options))
    if command == ["test"]:
        return (
            run(PYTHON, "-m", "ruff", "check")
            or run(BIN / "lint-imports", "--no-logo")
            or run(PYTHON, "-m", "mypy")
            or run(PYTHON, "-m", "pytest", *SIDE_BY_SIDE, *options)
        )
    if command == ["build"]:
        return run(PYTHON, "-m", "tools.build", *options)
    # Ctrl-C belongs to Jupyter, which asks before it shuts down.
    signal.signal(signal.SIGINT, lambda *_: None)
    if command == ["present"]:
        in_course = Path("hidden/seed.txt").is_file() and Path("lectures").is_dir()
        lecture = [*options[:1], Path.cwd() if in_course else WORKING_COPY] if options else []
        return run(PYTHON, "-m", "course_lib._course.cli", "present", *lecture, *options[1:])
    return run(PYTHON, "-m", "course_lib._course.cli", "lab", WORKING_COPY, *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run start.py again to carry on.")
