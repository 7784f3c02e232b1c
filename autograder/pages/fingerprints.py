"""An answer as the set of its short runs of words, which edits in one place mostly leave alone."""

import builtins
import keyword
import re

Runs = set[tuple[str, ...]]

TOKEN = re.compile(r"""(?s)#[^\n]*|\"{3}.*?\"{3}|'{3}.*?'{3}|"[^"\n]*"|'[^'\n]*'|\d[\d.]*|\w+|\S""")
REMARK = "#", '"""', "'''"
FIXED = {*keyword.kwlist, *dir(builtins), "np"} - {"_"}
WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]{4,}")
"""Short words are the ones that rewording changes. Chinese and Japanese have no spaces."""


def wording(code: str) -> Runs:
    """Code with its names and comments."""
    return _runs(re.findall(r"\w+|\S", code), 5)


def shape(code: str) -> Runs:
    """Code without them. It need not be valid Python."""
    tokens: list[str] = []
    for token in TOKEN.findall(code):
        if token.isidentifier() and token not in FIXED and tokens[-1:] != ["."]:
            tokens.append("name")
        elif token[0].isdigit():
            tokens.append(re.sub(r"\.0*$", "", token))
        elif not token.startswith(REMARK):
            tokens.append(token.replace("'", '"'))
    return _runs(tokens, 6) | _runs(tokens, 20)  # usual pieces can be joined in an unusual way


def phrases(writing: str) -> Runs:
    """Writing without its punctuation, short words and endings."""
    return _runs([word[:5] for word in WORD.findall(writing.casefold())], 2)


def _runs(words: list[str], length: int) -> Runs:
    return set(zip(*(words[start:] for start in range(length)), strict=False))
