"""The files in a folder or an archive, within limits. Nothing is unpacked onto the disk."""

import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from autograder.lms.base import ARCHIVES
from course_lib._course.files import File, parts_of, wanted

MAX_ENTRIES = 500_000
"""In one archive, clutter included."""
MAX_FILES, MAX_BYTES, MAX_NESTING = 2000, 500 * 10**6, 3
"""For one student."""
UTF8_FLAG = 0x800
USUAL_COMPRESSION = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
DAMAGED = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error),
    *(EOFError, OSError, RuntimeError, ValueError),
)


class Refused(Exception):
    """The message completes a sentence about the student's work."""


def in_zip(archive: zipfile.ZipFile) -> Iterator[File]:
    if len(entries := archive.infolist()) > MAX_ENTRIES:
        raise Refused(f"An archive has {len(entries):,} entries. The limit is {MAX_ENTRIES:,}.")
    for entry in entries:
        parts, link = parts_of(_name(entry)), stat.S_ISLNK(entry.external_attr >> 16)
        if wanted(parts) and not entry.is_dir() and not link:
            yield File(
                parts, entry.file_size, partial(_content, archive.open, entry, entry.file_size)
            )


def require_small(files: list[File]) -> None:
    if len(files) > MAX_FILES:
        raise Refused(f"It has more than {MAX_FILES:,} files.")
    if sum(file.size for file in files) > MAX_BYTES:
        raise Refused(f"It unpacks to more than {MAX_BYTES // 10**6} MB.")


def unpacked(files: Iterable[File]) -> tuple[list[File], list[str]]:
    """One student's files with every archive opened, and what could not be opened."""
    seen, found, problems = list(files), [], []
    require_small(seen)
    waiting = [(file, 0) for file in seen]
    for file, depth in waiting:
        if not file.name.lower().endswith(ARCHIVES):
            found.append(file)
            continue
        if depth == MAX_NESTING:
            raise Refused(f"Its archives are nested more than {MAX_NESTING} deep.")
        try:
            for inner in _opened(file):
                seen.append(inner)
                require_small(seen)
                inner.parts = file.parts + inner.parts
                waiting.append((inner, depth + 1))
        except DAMAGED:
            problems.append(f"{file.name} is a damaged archive.")
    return found, problems


def _opened(file: File) -> Iterator[File]:
    content = BytesIO(file.read())
    if file.name.lower().endswith(".zip"):
        yield from in_zip(zipfile.ZipFile(content))
        return
    archive = tarfile.open(fileobj=content)  # noqa: SIM115 (in memory, and read later)
    for count, entry in enumerate(archive):
        if count > MAX_ENTRIES // 10 or entry.offset_data + entry.size > MAX_BYTES:
            raise Refused(f"{file.name} unpacks to too much.")  # clutter must be read past, too
        if entry.isreg() and wanted(parts := parts_of(entry.name)):
            yield File(parts, entry.size, partial(_content, archive.extractfile, entry, entry.size))


def _name(entry: zipfile.ZipInfo) -> str:
    """macOS and Canvas write UTF-8 without the flag that says so, and Python then assumes cp437."""
    with suppress(UnicodeError):
        if not entry.flag_bits & UTF8_FLAG:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _content(open_: Callable[[Any], Any], entry: Any, size: int) -> bytes:
    """Raises OSError, as a file on a disk would."""
    # With other methods, Python would unpack without regard to the size that the entry declares.
    if getattr(entry, "compress_type", zipfile.ZIP_STORED) not in USUAL_COMPRESSION:
        raise OSError("It uses an unusual compression.")
    try:
        with open_(entry) as stream:
            return stream.read(size + 1)
    except DAMAGED as error:
        raise OSError(error) from error
