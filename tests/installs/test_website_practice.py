"""Practice and answer boxes on the site, where the browser keeps the results."""

import pytest
from playwright.sync_api import expect

from course_lib._course.practice.recorded import practiced_lectures
from tools.website.hosting import hosting

pytestmark = pytest.mark.slow
LECTURE = "05_feature_transforms.html"
NOT_SAVED = "blocked or full"


def practice_on(page, site):
    page.goto(f"{site}/practice.html")
    expect(page.get_by_label("Question", exact=True)).to_be_visible()
    return page.locator(".svm-practice")


def give_up(box, question):
    """That is an attempt, with a score of 0."""
    box.get_by_label("Question", exact=True).select_option(index=question)
    box.get_by_role("button", name="Solution").click()


def tried(box):
    return box.locator("option", has_text="0% last time")


def variants_fetched(page):
    fetched = []
    page.on("request", lambda r: "/variants/" in r.url and fetched.append(r.url[-7:-5]))
    return fetched


def test_a_lectures_boxes_and_questions_work_by_keyboard_and_are_fetched_when_near(site, page):
    fetched = variants_fetched(page)
    page.goto(f"{site}/{LECTURE}")
    page.wait_for_load_state("networkidle")
    assert fetched == []
    box = page.locator(".svm-practice").first
    expect(box.locator("mjx-container").first).to_be_visible()
    box.get_by_role("textbox").first.focus()
    page.keyboard.type("\\(x\\)")
    page.keyboard.press("Tab")
    page.keyboard.type("sqrt(5/2)\n")  # the lecture's cell computes the second
    unread, right = box.locator(".svm-verdict").all()
    expect(right).to_have_text("✓ Right.")
    expect(unread).to_contain_text("Not marked")

    box = page.locator(".svm-practice").last
    box.scroll_into_view_if_needed()
    expect(box.locator(".svm-asked mjx-container").first).to_be_visible()
    box.get_by_role("button", name="Solution").press("Enter")
    expect(
        box.get_by_role("region", name="Solution").locator("mjx-container").first
    ).to_be_visible()
    expect(unread.locator("mjx-container")).to_have_count(0)
    assert fetched == ["05"]

    review = practice_on(page, site)
    expect(tried(review)).to_have_count(1)
    expect(review.locator(".svm-review label:has(:checked)")).to_have_text(["05"])


def test_the_first_lectures_review_waits_to_be_asked_and_survives_a_failed_fetch(site, page):
    fetched = variants_fetched(page)
    page.goto(f"{site}/00_start_here.html")
    show = page.get_by_role("button", name="Show the questions")
    show.scroll_into_view_if_needed()
    page.wait_for_load_state("networkidle")
    assert fetched == []
    page.context.set_offline(True)
    show.click()
    expect(page.get_by_text("could not be fetched")).to_be_visible()
    page.context.set_offline(False)
    show.click()
    expect(page.locator(".svm-review label")).to_have_text(practiced_lectures())


def test_a_mock_exam_outlives_a_reload_and_is_marked_once(site, page):
    page.clock.install()
    box = practice_on(page, site)
    box.get_by_role("button", name="Start a mock exam").click()
    expect(box.locator("section mjx-container").first).to_be_visible()
    titles = box.locator("h4").all_text_contents()
    box.get_by_role("textbox").last.fill("123/7")
    page.clock.fast_forward(5 * 60_000)
    left = int(box.get_by_role("timer").first.text_content().partition(":")[0])
    page.reload()
    expect(box.locator("h4")).to_have_text(titles)
    expect(box.get_by_role("textbox").last).to_have_value("123/7")
    assert left - 1 <= int(box.get_by_role("timer").first.text_content().partition(":")[0]) <= left
    box.get_by_role("textbox").last.fill("")
    box.get_by_role("button", name="Hand in").dblclick()
    expect(box).to_contain_text("You scored 0 of")
    page.reload()
    expect(box.get_by_role("button", name="Start a mock exam")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage).filter(k => k.includes(' mocks ')).length") == 1


def test_two_tabs_keep_each_others_results_and_another_course_has_its_own(
    site_folder, chromium, tmp_path
):
    (host := tmp_path / "courses").mkdir()
    for name in "svm", "svm-2":
        (host / name).symlink_to(site_folder)
    with hosting(host) as address, chromium.new_context() as window:
        first, second = (practice_on(window.new_page(), f"{address}/svm") for _ in range(2))
        give_up(first, 0)
        give_up(second, 1)
        give_up(first, 2)
        expect(tried(practice_on(second.page, f"{address}/svm"))).to_have_count(3)
        expect(tried(practice_on(first.page, f"{address}/svm-2"))).to_have_count(0)


def test_a_damaged_result_is_reported_and_left_and_costs_no_other(site, page):
    box = practice_on(page, site)
    give_up(box, 0)
    give_up(box, 1)
    key = page.evaluate("Object.keys(localStorage).find(key => key.startsWith('svm-practice'))")
    page.evaluate("key => localStorage.setItem(key, '{\"kind')", key)
    box = practice_on(page, site)
    expect(box.get_by_role("alert")).to_contain_text("damaged, and are not counted: 1")
    give_up(box, 3)
    expect(tried(box)).to_have_count(2)
    assert page.evaluate("key => localStorage.getItem(key)", key) == '{"kind'


def test_a_full_storage_is_reported_and_catches_up(site, page):
    box = practice_on(page, site)
    page.evaluate("""() => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { localStorage.other = (localStorage.other ?? "") + "x".repeat(size) } catch {}
        }
    }""")
    give_up(box, 0)
    expect(box.get_by_role("alert")).to_contain_text(NOT_SAVED)
    expect(tried(box)).to_have_count(1)
    page.evaluate("localStorage.removeItem('other')")
    give_up(box, 1)
    expect(box.get_by_role("alert")).to_be_hidden()
    expect(tried(practice_on(page, site))).to_have_count(2)


def test_practice_goes_on_where_storage_is_blocked(site, page):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Access is denied", "SecurityError") }
    })""")
    box = practice_on(page, site)
    expect(box.get_by_role("alert")).to_contain_text(NOT_SAVED)
    give_up(box, 0)
    expect(tried(box)).to_have_count(1)
