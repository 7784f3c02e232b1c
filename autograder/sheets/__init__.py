"""CSV files and workbooks, read and written back in the form that they came in."""

from pathlib import Path
from zipfile import BadZipFile

from autograder.sheets.sheet import HEADERS, MAX_BYTES, CsvSheet, Sheet


def read_sheet(file: Path, titles: set[str] = HEADERS) -> Sheet:
    """A CSV file's delimiter is the one that brings some of these titles to light."""
    from autograder.sheets.workbook import Workbook  # openpyxl is slow to load

    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"{file.name} is over {MAX_BYTES // 10**6} MB, the limit for a sheet.")
    content = file.read_bytes()
    try:
        if content.startswith((b"\xd0\xcf", b"%PDF")):
            raise ValueError("It is in another format.")
        if content.startswith(b"PK\3\4"):
            return Workbook(file.name, content)
        return CsvSheet(file.name, content, titles)
    except (BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise ValueError(f"{file.name} is no sheet in CSV UTF-8 or .xlsx. {error}") from error
