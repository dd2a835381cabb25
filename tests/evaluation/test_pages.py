"""The web pages, in a real browser."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from stories import saved, story

from hybrid_is.core.document import Annotation, Contraction
from hybrid_is.resources import RULES

ODD = "</script><img/src=x>$body"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        yield browser


@pytest.fixture
def opened(browser, command):
    """The page that a command writes. It must run without an error, and load nothing else."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.endswith("/page.html") or faults.append(request.url))

    def opened(*words):
        command(*words, "--format", "html", "-o", "page.html")
        page.goto(Path("page.html").resolve().as_uri())
        return page

    yield opened
    page.close()
    assert not faults


def shown(page):
    return page.locator("article:visible .mention:not(.muted)").all_inner_texts()


def test_a_click_or_key_explains_a_mention_and_draws_its_link(opened, corpus):
    page = opened("solve", corpus / "story0.conllu", "--jobs", 1)
    page.click('[data-number="6"] [data-number="7"]')
    assert page.inner_text("#explanation h2") == "her" and "Antecedent: She" in page.inner_text("#explanation")
    assert page.locator("#links g path").count() == 1
    assert page.locator(".related").all_inner_texts() == ["A teacher", "She", "her"]
    page.keyboard.press("ArrowLeft")
    assert page.inner_text(".selected") == "her brother" and "definitions.lp, line" in page.inner_text("#explanation")
    for key in "na":
        page.keyboard.press(key)
    page.click("#explanation .go")
    assert page.inner_text(".selected") == "A teacher"
    page.keyboard.press("Escape")
    assert page.is_visible("#help") and not page.locator(".selected").count()
    page.check("#all-links")
    assert page.locator("#links g path").count() >= 5


def test_filters_by_document_label_confidence_and_difference(opened):
    text = story(1)
    wrong = replace(text, annotations={**text.annotations, text.mentions[5].span: Annotation("woman", "new")})
    page = opened("solve", saved([story(0), wrong], Path("two")), "--jobs", 1)
    page.click('button[data-label="mediated/synt"]')
    assert shown(page) == ["her brother"]
    page.select_option("#document", "story1")
    assert shown(page) == ["her father"] and page.inner_text("#shown") == "1 of 11 shown"
    page.click('button[data-label="mediated/synt"]')
    page.fill("#most", "0.01")
    assert not shown(page)
    page.fill("#most", "1")
    page.select_option("#against", "gold")
    assert "She" in shown(page) and "He" not in shown(page)
    assert page.get_attribute('article:visible [data-number="5"]', "data-other") == "new"
    assert "differences from ICA" in page.inner_text("#against")


def test_text_stays_text(opened):
    text = story(0)
    odd = replace(text, words=(text.words[0], text.words[1]._replace(form=ODD), *text.words[2:]))
    page = opened("solve", saved([odd], Path("odd")), "--jobs", 1)
    page.keyboard.press("n")
    assert page.inner_text(".selected") == page.inner_text("#explanation h2") == f"A {ODD}"


def test_the_pages_of_results_have_charts_and_a_confusion_matrix(opened, corpus):
    for words in (["evaluate", "--no-groups"], ["hypothesis", RULES / "examples" / "subjects.lp"]):
        page = opened(*words, corpus)
        assert sum(map(int, page.locator("table.confusion").last.locator("td").all_inner_texts())) == 66
        bar = page.locator(".bar").first
        share = bar.locator("i").bounding_box()["width"] / bar.bounding_box()["width"]
        assert 100 * share == pytest.approx(float(bar.inner_text()), abs=0.5)


def test_a_notebook_shows_crossing_mentions_and_contractions_without_losing_text(browser, engine):
    text = replace(story(0).blind().with_mentions([(0, 4), (3, 5)]), contractions={2: Contraction(4, "boughta")})
    with browser.new_page() as page:
        page.set_content(engine.solve(text)._repr_html_())
        assert page.inner_text(".text").split() == text.text(0, len(text.words)).split()
        assert page.locator(".mention").all_inner_texts() == ["A teacher boughta", "boughta"]
