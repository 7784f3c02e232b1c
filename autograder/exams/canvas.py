"""A quiz for Canvas, in the dialect of QTI 1.2 that Canvas exports.

A Canvas question takes one number or one choice, and groups draw independently. So each part that
is marked has a group of its own, from which a student draws one variant.
"""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from inspect import signature
from io import BytesIO
from itertools import islice, product
from math import fsum
from operator import mul
from xml.etree.ElementTree import Element
from zipfile import ZipFile, ZipInfo

from autograder.exams import banks
from autograder.exams.banks import add
from autograder.exams.exam import Exam
from autograder.exams.markup import inline_html
from autograder.exams.variants import identity
from autograder.question import Choice, Part, Question, Selection

TYPING = "Type a whole number, or a decimal with at least 3 significant digits: no fractions."
STEPS = "Only the last part is marked here. Work through those before it as far as you need to."
BOX = 0.00005
"""Canvas rounds what is typed to 4 decimal places before it marks it."""
RESPONSE = "response1"
FIGURES = "figures"
SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def files(exam: Exam) -> dict[str, bytes]:
    title = banks.plain(exam.title)
    # Canvas writes over whatever it imported before under the same identifier.
    drawn = [(kind.name, list(map(identity, each))) for kind, each in exam.questions.items()]
    quiz = f"q{sha256(repr([title, drawn]).encode()).hexdigest()[:24]}"
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    section = add(add(root, "assessment", ident=quiz, title=title), "section", ident="root_section")
    figures: dict[str, bytes] = {}
    for kind, questions in exam.questions.items():
        pools = defaultdict(list)
        for question in questions:
            text, figure = banks.statement(question, FIGURES)
            figures |= {f"{FIGURES}/{name}": picture for name, picture in figure.items()}
            for name in marked(question):
                pools[name].append((question, text))
        for name, pool in pools.items():
            ident, label = f"{quiz}_{len(section)}", f"{banks.pool_name(kind)}: {name}"
            group = add(section, "section", ident=ident, title=label)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", "1")
            for number, (question, text) in enumerate(pool, 1):
                item = add(group, "item", ident=f"{ident}_{number}", title=f"{label} {number:02}")
                _item(item, question, name, text)
    written = {
        f"{quiz}/{quiz}.xml": banks.document(root),
        f"{quiz}/assessment_meta.xml": _settings(quiz, title, len(section)),
    } | figures
    return {"canvas.zip": _zipped({"imsmanifest.xml": _manifest(quiz, list(written))} | written)}


def marked(question: Question) -> list[str]:
    """All but the steps toward a later number. A choice can be guessed, so it stands for none."""
    steps = {
        name
        for part in question.parts.values()
        if part.follows and not isinstance(part, Choice)
        for name in signature(part.follows).parameters
    }
    return [name for name in question.parts if name not in steps]


