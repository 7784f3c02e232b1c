"""A question's Markdown and TeX, for Typst. Every letter is quoted, so none is read as code."""

import html
from xml.etree.ElementTree import Element

import typst
from latex2mathml.converter import convert_to_element
from markdown_it.tree import SyntaxTreeNode

from autograder.drawing import Figure
from autograder.exams.markup import MARKDOWN, tidy

WRAPPERS = {
    **dict.fromkeys(["root", "inline", "link", "thead", "tbody", "tr"], "{}"),
    "paragraph": "{}#parbreak()",
    "em": "#emph[{}]",
    "strong": "#strong[{}]",
    "bullet_list": "#list({})",
    "ordered_list": "#enum({})",
    "list_item": "[{}],",
    "th": "strong[{}],",
    "td": "[{}],",
    "softbreak": '#" "',
    "hardbreak": "#linebreak()",
}
LAYOUTS = {
    "mfrac": "frac({},{})",
    "mroot": "root({1},{0})",
    **dict.fromkeys(["msub", "munder"], "attach({},b:{})"),
    "msup": "attach({},t:{})",
    **dict.fromkeys(["msubsup", "munderover"], "attach({},b:{},t:{})"),
}
ACCENTS = {"¯": "macron", "―": "overline", "^": "hat", "~": "tilde", "→": "arrow"}
STYLES = {"bold": "bold(upright({}))", "bold-italic": "bold({})", "normal": "upright({})"}
CLOSING, COMMA = ("&#x00029;", "&#x0005D;"), "&#x0002C;"
# Left to itself, Typst would space these as relations.
ORDINARY = set("|‖⊤/.%")


def compiled(source: str, form: str = "pdf") -> bytes:
    """With Typst's own fonts alone, so that every machine gives the same file."""
    try:
        return typst.compile(source.encode(), format=form, ignore_system_fonts=True, ppi=144)  # type: ignore[call-overload]
    except typst.TypstError as error:
        raise ValueError(f"A question cannot be typeset: {error.message}") from error


def quoted(text: str) -> str:
    return '"' + "".join(rf"\u{{{ord(c):x}}}" if c in '"\\\n\r' else c for c in text) + '"'


def content(text: str) -> str:
    """Typst's markup, in square brackets."""
    inside = _node(SyntaxTreeNode(MARKDOWN.parse(tidy(text))))
    return f"[{inside.removesuffix('#parbreak()')}]"


def image(figure: Figure) -> str:
    return f'image(bytes({quoted(figure.svg)}), format: "svg", alt: {quoted(figure.description)})'


def png(figure: Figure) -> bytes:
    """On white, at twice the size that the SVG states."""
    return compiled(f"#set page(width: auto, height: auto, margin: 0pt)\n#{image(figure)}", "png")


def _node(node: SyntaxTreeNode) -> str:
    inside = "".join(map(_node, node.children))
    match node.type:
        case "text":
            return f"#{quoted(node.content)};"
        case "code_inline":
            return f"#raw({quoted(node.content)});"
        case "fence":
            return f"#raw({quoted(node.content.rstrip())}, block: true);"
        case "math_inline":
            return f"${_formula(node.content)}$"
        case "math_block" | "math_inline_double":
            return f"$ {_formula(node.content)} $"
        case "table":
            return f"#table(columns: {len(node.children[0].children[0].children)}, {inside});"
        case kind if kind in WRAPPERS:
            return WRAPPERS[kind].format(inside)
    raise ValueError(f"A question cannot hold Markdown's {node.type}.")


def _formula(tex: str) -> str:
    try:
        return _math(convert_to_element(tex))
    except Exception as error:  # latex2mathml has no common class for faults in the TeX
        raise ValueError(f"Cannot print the TeX {tex} ({error!r}).") from error


def _math(node: Element) -> str:
    """From MathML, which spares us parsing TeX."""
    parts, text = [_math(child) or '""' for child in node], html.unescape(node.text or "")
    match node.tag:
        case "mfrac" if node.get("linethickness") == "0":
            return f"mat(delim:#none,{parts[0]};{parts[1]})"
        case tag if tag in LAYOUTS:
            return LAYOUTS[tag].format(*parts)
        case "mover":
            accent = ACCENTS.get(html.unescape(node[1].text or ""))
            return f"{accent}({parts[0]})" if accent else "attach(limits({}),t:{})".format(*parts)
        case "msqrt":
            return f"sqrt({''.join(parts)})"
        case "mtable":
            return f"mat(delim:#none,column-gap:#0.9em,{';'.join(parts)})"
        case "mrow" if [child.text for child in node] == [COMMA]:  # as in 2{,}500
            return f'class("normal",{parts[0]})'
        case "mtr":
            return ",".join(parts)
        case "mspace":
            return f"#h({node.get('width', '0em')});"
        case "mtext":
            return quoted(text)
        case "mi" | "mo" | "mn":
            return STYLES.get(node.get("mathvariant", ""), "{}").format(_symbols(node.tag, text))
    for at, child in enumerate(node):  # a matrix's brackets are its neighbors, and must grow
        stacked = child.tag == "mtable" or child.get("linethickness") == "0"
        if stacked and 0 < at < len(node) - 1 and node[at + 1].text in CLOSING:
            parts[at - 1], parts[at + 1] = f"lr({parts[at - 1]}", f"{parts[at + 1]})"
    fenced = any(child.get("fence") for child in node)
    return f"lr({''.join(parts)})" if fenced else "".join(parts)


def _symbols(tag: str, text: str) -> str:
    if text.startswith(("\\", "&")) and len(text.strip("\\")):
        raise ValueError(f"{text} is not known")
    if tag != "mn" and len(text) > 1 and text.isalpha():
        return f"op({quoted(text)})"
    letters = (rf"\u{{{ord(c):x}}}" for c in text.replace("·", "⋅"))
    return "".join(
        f'class("normal",{letter})' if c in ORDINARY else letter
        for c, letter in zip(text, letters, strict=True)
    )
