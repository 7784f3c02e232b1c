"""Spare a reader the parts of the theme and of MathJax that no page uses."""

import re
import shutil
from pathlib import Path

import tinycss2
from sphinx.application import Sphinx
from sphinx.config import Config

MATHJAX_PARTS = ["input/tex", "output/chtml", "a11y/assistive-mml"]
"""Its usual bundle also has a menu, which is a third of the size."""
UNUSED = (
    *("mathjax/" + each for each in ("sre", "ui", "adaptors", "output/svg*", "input/[am]*")),
    *("mathjax/" + each for each in ("tex-*", "mml-*", "node-main.js", "a11y/[ces]*")),
    *("locales", "**/*.map", "*.html"),
)
STYLES = "styles/pydata-sphinx-theme.css", "mystnb.*.css"
CLASS = re.compile(r"\.([\w-]+)")


def slim(site: Path) -> None:
    static = site / "_static"
    for path in [path for pattern in UNUSED for path in static.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    files = [*site.rglob("*.html"), *site.rglob("*.js")]
    words = {w for file in files for w in re.findall(r"[\w-]+", file.read_text("utf-8", "replace"))}
    for file in (file for pattern in STYLES for file in static.glob(pattern)):
        rules = tinycss2.parse_stylesheet(file.read_text("utf-8"))
        file.write_text(_without_unused(rules, words), "utf-8")


def _without_unused(rules: list[tinycss2.ast.Node], words: set[str]) -> str:
    """A rule goes if each of its selectors needs a class that no page or script mentions."""
    kept = []
    for rule in rules:
        if rule.type == "at-rule" and rule.lower_at_keyword == "media":
            inner = _without_unused(tinycss2.parse_rule_list(rule.content), words)
            kept.append(inner and f"@media{tinycss2.serialize(rule.prelude)}{{{inner}}}")
        elif rule.type == "qualified-rule":
            # A class within brackets, as in :not(.a), need not be there.
            plain = (t for t in rule.prelude if t.type not in ("function", "[] block"))
            selectors = tinycss2.serialize(plain).split(",")
            if any(words.issuperset(CLASS.findall(each)) for each in selectors):
                kept.append(rule.serialize())
        else:
            kept.append(rule.serialize())
    return "".join(kept)


def _load_mathjax_in_parts(_: Sphinx, config: Config) -> None:
    config.mathjax_path = "mathjax/startup.js"  # not in conf.py: the offline extension resets it
    config.mathjax3_config = {"loader": {"load": MATHJAX_PARTS}}


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _load_mathjax_in_parts)
