"""Recognize work that the first release stored, which read some names in a download otherwise."""

import re
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from autograder.lms.base import Origin


def stored_as(course: Path, student: str, assignment: str) -> str:
    """A garbled name, or Moodle's default group, keeps its ID and so its marks given by hand."""
    names = [student, *_garbled(student), f"{student}_assignsubmission_file"]
    return next((n for n in names if (course / "submitted" / n / assignment).is_dir()), student)


def first_digests(stored: Origin, origin: Origin, contents: dict[str, bytes]) -> set[str]:
    """What the digest would be, had that release stored these files under that origin."""
    head = (
        f"Origin(lms={stored.lms!r}, name={stored.name!r}, late={stored.late}, "
        f"local_time={origin.local_time!r}, upload={origin.upload}, digest='', "
        f"problem={origin.problem!r})"
    )
    spellings = [[name, name.lstrip("_"), *_garbled(name)] for name in contents]
    sums = [sha256(content).digest() for content in contents.values()]
    return {
        sha256(
            head.encode() + b"".join(map(bytes.__add__, map(str.encode, names), sums))
        ).hexdigest()
        for names in list(zip(*spellings, strict=True)) or [()]
    }


def misread(student: str, stored: Origin, names: list[str]) -> bool:
    """Whether the ID is a mere piece of one of these names, as doe is of jane_doe."""
    mark = stored.local_time or stored.upload
    piece = re.compile(rf"_{re.escape(student)}_([^\W\d_]+_)?0*{re.escape(str(mark))}(?!\d)")
    return bool(mark) and any(map(piece.search, names))


def _garbled(name: str) -> list[str]:
    return [normalize(form, name).encode().decode("cp437") for form in ("NFC", "NFD")]
