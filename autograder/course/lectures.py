"""A course's own lectures: copied from the installation, and renewed until they are edited."""

import json
from collections.abc import Collection, Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from autograder.course.folder import LECTURES, LECTURES_OFFERED, command, files_in
from course_lib._course import contents
from course_lib._course.files import read_stored, write_stored, write_whole

VERSIONS = Path(__file__).with_name("lecture_versions.txt")
"""The digest of each lecture that the project has built. No other is ever replaced, since it may
have been edited in the installation that it was copied from."""


def installed() -> dict[str, Path]:
    """The lectures and reference pages, by their path in lectures/."""
    files = contents.LECTURES + contents.REFERENCE_PAGES
    return {file.relative_to(contents.NOTEBOOKS).as_posix(): file for file in files}


def lectures_named(wanted: Iterable[str]) -> list[str]:
    """Their paths in lectures/, from names such as 3, 03_linear_svm or glossary."""
    known = {name: Path(name).stem for name in installed()}
    paths = {each: name for name, stem in known.items() for each in (name, stem, _short(name))}
    try:
        return [paths[each.lower().zfill(2)] for each in wanted]
    except KeyError as error:
        choice = ", ".join(known.values())
        raise ValueError(f"There is no lecture {error}. Choose from: {choice}.") from error


def keep_lectures(course: Path, wanted: Collection[str] = ()) -> list[str]:
    """Add those wanted, and renew the unedited ones. Returns what the instructor should be told.

    A course that never had lectures gets them all, unless some are wanted.
    """
    pages, home = installed(), course / LECTURES
    recorded = read_stored(course / LECTURES_OFFERED, lambda offered: dict(offered))
    if recorded is None and (others := sorted(files_in(home).keys() - pages.keys())):
        raise ValueError(
            f"Students get everything in {home}, and it already holds {others[0]}. Rename that "
            "folder, run this again, and then move back only what they should have."
        )
    offered, built = dict(recorded or {}), VERSIONS.read_text("utf-8").split()
    renewed, outdated, new = [], [], []
    for name, source in pages.items():
        own, latest = home / name, digest(source)
        if not own.exists():
            by_default = "/" in name or (recorded is None and not wanted)
            if name in wanted or (by_default and name not in offered):
                write_whole(own, source.read_bytes())
            elif recorded is not None and name not in offered:
                new.append(name)
        elif (theirs := digest(own)) != latest:
            if theirs not in built:
                if offered.setdefault(name, latest) != latest:
                    outdated.append(name)
                continue
            write_whole(own, source.read_bytes())
            renewed.append(name)
        offered[name] = latest
    if offered != recorded:  # last, so that a copy which was cut short is taken up again
        write_stored(course / LECTURES_OFFERED, {"offered": offered})
    first = [f"The lectures are now in {home}. Edit, add or delete them there."]
    return [*(first if recorded is None else []), *_news(course, renewed, outdated, new)]


def digest(file: Path) -> str:
    """Of what a person wrote. Running, folding and saving a notebook leave it the same."""
    try:
        written = [
            (
                cell["cell_type"],
                text,
                cell.get("attachments") or {},
                cell["metadata"].get("slideshow") or {},
                sorted(cell["metadata"].get("tags", [])),
            )
            for cell in json.loads(file.read_bytes())["cells"]
            if (text := "".join(cell["source"]).strip())  # running the last cell adds an empty one
        ]
    except (ValueError, LookupError, TypeError, AttributeError):
        return "damaged"  # and so left alone
    return sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:16]


def _short(name: str) -> str:
    return Path(name).stem if "/" in name else name[:2]


def _news(course: Path, renewed: list[str], outdated: list[str], new: list[str]) -> Iterator[str]:
    def adding(names: list[str]) -> str:
        return command("init", course, *(part for n in names for part in ("-l", _short(n))))

    if renewed:
        yield f"Renewed, since you had not edited them: {', '.join(renewed)}."
    if outdated:
        yield f"You have edited these, so they were kept. {contents.NOTEBOOKS} has newer versions:"
        yield from (f"  {name}" for name in outdated)
        yield f"To get one, move yours out of {course / LECTURES}, and run: {adding(outdated)}"
    if new:
        yield f"There are new lectures: {', '.join(new)}. To add them, run: {adding(new)}"
