"""Which column of a sheet has the students' IDs, and which rows could be each one's?"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

from autograder.sheets.sheet import HEADERS, Sheet, plain


def id_column(sheet: Sheet, students: Collection[str], title: str | None) -> int:
    columns = [sheet.column_named(title)] if title else range(len(sheet.header))
    found = {column: rows_by_id(sheet, column, students) for column in columns}
    best, *others = sorted(found, key=lambda column: -len(found[column]))
    heading, count = sheet.header[best], len(found[best])
    if not count:
        where = f"{'that' if title else 'any'} column of {sheet.name}"
        raise ValueError(f"No student, such as {min(students)!r}, is in {where}. {sheet.columns()}")
    if plain(heading) in map(plain, students):
        raise ValueError(f"{sheet.name} has no header. Add a first row that names its columns.")
    for other in others:
        if found[other] != found[best] and 2 * len(found[other]) > count:
            both = f"{heading!r} or {sheet.header[other]!r}"
            raise ValueError(f"The students' IDs could be in {both}. Choose with --match COLUMN.")
    if not (title or plain(heading) in HEADERS or 2 * count > len(students)):
        raise ValueError(
            f"Only {count} of {len(students)} IDs are in {heading!r}, which may be chance. "
            f"Choose the column of IDs with --match COLUMN. {sheet.columns()}"
        )
    return best


def rows_by_id(sheet: Sheet, column: int, students: Collection[str]) -> dict[str, list[int]]:
    """For those whom the column has. Between 7 and 007, the exact spelling decides."""
    rows, alike, found = defaultdict(list), Counter(map(id_key, students)), {}
    for row in sheet.body:
        rows[id_key(sheet.cell(row, column))].append(row)
    for student in students:
        if own := rows[id_key(student)]:
            exact = [row for row in own if sheet.cell(row, column) == student]
            found[student] = exact if exact and alike[id_key(student)] > 1 else own
    return found


def id_key(text: str) -> str:
    """Excel drops the leading zeros of a number, and people guard them with ' or ="…"."""
    text = text.removeprefix("#")  # as Brightspace does
    number = re.fullmatch(r"""(?:'|=")?0*(\d+?)(?:\.0)?"?""", text)
    return number[1] if number else plain(text)
