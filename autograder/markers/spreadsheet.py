"""A marker's workbook: one plain table, so that it can be sorted, or saved as CSV."""

import re
from io import BytesIO
from textwrap import wrap

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from autograder.course.rubric import Rubric
from autograder.markers.register import ANSWER, COMMENT, IDENTIFIER, MORE
from autograder.sheets.sheet import UNFIT, inert

FONT, SIZE, LINE = "Calibri", 10, 13
MOST_LINES = 31
"""Excel lets no row be taller than 409 points."""
WIDE = 66
BOLD = re.compile(r"(?<![\w)])\*\*(\S.*?)\*\*(?!\w)", re.DOTALL)


def spreadsheet(rubric: Rubric, scores: dict[str, float], answers: dict[str, str]) -> bytes:
    """`scores` has each such column's title and maximum. `answers` are by identifier."""
    widths = {IDENTIFIER: 12, ANSWER: WIDE, "Rubric": WIDE, **dict.fromkeys(scores, 8)}
    widths |= {COMMENT: 32, "Question": WIDE}
    tab = (book := Workbook()).active
    tab.title, tab.freeze_panes = "Marks", "C2"
    tab.append(list(widths))
    tab.row_dimensions[1].height = 3 * LINE
    for number, (key, answer) in enumerate(answers.items(), 2):
        text = _text(MORE * (_lines(answer) > MOST_LINES) + answer)
        blanks = [None] * (len(scores) + 1)
        tab.append([key, text, _bold(rubric.text), *blanks, _bold(rubric.question)])
        tab.cell(number, 2).data_type = "s"  # else openpyxl takes #N/A for an error
        lines = max(map(_lines, (text, rubric.text, rubric.question))) + 1
        tab.row_dimensions[number].height = LINE * min(lines, MOST_LINES)
    tab.auto_filter.ref = tab.dimensions
    side = Side("thin", color="BBBBBB")
    for (title, width), (head, *cells) in zip(widths.items(), tab.columns, strict=True):
        tab.column_dimensions[head.column_letter].width = width
        for cell in head, *cells:
            cell.font = Font(FONT, SIZE, bold=cell is head)
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            cell.border = Border(side, side, side, side)
            if title in (*scores, COMMENT):
                cell.fill = PatternFill("solid", "FFF9E0")
            if title in (ANSWER, COMMENT):  # so that a comment may begin with - or =
                cell.number_format = "@"
        if title in scores:
            tab.add_data_validation(rule := _validation(scores[title]))
            rule.add(f"{cells[0].coordinate}:{cells[-1].coordinate}")
    book.save(file := BytesIO())
    return file.getvalue()


def _validation(most: float) -> DataValidation:
    rule = DataValidation("decimal", "0", f"{most:g}", operator="between", allow_blank=True)
    rule.showErrorMessage, rule.error = True, f"Give a number from 0 to {most:g}."
    return rule


def _text(text: str) -> str:
    """No formula, even once it is saved as CSV, and nothing that XML forbids or Excel decodes."""
    text = UNFIT.sub("\ufffd", text.replace("\r\n", "\n"))
    return str(inert(re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)))


def _bold(markdown: str) -> CellRichText | None:
    """A rubric's bold words are what earns the points."""
    joined = re.sub(r"\*\*(\s+)\*\*", r"\1", _text(markdown))  # Excel refuses a blank run
    runs = [(n % 2 == 1, run) for n, run in enumerate(BOLD.split(joined)) if run]
    blocks = [TextBlock(InlineFont(FONT, sz=SIZE, b=bold), run) for bold, run in runs]
    return CellRichText(blocks) if blocks else None


def _lines(text: str) -> int:
    return sum(len(wrap(line, WIDE + 6)) or 1 for line in text.splitlines())