def _item(item: Element, question: Question, name: str, text: str) -> None:
    *earlier, part = list(question.parts.values())[: list(question.parts).index(name) + 1]
    metadata = add(item, "itemmetadata/qtimetadata")
    presentation = add(item, "presentation")
    material = _html(presentation, "")
    rules = add(item, "resprocessing")
    add(rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    _feedback(item, rules, "general_fb", banks.solution(question))
    condition = add(scoring := add(rules, "respcondition", **{"continue": "No"}), "conditionvar")
    add(scoring, "setvar", "100", action="Set", varname="SCORE")
    _feedback(item, rules, "general_incorrect_fb", banks.advice([*earlier, part]))
    if isinstance(part, Choice):
        form, how = _choice(presentation, condition, part)
    else:
        form, how = _number(presentation, condition, part)
    for label, entry in {"question_type": form, "points_possible": "1"}.items():
        add(field := add(metadata, "qtimetadatafield"), "fieldlabel", label)
        add(field, "fieldentry", entry)
    asked = banks.paragraphs(part.prompt)
    if earlier:  # shown even if this part does not follow from them: it may use their words
        asked = banks.listed("ol", [*map(_step, earlier), asked], ' type="a"')
        how = f"{STEPS} {how}"
    material.text = f"<div>{text}{asked}<p><em>{how}</em></p></div>"


def _step(part: Part) -> str:
    options = part.options if isinstance(part, Choice) else []
    return banks.paragraphs(part.prompt) + banks.listed("ul", map(inline_html, options))


def _choice(presentation: Element, condition: Element, part: Choice) -> tuple[str, str]:
    several = isinstance(part, Selection)
    count = "Multiple" if several else "Single"
    response = add(presentation, "response_lid", ident=RESPONSE, rcardinality=count)
    options, tests = add(response, "render_choice"), add(condition, "and") if several else condition
    for number, option in enumerate(part.options, 1):
        _html(add(options, "response_label", ident=str(number)), inline_html(option))
        if option in (part.answer if several else [part.answer]):
            add(tests, "varequal", str(number), respident=RESPONSE)
        elif several:
            add(tests, "not/varequal", str(number), respident=RESPONSE)
    if several:
        return "multiple_answers_question", "A wrong tick cancels a right one."
    return "multiple_choice_question", "Choose one."


def _number(presentation: Element, condition: Element, part: Part) -> tuple[str, str]:
    """Only the right answer is listed, since Canvas gives full marks for every one that is."""
    response = add(presentation, "response_str", ident=RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    value, tolerance, which = _one_number(part)
    exact, margin = banks.decimal(value), banks.decimal(tolerance)
    add(either := add(condition, "or"), "varequal", f"{exact:f}", respident=RESPONSE)
    add(between := add(either, "and"), "vargte", f"{exact - margin:f}", respident=RESPONSE)
    add(between, "varlte", f"{exact + margin:f}", respident=RESPONSE)
    return "numerical_question", which + TYPING


def _one_number(part: Part) -> tuple[float, float, str]:
    """What goes in the box, how far off it may be, and the words that ask for it.

    A vector goes in as a weighted sum, with the first weights under which no mistake passes.
    """
    right, *wrong = (banks.values(part, each) for each in [part.answer, *part.mistakes.values()])
    if len(right) == 1:
        return right[0], banks.tolerance(right[0]) + BOX, ""
    rounded = [abs(float(f"{entry:.3g}") - entry) for entry in right]  # before they are added

    def summed(weights: Sequence[int], entries: list[float]) -> float:
        return round(fsum(map(mul, weights, entries)), 10)

    def slack(weights: Sequence[int]) -> float:
        return summed(weights, rounded) + BOX

    def caught(weights: Sequence[int]) -> int:
        total, room = summed(weights, right), 2 * slack(weights)
        return sum(banks.apart(total, summed(weights, each), room) for each in wrong)

    others = islice(product([1, 2, 3, 0], repeat=len(right)), 256)
    weights = max([tuple(range(1, len(right) + 1)), *others], key=caught)
    terms = " + ".join(f"{w} × (entry {at})" for at, w in enumerate(weights, 1) if w)
    words = f"There is only one box, so from your answer work out <strong>{terms}</strong>. "
    total = summed(weights, right)
    return total, banks.tolerance(total) + slack(weights), words


def _html(parent: Element, page: str) -> Element:
    return add(parent, "material/mattext", page, texttype="text/html")


def _feedback(item: Element, rules: Element, ident: str, page: str) -> None:
    """Canvas tells from the identifier when to show it."""
    if page:
        add(rule := add(rules, "respcondition", **{"continue": "Yes"}), "conditionvar/other")
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
        _html(add(add(item, "itemfeedback", ident=ident), "flow_mat"), page)


def _settings(quiz: str, title: str, points: int) -> bytes:
    """With no time limit: new numbers for each marked part take longer than the exam's minutes."""
    root = Element("quiz", identifier=quiz, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    add(root, "title", title)
    add(root, "quiz_type", "assignment")
    add(root, "points_possible", str(points))
    add(root, "available", "false")
    return banks.document(root)


def _manifest(quiz: str, names: list[str]) -> bytes:
    """The names are the questions', the settings', and then the figures'."""
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    root = Element("manifest", identifier=f"{quiz}_manifest", xmlns=namespace)
    add(metadata := add(root, "metadata"), "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    questions = add(resources, "resource", identifier=quiz, type="imsqti_xmlv1p2")
    add(questions, "file", href=names[0])
    add(questions, "dependency", identifierref=f"{quiz}_file0")
    for number, name in enumerate(names[1:]):
        form = "webcontent" if number else SETTINGS
        resource = add(
            resources, "resource", identifier=f"{quiz}_file{number}", type=form, href=name
        )
        add(resource, "file", href=name)
    return banks.document(root)


def _zipped(contents: dict[str, bytes]) -> bytes:
    """Undated and uncompressed, so that every machine gives the same file."""
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, content in contents.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content)
    return packed.getvalue()
