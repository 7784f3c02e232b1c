"""What a student adds to set Colab or VS Code up. It must neither run nor cost a mark."""

import ast
import re
from typing import Any, NoReturn

INSTALLERS = "pip", "uv", "conda", "mamba", "micromamba"
INSTALLS = re.compile(r"\b(pip[\d.]*|conda|mamba|micromamba|apt|apt-get)\b.*\b(un)?install\b")
"""A shell command that would change the packages."""


class Absent:
    """Anything from google.colab. Calling it does nothing, and using its result is an error."""

    def __getattr__(self, name: str) -> "Absent":
        if name.startswith("_"):  # IPython and NumPy ask what it can do
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any, **__: Any) -> "Absent":
        return self

    def __iter__(self, *_: Any) -> NoReturn:
        raise ModuleNotFoundError("No module named 'google.colab'", name="google.colab")

    __getitem__ = __len__ = __fspath__ = __str__ = __float__ = __iter__


class WithoutColab(ast.NodeTransformer):
    """Only at a cell's top level. Under `try`, the import asks whether this is Colab."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        for place, statement in enumerate(node.body):
            if names := from_colab(statement):
                absent = f"__import__({__name__!r}, fromlist=['Absent']).Absent()"
                node.body[place] = ast.parse(" = ".join([*names, absent])).body[0]
        return node


def without_installs(source: str) -> str:
    """So that the rest can be parsed. As mere words, `%pip install a.zip` would seem to set zip."""

    def kept(line: re.Match[str]) -> str:
        return f"{line[1]}pass" if INSTALLS.search(line[0]) else line[0]

    return re.sub(rf"(?m)^([ \t]*)(?:[%!]|(?:{'|'.join(INSTALLERS)}) +\w).*", kept, source)


def from_colab(statement: ast.stmt) -> list[str]:
    """The names that it binds, if it imports google.colab and nothing else."""
    match statement:
        case ast.Import(aliases):
            modules = [alias.name for alias in aliases]
        case ast.ImportFrom(str(module), aliases):
            modules = [f"{module}.{alias.name}" for alias in aliases]
        case _:
            return []
    if all(re.fullmatch(r"google\.colab(\.\w+)*", module) for module in modules):
        return [alias.asname or alias.name.partition(".")[0] for alias in aliases]
    return []
