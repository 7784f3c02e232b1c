"""Listing a user's files, and writing that never costs them their own work."""

import json
import os
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize
from uuid import uuid4

T = TypeVar("T")
FORMAT = 1
"""Of every JSON file that the course or the grader stores."""
CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
EARLIER = "earlier-versions"
"""Where an update keeps what it replaced. Nothing in it is taken for a student's present work."""
CLUTTER.add(EARLIER)


@dataclass
class File:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return "/".join(self.parts)


def parts_of(name: str) -> tuple[str, ...]:
    text = normalize("NFC", name).encode(errors="replace").decode().replace("\\", "/")
    return tuple(part for part in text.split("/") if part not in ("", ".", ".."))


def wanted(parts: tuple[str, ...]) -> bool:
    return bool(parts) and not any(p.startswith(".") or p.lower() in CLUTTER for p in parts)


def in_folder(folder: Path) -> Iterator[File]:
    """Links are passed over: one could point at the masters, or at another student's work."""
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if wanted((name,)))
        for path in (Path(root, name) for name in sorted(names) if wanted((name,))):
            if stat.S_ISREG((status := path.lstat()).st_mode):
                parts = parts_of(path.relative_to(folder).as_posix())
                yield File(parts, status.st_size, path.read_bytes)


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def write_whole(target: Path, content: str | bytes) -> None:
    """If the program is killed, the file is either as it was or complete."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{uuid4().hex}.partial")  # two programs may write at once
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


class Damaged(ValueError):
    """Catch this only where the file can be made again, with nothing lost."""


def read_stored(file: Path, build: Callable[..., T], **decoding: Any) -> T | None:
    """`build(**fields)` from what `write_stored` wrote, or None if there is no such file."""
    if not file.exists():
        return None
    try:
        fields = json.loads(file.read_bytes(), **decoding)
        if (found := fields.pop("format")) == FORMAT:
            return build(**fields)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        advice = "Mend it, or delete it if you can do without what it held."
        raise Damaged(f"{file} is damaged ({error}). {advice}") from error
    raise ValueError(f"{file} has format {found}, from a later version. Upgrade the course.")


def write_stored(file: Path, fields: dict[str, Any]) -> None:
    write_whole(file, json.dumps({"format": FORMAT} | fields, indent=1) + "\n")
