import pytest
from playwright.sync_api import expect

from tests.pages import ALARM, COURSE

MEASURE = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const place = (element) => ["x", "y"].map((side) => Math.round(element.getBoundingClientRect()[side]));
  const working = document.getElementById("working");
  const maths = all("#work .maths :is(.number, .symbols), #narration > span");
  return {
    fits: working.scrollWidth <= working.clientWidth && working.scrollHeight <= working.clientHeight
      && document.documentElement.scrollHeight <= innerHeight,
    smallest: Math.min(...maths.map((element) => parseFloat(getComputedStyle(element).fontSize))),
    frame: all("#formula, #totals li, #narration, #normaliser .number, #next").map(place),
    answer: document.querySelector("#totals [aria-pressed=true]")?.value,
    numbers: all("#working .number").map(place),
  };
}"""


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
@pytest.mark.parametrize(("view", "count"), [("tree", 23), ("arithmetic", 19), ("joint", 13), ("formula", 7)])
def test_the_course_example_fits_and_stays_still(visit, size, view, count):
    page = visit(f"{COURSE}&view={view}", size)
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".bar")).to_have_count(0)
    expect(page.locator("#next")).to_be_focused()
    before = page.evaluate(MEASURE)
    for step in range(1, count + 1):
        page.keyboard.press("PageDown")
        expect(page.locator(".count")).to_have_text(f"Step {step} of {count}")
        expect(page.locator(".current").first).to_be_in_viewport(ratio=0.99)
        now = page.evaluate(MEASURE)
        assert now["fits"]
        assert now["smallest"] >= 24
        assert now["frame"] == before["frame"]
        assert now["numbers"] == before["numbers"] or now["answer"] != before["answer"]
        before = now
    expect(page.locator(".answer")).to_contain_text("⟨0.0051, 0.9949⟩")
    page.keyboard.press("Escape")
    expect(page.locator(".bar")).to_be_visible()


@pytest.mark.parametrize(("url", "size"), [(ALARM + "&present=1", (1024, 768)), (COURSE, (360, 740))])
def test_the_current_step_is_brought_into_view(visit, url, size):
    page = visit(url + "&step=0", size)
    for step in range(1, 20):
        page.keyboard.press("ArrowRight")
        expect(page.locator(".count")).to_contain_text(f"Step {step} of")
        page.wait_for_function(
            """() => {
              const current = document.querySelector("#tree .current"), box = current.getBoundingClientRect();
              return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === current;
            }"""
        )
        expect(page.locator("#tree .current")).to_be_in_viewport()


def test_a_folded_answer_comes_back_and_stays_while_its_terms_are_picked(visit):
    page = visit(COURSE + "&present=1&step=23")
    page.get_by_role("button", name="P(b, j, ¬m)").click()
    page.get_by_role("button", name="P(a | b, ¬e)").click()
    expect(page.locator(".cpt .lit")).to_have_text("0.94")
    expect(page.locator("#tree .lit")).to_contain_text("0.94")
