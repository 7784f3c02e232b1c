"""The formulas of practice, as Colab and VS Code are sent them."""

import re
from html import unescape

from course_lib._course.mathml import mathml
from course_lib._course.practice.recorded import practiced_lectures, recorded_kinds


def texts_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for each in value for text in texts_in(each)]
    return [value] if isinstance(value, str) else []


def test_no_recorded_formula_is_left_as_tex():
    texts = texts_in(recorded_kinds(*practiced_lectures()))
    found = {tex for text in texts for tex in re.findall(r"(?s)\\\(.*?\\\)|\\\[.*?\\\]", text)}
    assert len(found) > 1000
    made = (mathml(unescape(tex[2:-2]), block=False) for tex in found)
    assert [html for html in made if "\\" in html or "<code>" in html] == []


def test_a_fault_or_a_tag_stays_text():
    assert mathml(r"<b>^", block=False) == "<code>&lt;b&gt;^</code>"
    assert "<b>" not in mathml(r"\text{<b>}", block=True)
