"""A page of feedback as a notebook, since Canvas gives it the name of the student's own file."""

import re

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from autograder.marking.standing import Standing

COMMENT = re.compile(r"<blockquote>(?:(?!</section>).)*</blockquote>", re.DOTALL)
RESTYLED = {
    r'<p class="total">(.*?)</p>': r"<p><big><b>\1</b></big></p>",
    r'<span class="number': r"· \g<0>",
    r"<details><summary>(.*?)</summary>": r"<p><i>\1</i></p>",
    r"</details>|</?section[^>]*>": "",
}
"""JupyterLab drops a page's styles."""
KERNEL = {"name": "python3", "display_name": "Python 3"}
"""Nothing runs, but JupyterLab would ask for one."""
CODE_MATH_OR_TAG = re.compile(r"(`+).+?\1|(\$\$?).+?\2|(?P<tag><)(?=[A-Za-z/!?])", re.DOTALL)


def as_notebook(page: str, standing: Standing) -> str:
    """JupyterLab drops MathML too, so a marker's comment goes in as the Markdown that it was."""
    first, *others = COMMENT.split(page.partition("<body>")[2].rpartition("</body>")[0])
    comments = [line.comment for line in standing.lines.values() if line.comment]
    cells = [_inert(first)]
    for comment, rest in zip(comments, others, strict=True):
        cells += [_comment(comment), _inert(rest)]
    notebook = [new_markdown_cell(cell, id=f"part-{n}") for n, cell in enumerate(cells) if cell]
    return nbformat.writes(new_notebook(cells=notebook, metadata={"kernelspec": KERNEL}))


def _inert(html: str) -> str:
    """Markdown leaves one line of HTML alone, and MathJax cannot see across an element."""
    for old, new in RESTYLED.items():
        html = re.sub(old, new, html)
    html = re.sub(r"[$\\]", lambda sign: f"<span>&#{ord(sign[0])};</span>", html.strip())
    html = re.sub(r"[\r\n`@\u2028\u2029]", lambda sign: f"&#{ord(sign[0])};", html)
    return html and f"<div>{html}</div>"


def _comment(comment: str) -> str:
    """As on the page, HTML stays text and a line ends where the marker ended it."""
    text = CODE_MATH_OR_TAG.sub(lambda found: "&lt;" if found["tag"] else found[0], comment)
    # Not a quotation, whose > would land inside a formula of several lines.
    return "**Comment**\n\n" + "  \n".join(text.splitlines())
