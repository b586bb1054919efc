"""The views beyond enumeration, used by pointer and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.pages import COURSE


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_choosing_a_question_of_independence(visit):
    page = visit("/n/asia?query=Tuberculosis&versus=Smoker")
    press(page, "Structure")
    press(page, "Independence")
    expect(page.locator(".verdict h2")).to_contain_text("d-separated")
    page.locator("#choose-z summary").click()
    press(page, "XRay")
    expect(page.locator(".verdict h2")).to_contain_text("d-connected")
    expect(page.locator("#choose-z .popup")).to_be_hidden()
    expect(page.locator(".arrows .open")).to_have_count(3)
    page.locator("#path-1").click()
    expect(page.locator(".node.blocks")).to_contain_text("Dyspnoea")


def test_from_the_tree_to_factors_and_their_cells(visit):
    page = visit(COURSE)
    press(page, "Algorithms")
    press(page, "Collapsed into factors")
    expect(page.locator(".subtotal.repeated")).to_have_count(8)
    press(page, "Elimination")
    press(page, "0.25677")
    expect(page.locator(".feeds")).to_have_text(["0.2538", "0.00297"])
    press(page, "Causes first")
    expect(page.locator("#bucket-0 h3")).to_contain_text("Sum out Earthquake")


def test_sampling_from_typed_numbers(visit):
    page = visit("/n/sprinkler?query=Rain&view=sampling&method=prior")
    page.get_by_label("Your own random numbers").fill("0.1 0.9 0.1 0.5")
    page.keyboard.press("Enter")
    expect(page.locator(".draws tbody tr")).to_have_count(1)
    press(page, "Step through")
    expect(page.locator(".count")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.locator("#narration")).to_contain_text("0.1 lies in [0, 0.5), which picks c")
    expect(page.locator(".node.lit")).to_contain_text("Cloudy")
    press(page, "New seed")
    expect(page.get_by_label("Your own random numbers")).to_have_value("")


def test_the_most_probable_explanation_and_an_intervention(visit):
    page = visit("/n/sprinkler?query=Rain&e.WetGrass=true")
    press(page, "Beyond")
    expect(page.locator(".winner")).to_have_count(3)
    press(page, "Doing")
    page.locator("#state-1-0").click()
    expect(page.locator(".verdict")).to_contain_text("They differ")
    expect(page.locator(".arrows .cut")).to_have_count(1)


@pytest.mark.parametrize("scripts", [True, False])
def test_one_table_entry_is_changed_in_one_step(visit, scripts):
    page = visit(COURSE + "&pick=t0.0", java_script_enabled=scripts)
    page.get_by_label("What if this entry were").fill("1/2")
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_contain_text("0.837")
    page.locator("#restore").click()
    expect(page.locator(".answer")).to_contain_text("0.0051")
    expect(page.get_by_label("What if this entry were")).to_have_value("")


def test_a_dragged_slider_ends_on_its_last_value_and_leaves_no_history(visit):
    page = visit(COURSE + "&view=what-if")
    box, before = page.locator("#slider").bounding_box(), page.evaluate("history.length")
    page.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 20, box["y"] + box["height"] / 2, steps=25)
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"set\.0\.0=1&"))
    expect(page.locator(".answer")).to_contain_text("⟨1, 0⟩")
    assert page.evaluate("history.length") == before


def test_nothing_overlaps_deep_in_a_tree(visit):
    page = visit("/n/alarm?query=HYPOVOLEMIA&e.BP=LOW&open=1.1.2.2.1.1.2.3.3.3&view=best", (1280, 720))
    spills = "(cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth + 1).length"
    assert page.locator(".row > :is(.term, .subtotal, .product)").evaluate_all(spills) == 0
