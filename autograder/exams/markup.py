"""A question's Markdown and TeX, for a web page."""

import re
from html import escape
from inspect import cleandoc

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One that begins only after a blank line."""
    interrupts = silent and state.listIndent < 0
    return not interrupts and list_block(state, start, end, silent)


MARKDOWN = MarkdownIt("js-default").use(dollarmath_plugin, allow_labels=False, double_inline=True)
"""In this dialect, HTML stays text."""
# A paragraph in a function is indented, and its lines may happen to begin with "1." or "> 0".
MARKDOWN.disable(["code", "blockquote", "heading", "lheading", "hr"])
MARKDOWN.block.ruler.at("list", _list, {"alt": ["paragraph"]})
for _rule, _form in [
    ("math_inline", r"\({}\)"),
    ("math_inline_double", r"\[{}\]"),
    ("math_block", r"<p>\[{}\]</p>"),
]:
    MARKDOWN.add_render_rule(
        _rule, lambda _, tokens, at, *__, form=_form: form.format(escape(tokens[at].content, False))
    )


def tidy(text: str) -> str:
    if found := re.search(r"[\a\b\t\v\f\r].{0,20}", text):  # Python has read \frac as \f, then rac
        raise ValueError(f'{found[0]!r} has lost a backslash. Begin TeX\'s strings with r" or rf".')
    return cleandoc(text)


def html(text: str) -> str:
    r"""Paragraphs, with the TeX between \( and \), where Jupyter, Moodle and Canvas look for it."""
    return MARKDOWN.render(tidy(text)).strip()


def inline_html(text: str) -> str:
    return MARKDOWN.renderInline(tidy(text))
