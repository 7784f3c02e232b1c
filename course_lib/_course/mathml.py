"""TeX for a page that has no MathJax."""

from html import escape, unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element


def mathml(tex: str, block: bool) -> str:
    """HTML, which shows the TeX itself if that has a fault."""
    try:
        math = convert_to_element(tex, display="block" if block else "inline")
    except Exception:  # it has no common class for faults in the TeX
        return f"<code>{escape(tex)}</code>"
    for node in math.iter():  # its own convert() would turn \text{<b>} into a tag
        node.text = node.text and unescape(node.text)
    return tostring(math, encoding="unicode")
