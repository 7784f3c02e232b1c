"""Show the code that really runs, so that a lecture never holds a copy that can drift."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from IPython.display import Markdown


def show_source(*definitions: Callable[..., Any]) -> Markdown:
    """The source of some functions or classes, highlighted in a notebook."""
    code = "\n\n".join(textwrap.dedent(inspect.getsource(each)) for each in definitions)
    return Markdown(f"```python\n{code}```")
