"""CSV files and workbooks, read and written back in the form that they came in."""

from pathlib import Path
from zipfile import BadZipFile

from autograder.sheets.sheet import MAX_BYTES, CsvSheet, Sheet


def read_sheet(file: Path) -> Sheet:
    from autograder.sheets.workbook import Workbook  # openpyxl is slow to load

    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"{file.name} is over {MAX_BYTES // 10**6} MB, the limit for a sheet.")
    content = file.read_bytes()
    try:
        if content.startswith((b"\xd0\xcf", b"%PDF")):
            raise ValueError("It is in another format.")
        return (Workbook if content.startswith(b"PK\3\4") else CsvSheet)(file.name, content)
    except (BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise ValueError(f"{file.name} is no sheet in CSV UTF-8 or .xlsx. {error}") from error
