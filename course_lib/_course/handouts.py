"""A handout's list of its own files, and the step from one handout to the next.

The library cannot safely replace itself: killed half way, it might not import. So this only
checks the new handout, and writes what is to be done as one file. start.py carries that out.
"""

import json
import os
import re
import zipfile
import zlib
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from hashlib import scrypt
from importlib.resources.abc import Traversable
from io import BytesIO
from pathlib import Path, PureWindowsPath

from course_lib._course.files import FORMAT, digest, read_stored, write_whole
from course_lib._course.working_copy import DEFAULT_FOLDER, keep_earlier

MANIFEST = "handout.json"
PENDING, DROPPED = ".update.zip", ".dropped.json"  # start.py knows these names too
ANYWAY = "Nothing was changed. If your instructor says to use it, add --anyway."
NOT_A_HANDOUT = (
    "This course does not run from a class's unpacked handout, so it is updated as it was "
    "installed: with git pull, with pip install on the new folder, or by whoever runs your "
    "JupyterHub. Then `svm-course copy DIR` brings your notebooks in DIR up to date."
)


@dataclass
class Manifest:
    course: str
    made: str
    sha256: dict[str, str]


def manifest_for(contents: dict[str, bytes], seed: str) -> dict[str, bytes]:
    """The file to add to a handout. It tells one course from another, without giving the seed."""
    course = scrypt(seed.strip().encode(), salt=b"handout", n=2**14, r=8, p=1, dklen=4).hex()
    made = datetime.now(UTC).isoformat(timespec="microseconds")
    manifest = Manifest(course, made, {name: digest(each) for name, each in contents.items()})
    return {MANIFEST: json.dumps({"format": FORMAT} | asdict(manifest), indent=1).encode()}


def prepare(handout: Path, root: Path, working_copy: Path, anyway: bool) -> bool:
    """Write PENDING in `root`, unless that is up to date. Returns whether it was written."""
    if (old := read_stored(root / MANIFEST, Manifest)) is None:
        raise ValueError(NOT_A_HANDOUT)
    if not os.access(root, os.W_OK):
        raise ValueError(f"You may not write to {root}. Ask whoever installed it to update it.")
    new, files = _read(handout)
    if new.course != old.course and not anyway:
        raise ValueError(f"{handout.name} is from another course than this folder. {ANYWAY}")
    if new.made < old.made and new.sha256 != old.sha256 and not anyway:
        dates = f"It was made at {new.made[:16]} UTC, and yours at {old.made[:16]}."
        raise ValueError(f"{handout.name} is older than what you have. {dates} {ANYWAY}")

    dropped = sorted(old.sha256.keys() - new.sha256.keys())
    changed = [
        n for n, d in new.sha256.items() if d != old.sha256.get(n) or not (root / n).exists()
    ]
    if not (dropped or changed or new.made > old.made or new.course != old.course):
        return False
    for name in *dropped, *changed:
        _check_place(root, name, {root / each for each in dropped})
    for name in *dropped, *changed:
        if (root / name).is_file():
            content = (root / name).read_bytes()
            if digest(content) not in (old.sha256.get(name), new.sha256.get(name)):
                kept = keep_earlier(working_copy, name, content)
                print(f"Your own version of {name} is kept as {kept}.")
    with zipfile.ZipFile(packed := BytesIO(), "w") as pending:
        pending.writestr(DROPPED, json.dumps(dropped))
        for name in *changed, MANIFEST:
            pending.writestr(name, files[name])
    write_whole(root / PENDING, packed.getvalue())
    return True


def _read(handout: Path) -> tuple[Manifest, dict[str, bytes]]:
    """From the zip, or from the folder that a browser has made of it."""
    if not handout.exists():
        raise ValueError(f"There is no {handout}. If your browser unpacked it, give that folder.")
    try:
        with ExitStack() as stack:
            top: Traversable = handout
            if not handout.is_dir():
                top = zipfile.Path(stack.enter_context(zipfile.ZipFile(handout)))
            places = [top] if (top / MANIFEST).is_file() else list(top.iterdir())
            places = [each for each in places if each.is_dir() and (each / MANIFEST).is_file()]
            if len(places) != 1:
                raise ValueError(
                    f"{handout.name} is not one handout of this course, or is older than yours: "
                    f"it should hold one {MANIFEST}, beside start.py. Nothing was changed."
                )
            files = {MANIFEST: (places[0] / MANIFEST).read_bytes()}
            fields = json.loads(files[MANIFEST])
            if fields.pop("format") != FORMAT:
                raise ValueError(
                    f"{handout.name} is from a much later version. Unpack it, move your "
                    f"{DEFAULT_FOLDER} into its folder, and run start.py there."
                )
            new = Manifest(str(fields["course"]), str(fields["made"]), fields["sha256"])
            for name, expected in new.sha256.items():
                _check_name(name)
                files[name] = (places[0] / name).read_bytes()
                if digest(files[name]) != expected:
                    raise zipfile.BadZipFile(f"{name} is not as it was made")
            return new, files
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError),
        *(json.JSONDecodeError, UnicodeError, LookupError, TypeError, AttributeError),
    ) as error:
        advice = "Nothing was changed. Download it again."
        raise ValueError(f"{handout.name} is not a whole handout ({error}). {advice}") from error


def _check_name(name: str) -> None:
    parts = re.split(r"[/\\]", name)
    outside = PureWindowsPath(name).drive or any(not part.strip(". ") for part in parts)
    if outside or name.startswith(".") or parts[0].lower().rstrip(". ") == DEFAULT_FOLDER:
        raise ValueError(f"A handout may not write to {name!r}. Nothing was changed.")
    if os.name == "nt" and re.search(r'[<>:"|?*]', name):
        raise ValueError(
            f"Windows allows no file called {name!r}. Ask your instructor to rename it."
        )


def _check_place(root: Path, name: str, dropped: set[Path]) -> None:
    """Now, because an update that has begun must be able to finish."""
    _check_name(name)
    target = root / name
    if not target.parent.resolve().is_relative_to(root.resolve()):
        raise ValueError(f"A link leads {target} out of the course's folder. Nothing was changed.")
    for other in *target.parents, *target.rglob("*"):
        if other.is_file() and other not in dropped:
            raise ValueError(f"Your {other} is in the way of {name}. Move it, and update again.")
