"""The pages that users read, and the code blocks in them."""

from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from autograder.course.handout import README
from course_lib._course.contents import MATERIAL

PAGES = [*sorted(MATERIAL.glob("*.md")), *sorted(MATERIAL.glob("docs/*.md")), README]


@dataclass
class Section:
    """What lies under a heading of the first or second level. Its blocks build on one another."""

    name: str
    blocks: list[tuple[str, str]] = field(default_factory=list)

    def code(self, language):
        return [text for kind, text in self.blocks if kind == language]


def _sections():
    for page in PAGES:
        tokens = MarkdownIt().parse(page.read_text("utf-8"))
        for place, token in enumerate(tokens):
            if token.type == "heading_open" and token.tag in ("h1", "h2"):
                heading = f": {tokens[place + 1].content}" if token.tag == "h2" else ""
                yield (section := Section(page.stem + heading))
            elif token.type in ("fence", "code_block"):
                section.blocks.append((token.info, token.content))


SECTIONS = list(_sections())


def section_named(name):
    (found,) = (section for section in SECTIONS if section.name == name)
    return found


def sections_with(language):
    return [section for section in SECTIONS if section.code(language)]
