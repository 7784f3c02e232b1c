"""Marking a written answer in nbgrader's own formgrader, as the instructor does."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.autograder.classroom import A1, FILE, FULL, LESS_HINGE, SUMMED, Classroom, needs_sandbox
from tools import browser

pytestmark = [pytest.mark.slow, needs_sandbox]


@pytest.fixture(scope="module")
def room(short_course, tmp_path_factory):
    """One course and one server. Each test has students of its own."""
    return Classroom(short_course, tmp_path_factory.mktemp("formgrader"))


@pytest.fixture(scope="module")
def address(room):
    with browser.formgrader(room.course) as served:
        yield served


@pytest.fixture
def visit(address, page):
    """Opens one of formgrader's pages, with no network."""
    page.route(lambda url: not url.startswith("http://127.0.0.1"), lambda route: route.abort())
    page.request.get(address)  # logs in
    return lambda path: page.goto(urljoin(address, f"formgrader/{path}"))


def marking_page(room, student):
    with room.gradebook() as book:
        return f"submissions/{book.find_submission_notebook(A1, A1, student).id}/"


def saving(page):
    return page.expect_response(lambda response: response.request.method == "PUT")


def test_a_mark_given_in_formgrader_survives_a_regrade_and_reaches_the_export(room, page, visit):
    answer = "Ties count as mistakes."
    room.hand_in("cat", room.work(hinge_loss=SUMMED, a1_written=answer))
    room.run("grade")
    visit(marking_page(room, "cat"))
    expect(page.get_by_text(answer)).to_be_visible()
    expect(page.locator(".rubric strong", has_text="assumes separable data")).to_be_visible()
    expect(page.locator("#hinge_loss_test")).to_have_attribute("placeholder", "0")
    for field, text in ("#a1_written", "3"), ("#a1_written-comment", "Say why."):
        with saving(page):
            page.locator(field).fill(text)
            page.locator(field).blur()
    assert room.totals()["cat"] == LESS_HINGE + 3
    room.hand_in("cat", room.work(a1_written=answer))
    assert "Waiting for you" not in room.run("grade")
    assert room.totals()["cat"] == FULL + 3
    assert "Say why." in room.feedback("cat")
    assert "assumes separable data" not in room.feedback("cat")


def test_a_score_is_saved_as_typed_or_not_at_all_and_resolve_keeps_it(room, page, visit):
    room.hand_in("dan", room.work(a1_written="Because."))
    room.run("grade")
    visit(marking_page(room, "dan"))
    expect(page.locator("#hinge_loss_test")).to_have_attribute("placeholder", "2")
    box = page.locator("#a1_written")
    with saving(page):
        box.press_sequentially("2,5")
        box.blur()
    for slip in "25", "-1", "2..5":
        box.fill(slip)
        box.blur()
        expect(box).to_have_value("2.5")
        assert f"“{slip}” was not saved" in box.evaluate("box => box.validationMessage")
    assert room.totals()["dan"] == FULL + 2.5
    room.hand_in("dan", room.work(a1_written="Since."))
    room.run("grade", status=3)
    page.reload()
    with saving(page):
        page.get_by_role("button", name="Resolve").click()
    assert room.totals()["dan"] == FULL + 2.5


def test_its_list_and_its_autograde_button_agree_with_ours(room, page, visit):
    trace = room.folder / "escaped"
    work = room.work(hinge_loss=SUMMED).add(f"open({str(trace)!r}, 'w')").stripped()
    name = "A1_{}_attempt_2027-01-15-09-30-00_my work.ipynb".format
    room.run("due", "2027-01-15 23:59", "--timezone", "America/New_York")
    room.run("grade", room.download({name("ann"): work, name("bob"): room.work()}), status=None)
    (room.course / "submitted/bob" / A1 / "my work.ipynb").write_bytes(bytes(work))
    visit(f"manage_submissions/{A1}")
    ann, bob = (page.get_by_role("row").filter(has_text=who).first for who in ("ann", "bob"))
    expect(bob).to_contain_text("needs autograding")
    expect(ann).to_contain_text(f"{LESS_HINGE} / 27")
    bob.locator(".autograde a").click()
    expect(page.locator("#success-modal")).to_contain_text(f"bob: {LESS_HINGE}", timeout=60_000)
    assert not trace.exists()
    assert (room.course / "autograded/bob" / A1 / FILE).exists()
    assert room.result("bob")["options"]["sandbox"]
    room.mark_by_hand("ann", hinge_loss_test=1)
    page.reload()
    ann.locator(".generate-feedback a").click()
    expect(page.locator("#success-modal")).to_be_visible(timeout=60_000)
    assert f'"total">{LESS_HINGE + 1} / 27' in room.feedback("ann")
    page.reload()
    ann.locator(".release-feedback a").click()
    expect(page.locator("#error-modal")).to_contain_text("Hand out the pages in feedback/")
