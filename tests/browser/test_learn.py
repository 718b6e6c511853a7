import re

from PIL import Image
from playwright.sync_api import expect

from flipecoc.views.lesson import course
from flipecoc.views.lesson.ending import SHOWCASE
from flipecoc.views.lesson.example import example
from tests.live import click_at, download, go_to, plot, press, query, sentence, settle

FITS_THE_WINDOW = "node => node.getBoundingClientRect().bottom <= innerHeight"


def status(page):
    return page.locator(".fe-scene > [role=status]")


def open_lesson(page, number):
    press(page, f"{number} {course.lesson(number).name}")
    expect(page.locator(".fe-lesson h1")).to_have_text(course.lesson(number).title)


def count_calls_to_the_server(page):
    """Returns a function that gives how many there have been since."""
    page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            window.calls = 0;
            WebSocket.prototype.send = function (message) {
                window.calls++;
                return send.call(this, message);
            };
        }"""
    )
    return lambda: page.evaluate("window.calls")


def test_the_lessons_answer_to_mouse_and_keyboard_without_the_server(visit):
    page = visit("/learn?lesson=2")
    settle(page)
    n_calls = count_calls_to_the_server(page)

    expect(page.locator(".fe-gallery .fe-overlay")).to_have_count(7)
    page.get_by_role("radio", name="Net 3").check()
    page.keyboard.press("ArrowRight")
    expect(status(page)).to_contain_text("Net 4 is asked")
    assert plot(page, "net")["traces"][0]["z"] == plot(page, "net-4")["traces"][0]["z"]

    press(page, "Next")
    short, long = page.locator(".fe-words figure").all()
    expect(short).to_contain_text("“blue” wins a tie by coming first, which is wrong")
    expect(long).to_contain_text("With 1 wrong net, “green” is nearest, which is right")
    long.get_by_role("button", name="Net 2 says").press("Enter")
    expect(long).to_contain_text("With 2 wrong nets")
    expect(page.get_by_role("checkbox", name="2")).to_be_checked()
    page.keyboard.press("Enter")
    expect(long).to_contain_text("With 1 wrong net")

    page.keyboard.press("ArrowRight")
    click_at(page, "a", 2, 3)
    expect(status(page)).to_contain_text("Net 2 should say +1 for “pink”")
    expect(page.get_by_role("radio", name="pink")).to_be_checked()

    press(page, "Next")
    for _ in range(3):
        press(page, "Next line")
    expect(status(page)).to_contain_text("“orange” wins 38 rows of its own")
    expect(page.locator(".fe-listing [aria-current]")).to_have_text("current ← next")
    for _ in range(13):
        page.keyboard.press("ArrowRight")
    expect(status(page)).to_contain_text("a gain of +16.7 points")
    assert plot(page, "c")["traces"][0]["z"] == example().trace.final_code.tolist()
    press(page, "Next lesson")
    assert query(page) == {"lesson": "6"}
    assert n_calls() == 0


def test_every_lesson_fits_a_projector_and_a_phone(visit):
    page = visit("/learn")
    lesson = page.locator(".fe-lesson")
    for number in range(1, course.N_LESSONS + 1):
        open_lesson(page, number)
        assert lesson.evaluate(FITS_THE_WINDOW), number

    page.set_viewport_size({"width": 390, "height": 800})
    for number in range(1, course.N_LESSONS + 1):
        open_lesson(page, number)
        assert lesson.evaluate("node => node.scrollWidth <= node.clientWidth"), number
        figures = page.locator(".fe-lesson-figures figure:visible, .fe-words figure:visible").all()
        assert len(figures) == 2
        assert all(figure.bounding_box()["width"] > 320 for figure in figures)


def test_a_scene_is_saved_and_the_ending_leads_to_climb_and_back(visit):
    page = visit("/learn?lesson=4")
    page.get_by_role("radio", name="6").check()
    plot(page, "a")
    snapshot = Image.open(download(page, "Snapshot").path()).convert("RGB")
    lowest_accuracy = (0xE8, 0x88, 0x3A)
    assert lowest_accuracy in {colour for _, colour in snapshot.getcolors(2**24)}

    press(page, "Export")
    assert "What net 6 learned" in download(page, "SVG").path().read_text(encoding="utf-8")
    press(page, "Close")
    expect(status(page)).to_contain_text("Net 6 should say")

    open_lesson(page, 7)
    page.evaluate("window.isTheSameVisit = true")
    link = page.get_by_role("link", name=SHOWCASE.name)
    assert re.search(r"\d/\?data=spirals&.*seed=160&.*step=6$", link.evaluate("link => link.href"))
    link.click()
    expect(sentence(page)).to_contain_text("Step 6 of 13")
    assert page.evaluate("window.isTheSameVisit")
    go_to(page, "Learn")
    expect(page.locator(".fe-lesson h1")).to_have_text(course.lesson(7).title)
    assert query(page) == {"lesson": "7"}
