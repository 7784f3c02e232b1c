"""What the question banks for Moodle and Canvas share."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from hashlib import sha256
from html import escape
from math import floor, log10
from string import ascii_lowercase
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from autograder.exams.kinds import Kind
from autograder.exams.markup import html, inline_html
from autograder.exams.typesetting import png
from autograder.question import Part, Question

ROUNDING = 0.006
"""Rounding to 3 significant digits moves a number by up to 0.5%. A mistake is 2% away."""


def values(part: Part, answer: Any) -> list[float]:
    return [float(entry) for entry in part.entries(answer)]


def tolerance(value: float) -> float:
    """From 100 it follows the third digit, so that 401 does not pass for 400."""
    size = abs(value)
    return ROUNDING * (size if size < 100 else 10 ** floor(log10(size)))


def apart(one: float, other: float, slack: float = 0) -> bool:
    """Neither is taken for the other, however it is rounded."""
    return abs(one - other) > tolerance(one) + tolerance(other) + slack


def decimal(value: float) -> Decimal:
    return Decimal(f"{value:.6g}")


def plain(title: str) -> str:
    """One line that XML can hold, and a database's column for names."""
    return " ".join("".join(c if c.isprintable() else " " for c in title).split())[:120] or "Exam"


def pool_name(kind: Kind) -> str:
    return f"{kind.section} {plain(kind.title)} ({plain(kind.name)})"


def paragraphs(text: str) -> str:
    """Neither LMS styles a bare table, whose columns would run together."""
    return html(text).replace("<table>", '<table border="1" cellpadding="6">')


def listed(tag: str, items: Iterable[str], attributes: str = "") -> str:
    inside = "".join(f"<li>{item}</li>" for item in items)
    return inside and f"<{tag}{attributes}>{inside}</{tag}>"


def statement(question: Question, folder: str) -> tuple[str, dict[str, bytes]]:
    """The text above the parts, and the figure that it expects in the folder, by its name."""
    if not question.figure:
        return paragraphs(question.text), {}
    name = f"{sha256(question.figure.svg.encode()).hexdigest()[:16]}.png"
    picture = png(question.figure)
    width = int.from_bytes(picture[16:20], "big") // 2  # from the PNG's header
    alt = escape(question.figure.description)
    image = f'<img src="{folder}/{name}" alt="{alt}" width="{width}" style="max-width:100%">'
    return f"{paragraphs(question.text)}<p>{image}</p>", {name: picture}


def solution(question: Question) -> str:
    return listed("ol", map(paragraphs, question.steps))


def advice(parts: Sequence[Part]) -> str:
    page = ""
    for letter, part in zip(ascii_lowercase, parts, strict=False):
        items = [
            f"If you got <strong>{inline_html(part.written(wrong))}</strong>: {inline_html(words)}"
            for words, wrong in part.mistakes.items()
        ]
        where = f" in part {letter}" if len(parts) > 1 else ""
        page += f"<p>Common mistakes{where}:</p>{listed('ul', items)}" if items else ""
    return page


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """New elements, each inside the one before. The last takes the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def document(root: Element) -> bytes:
    indent(root)
    return tostring(root, "UTF-8", xml_declaration=True)
