"""The modules that read, judge and choose, in a bare page with no Jupyter and no Python."""

from fractions import Fraction
from math import e, log, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from sympy import Matrix, Piecewise

from autograder.exams.following import formulas
from autograder.question import Choice, Part, Selection
from course_lib._course.practice.recorded import recorded_kinds
from course_lib._course.practice.widget import FOLDER
from tools import browser

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def bare(chromium):
    def serve(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(**{"path": FOLDER / name} if name else {"content_type": "text/html"})

    with browser.window(chromium) as page:
        page.route("**/*", serve)
        page.goto("http://127.0.0.1/")
        page.evaluate("""async () => {
            for (const name of ["reading", "judge", "choosing", "practice"])
                Object.assign(window, await import(`./${name}.js`));
        }""")
        yield page


def part(*answer, **more):
    return {"answer": answer, "options": [], "mistakes": [], "follows": []} | more


def judged(page, parts, *answers):
    return page.evaluate("([parts, answers]) => judge(parts, answers)", [parts, answers])


def state(page, typed, *answer):
    return judged(page, [part(*answer)], typed)[0]["state"]


SPELLINGS = {
    (
        0.75,
    ): "3/4 | 0.75 | 0,75 | .75 | ,75 | ¾ | 75% | 75 % | 6/8 | +3 / 4 | (3/4) | 0,750 | 7.5e-1"
    r" | J = 3/4 | =0.75 | \frac{3}{4} | 3÷4 | 1-1/4 | ３／４ | 0.75. | 1,5/2",
    (2 / sqrt(5),): "2/sqrt(5) | 2/√5 | 2√5/5 | 2 / SQRT 5 | 2*sqrt(5)/5 | √(4/5) | 2·5^(-1/2)"
    r" | 0.894 | 0,8944 | 2/np.sqrt(5) | \frac{2}{\sqrt{5}} | (2/5)√5 | 2/5**0.5",
    (2 * sqrt(5),): "2√5 | 2 sqrt(5) | 2sqrt5 | √20 | 2×√5 | 4.47 | √5*2",
    (-2,): "-2 | −2 | – 2 | -2.0 | -4/2 | 4/-2 | b=-2 | (-2) | -2^1",
    (-17.5,): "-17½ | -35/2",
    (-4,): "-2^2 | -2²",
    (2 / 3,): "2/3 | 0.667 | 0.666 | 0.66667 | 66.7%",
    (0,): "0 | -0 | 0.0 | 0/5",
    (log(6),): "ln 6 | ln(6) | log6 | ln2+ln3 | ln(2) + ln(3)",
    (e**-2,): "e^-2 | exp(-2) | e⁻² | 1/e^2 | 0.135",
    (5e-5,): "5e-5 | 5*10^-5 | 5 × 10⁻⁵ | 5x10^-5 | 0.00005 | 1/20000",
    (50,): "1/2*10^2",
    (1248750000,): "1,248,750,000 | 1 248 750 000 | 1.25e9 | 1.25*10^9",
    (1, -2): "(1, -2) | (1,−2) | 1, -2 | [1; -2] | 1 -2 | ⟨1, −2⟩ | w = (1, -2) | (2, -4)/2"
    " | -(-1, 2) | (1,-2)^T | (1.0, -2.0) | 1/2 (2, -4) | [1 -2] | 1, -2, | (w1, w2) = (1, -2)",
    (0.5, 1.5): "(0,5; 1,5) | 0,5, 1,5 | (1/2,3/2) | ½, 3/2 | 0.5 1.5 | 0,5 1,5 | 0.5*(1, 3)"
    " | 1/2 and 1½",
    (0, 5): "(0,5) | 0,5",
    (1, 2, 300): "1,2,300 | (1,2, 300) | ((1, 2), 300)",
}


@pytest.mark.parametrize("answer", SPELLINGS, ids=str)
def test_an_answer_is_read_as_people_type_it(bare, answer):
    states = {typed: state(bare, typed, *answer) for typed in SPELLINGS[answer].split(" | ")}
    assert states == dict.fromkeys(states, "right")


@pytest.mark.parametrize(
    ("typed", "size", "cause"),
    [
        ("three", 1, "cannot read"),
        ("3/", 1, "missing"),
        ("(1, 2", 2, "missing"),
        ("1 1/2", 1, "cannot read"),
        ("36/43,36/43,-20/43", 2, "2 numbers"),
        ("1,2,-3", 2, "2 numbers"),
        ("b=1, w=2", 2, "order asked"),
        ("1/2√5", 1, "brackets"),
        ("1,414", 1, "1414 or 1.414"),
        ("1/0", 1, "not a real number"),
        ("sqrt(-1)", 1, "not a real number"),
        ("9^9^9^9", 1, "not a real number"),
        ("(1, 2)", 1, "one number"),
        ("1", 2, "2 numbers"),
        ("(0,5,1)", 2, "2 numbers"),
        ("1 - 2", 2, "2 numbers"),
        ("(1, 2)*(3, 4)", 2, "each entry"),
        ("3/4 = 0.8", 1, "cannot read"),
        ("constructor", 1, "cannot read"),
        ("window.hacked = 1; alert(1)", 1, "cannot read"),
        ("(" * 5000, 1, "too long"),
    ],
)
def test_what_cannot_be_read_is_asked_again(bare, typed, size, cause):
    (verdict,) = judged(bare, [part(*[7] * size)], typed)
    assert verdict["state"] == "unread" and cause in verdict["note"]
    assert bare.evaluate("window.hacked") is None


@pytest.mark.parametrize(
    ("typed", "answer", "expected"),
    [
        ("0.67", 2 / 3, "unread"),
        ("0.9", 2 / sqrt(5), "unread"),
        ("2/2.236", 2 / sqrt(5), "unread"),
        ("1", 0.75, "wrong"),
        ("0.7", 0.8, "wrong"),
        ("12.4", 12.5, "wrong"),
        ("0.668", 2 / 3, "wrong"),
        ("0", 1e-7, "wrong"),
        ("0.0", 0.04, "wrong"),
        ("101", 100, "wrong"),
        ("  ", 0, "blank"),
    ],
)
def test_only_three_right_digits_stand_for_an_answer(bare, typed, answer, expected):
    assert state(bare, typed, answer) == expected


@given(st.lists(st.fractions(-99, 99, max_denominator=60), min_size=1, max_size=4))
def test_any_fractions_are_right_and_their_neighbors_are_not(bare, answer):
    def typed(entries):
        return f"({', '.join(map(str, entries))})".replace("-", "−")

    other = [answer[0] + Fraction(11, 10), *answer[1:]]
    assert state(bare, typed(answer), *map(float, answer)) == "right"
    assert state(bare, typed(other), *map(float, answer)) == "wrong"


@given(st.text("0123456789+-*/^(),;. √e%ln=½²", max_size=14), st.integers(1, 3))
def test_nothing_typed_breaks_the_judge(bare, typed, size):
    assert state(bare, typed, *[1e99] * size) in ("wrong", "unread", "blank")


def test_a_later_part_follows_from_a_wrong_one(bare):
    parts = {
        "w": Part("", Matrix([3, 4])),
        "f": Part("", 2, follows=lambda w: w.norm() - 3),
        "side": Choice("", "+", options="+−", follows=lambda f: Piecewise((0, f > 0), (1, True))),
        "big": Selection("", ["b"], options="ab", follows=lambda w: [each >= 4 for each in w]),
    }
    recorded = [
        part(
            *map(float, each.entries(each.answer)),
            options=list(getattr(each, "options", [])),
            several=name == "big",
            follows=formulas(name, parts),
        )
        for name, each in parts.items()
    ]

    def states(*answers):
        return " ".join(verdict["state"] for verdict in judged(bare, recorded, *answers))

    assert states("3, 4", "2", [0], [1]) == "right right right right"
    assert states("1, 1", "√2 - 3", [1], []) == "wrong follows follows blank"
    assert states("4, 3", "2", [0], [0]) == "wrong right right follows"
    assert states("1, 1", "-1.59", [0], [1]) == "wrong follows right right"
    assert states("1, 1", "5", [1], [0, 1]) == "wrong wrong wrong wrong"
    assert states("one", "√2 - 3", [1], [0]) == "unread wrong follows wrong"


def typed_form(part, answer):
    if part["several"]:
        return [at for at, ticked in enumerate(answer) if ticked]
    return answer if part["options"] else "; ".join(map(repr, answer))


@pytest.mark.parametrize("kind", recorded_kinds(), ids=lambda kind: kind["name"])
def test_every_recorded_answer_is_right_and_every_mistake_is_named(bare, kind):
    trials, expected = [], []
    for number, variant in enumerate(kind["variants"]):
        right = [typed_form(each, each["answer"]) for each in variant["parts"]]
        trials.append((number, right, len(right)))
        expected.append([["right", None]] * len(right))
        for at, each in enumerate(variant["parts"]):
            for mistake in each["mistakes"]:
                answers = [*right[:at], typed_form(each, mistake["answer"])]
                trials.append((number, answers, at + 1))
                expected.append([["right", None]] * at + [["wrong", mistake["advice"]]])
    script = """([parts, trials]) => trials.map(([number, answers, count]) =>
        judge(parts[number].slice(0, count), answers).map(each => [each.state, each.advice]))"""
    parts = [variant["parts"] for variant in kind["variants"]]
    assert bare.evaluate(script, [parts, trials]) == expected


def test_the_weakest_kind_comes_first_and_an_old_slip_is_forgotten(bare):
    scores = {"mended": [0, 1, 1, 1], "half": [1, 0], "failed": [0], "known": [1]}
    attempts = [{"kind": kind, "score": score} for kind in scores for score in scores[kind]]
    kinds = [{"name": name} for name in ["known", "new", "half", "mended", "failed"]]
    order = bare.evaluate("([k, a]) => weakestFirst(k, a).map(k => k.name)", [kinds, attempts])
    assert order == ["failed", "half", "new", "mended", "known"]


def test_a_mock_exam_is_handed_in_when_its_time_is_up_and_needs_no_python(bare):
    bare.clock.install()
    bare.evaluate(
        """kinds => {
            window.saved = [];
            const host = {attempts: () => [], save: (...all) => saved.push(all), typeset() {}};
            document.body.append(new Practice(kinds, ["02", "03"], host).node);
        }""",
        recorded_kinds("02", "03", "04"),
    )
    bare.get_by_role("button", name="Start a mock exam").click()
    minutes = int(bare.get_by_role("timer").first.inner_text().partition(":")[0])
    assert 24 <= minutes <= 30
    first, second = (bare.get_by_role("textbox").nth(at) for at in (0, 1))
    first.fill("no idea")
    second.fill("123456")
    bare.clock.fast_forward((minutes - 1) * 60_000)
    expect(second).to_be_enabled()
    second.blur()
    expect(bare.get_by_text("Not right")).to_have_count(0)
    second.fill("")
    bare.clock.fast_forward(121_000)
    expect(bare.get_by_text("Time is up. Retype")).to_be_visible()
    expect(second).to_be_disabled()
    first.fill("")
    bare.get_by_role("button", name="Hand in").click()
    parts = bare.locator(".svm-part").count()
    expect(bare.get_by_role("heading").first).to_have_text(f"Time is up. You scored 0 of {parts}.")
    ((where, entry),) = bare.evaluate("saved")  # no question was tried, so none counts as weak
    assert (where, entry["marks"], entry["of"]) == ("mocks", 0, parts)
