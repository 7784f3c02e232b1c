"""A marker's comment, from Markdown and TeX to HTML that needs no script and no network."""

from functools import cache
from typing import Any

from markupsafe import Markup


def rendered(comment: str) -> Markup:
    return Markup(_markdown().render(comment))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt  # only a class with comments pays for these
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt("js-default", {"breaks": True})  # in which HTML stays text
    rules = {"allow_digits": False, "allow_labels": False, "double_inline": True}
    return markdown.use(dollarmath_plugin, renderer=_mathml, **rules)


def _mathml(tex: str, options: dict[str, bool]) -> str:
    from course_lib._course.mathml import mathml

    return mathml(tex, options["display_mode"])
