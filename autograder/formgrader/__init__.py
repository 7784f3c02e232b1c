"""nbgrader's formgrader, with buttons that do what svm-grader does."""

import sys
from pathlib import Path
from typing import Any

PAGE = """{% extends "index.html.j2" %}
{% block footer %}<script>SCRIPT</script>{{ super() }}{% endblock %}"""


def adapt_formgrader() -> None:
    """nbgrader has no setting for either part, so they are replaced where formgrader looks."""
    if base := sys.modules.get("nbgrader.server_extensions.formgrader.base"):
        vars(base)["NbGraderAPI"] = _api
        base.BaseHandler.exporter = property(_exporter)


def _api(*arguments: Any, **named: Any) -> Any:
    from autograder.formgrader.api import (
        CourseAPI,  # it imports most of the grader
    )

    return CourseAPI(*arguments, **named)


def _exporter(handler: Any) -> Any:
    exporter = handler.settings["nbgrader_exporter"]
    script = Path(__file__).with_name("scores.js").read_text(encoding="utf-8")
    exporter.raw_template = PAGE.replace("SCRIPT", script)
    return exporter
