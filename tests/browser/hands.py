"""What a user does to a lab, and reads off it."""

from tools import browser


def reading(lab, name):
    return lab.locator(f".svm-readout div:has(> span:text-is('{name}')) b")


def number(lab, name):
    return float(reading(lab, name).inner_text().split()[0].removesuffix("%"))


def picture(lab):
    return lab.locator(".svm-panel > canvas").first.evaluate("canvas => canvas.toDataURL()")


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


def shown_number(lab, label):
    return lab.locator(f".widget-slider:has(label:text-is('{label}')) .widget-readout")


def retype(lab, label, text):
    """Click a slider's number, type over it and press Enter."""
    shown_number(lab, label).click()
    lab.page.keyboard.type(text)
    lab.page.keyboard.press("Enter")


def type_number(lab, label, text):
    retype(lab, label, text)
    browser.wait_for_kernel(lab.page)


def slide(lab, label, share):
    """Drag a slider's handle to a share of its track, and wait for the last redraw."""
    slider = lab.locator(f".widget-slider:has(label:text-is('{label}'))")
    slider.scroll_into_view_if_needed()
    handle, track = (slider.locator(part).bounding_box() for part in (".noUi-handle", ".noUi-base"))
    height = handle["y"] + handle["height"] / 2
    before = picture(lab)
    drag(
        lab.page,
        (handle["x"] + handle["width"] / 2, height),
        (track["x"] + share * track["width"], height),
    )
    browser.wait_for_kernel(lab.page)
    assert picture(lab) != before
