"""A marker's comment, from Markdown and TeX to HTML that needs no script and no network."""

import html
from functools import cache
from typing import Any
from xml.etree.ElementTree import tostring

from markupsafe import Markup, escape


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
    from latex2mathml.converter import convert_to_element

    try:
        math = convert_to_element(tex, display="block" if options["display_mode"] else "inline")
    except Exception:  # it has no common class for faults in the TeX
        return f"<code>{escape(tex)}</code>"
    for node in math.iter():  # its own convert() would turn \text{<b>} into a tag
        node.text = node.text and html.unescape(node.text)
    return tostring(math, encoding="unicode")
