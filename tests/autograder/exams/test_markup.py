"""A question's text says the same on a page and on paper."""

import pytest

from autograder.exams.markup import html
from autograder.exams.typesetting import compiled, content


@pytest.mark.parametrize("line", ["1. The truth is 3.", "- 2 is next.", "> 0 holds.", "# of", "="])
def test_a_wrapped_line_stays_in_its_paragraph(line):
    page = html(f"They predict 8, 5 and\n        {line}\n\n        Next.")
    assert page.count("<") == 4 and page.count("<p>") == 2


def test_a_list_after_a_blank_line_is_a_list():
    assert html("Steps:\n\n1. Split.\n2. Scale.").count("<li>") == 2


def test_html_and_typst_in_a_question_stay_text():
    text = '<b>#panic("x") ] @a // $a < b$'
    assert html(text) == r"<p>&lt;b&gt;#panic(&quot;x&quot;) ] @a // \(a &lt; b\)</p>"
    assert compiled(f"#{content(text)}").startswith(b"%PDF")
