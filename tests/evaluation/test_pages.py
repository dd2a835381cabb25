"""The web pages, in a real browser."""

from dataclasses import replace
from pathlib import Path

import pytest
from stories import saved, story

from hybrid_is.core.document import Annotation, Contraction
from hybrid_is.pipeline.engine import Engine
from hybrid_is.resources import RULES

ODD = "</script><img/src=x>$body"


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
    assert page.inner_text("#title h2") == "her" and "Antecedent: She" in page.inner_text("#explanation")
    assert page.locator("#links g path").count() == 1
    assert page.locator(".related").all_inner_texts() == ["A teacher", "She", "her"]
    page.keyboard.press("ArrowLeft")
    assert page.inner_text(".selected") == "her brother" and "definitions.lp, line" in page.inner_text("#explanation")
    for key in "na":
        page.keyboard.press(key)
    page.click("#explanation .go")
    assert page.inner_text(".selected") == "A teacher"
    page.keyboard.press("Escape")
    assert page.is_visible("#legend") and not page.locator(".selected").count()
    page.check("#links-all")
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


def test_the_address_keeps_document_filters_and_selection(opened, corpus):
    page = opened("solve", corpus, "--jobs", 1)
    page.select_option("#document", "story2")
    page.click('button[data-label="old"]')
    page.keyboard.press("ArrowRight")  # the keys work after a control was used
    page.click("#next")
    page.reload()
    assert (page.inner_text(".selected"), page.input_value("#document")) == ("She", "story2")
    assert "A farmer" not in shown(page)
    page.keyboard.press("f")
    assert page.inner_text(".selected") == "A farmer" and "Chain of 3" in page.text_content("#explanation")
    page.click("#clear")
    assert len(shown(page)) == 11 and not page.locator(".selected").count()
    page.go_back()
    page.wait_for_function("document.getElementById('document').value == 'story0'")
    assert page.inner_text("article:visible h1") == "story0"


def test_a_page_explains_itself_on_a_phone(opened, corpus):
    page = opened("solve", corpus / "story0.conllu", "--jobs", 1)
    page.set_viewport_size({"width": 390, "height": 700})
    assert "chains were used" in page.inner_text("#notices")
    page.click("summary")
    assert all(words in page.inner_text("#help") for words in ("Inferred from", "[The door]", "ICA", "dashed outline"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.keyboard.press("n")
    page.evaluate("document.querySelector('aside').scrollTop = 300")
    assert page.locator("#title").bounding_box()["y"] >= page.locator("aside").bounding_box()["y"] - 1


def test_links_and_missed_and_extra_mentions_are_differences_from_gold(opened):
    text = story(0)
    notes = {**text.annotations, (2, 3): Annotation("deal", "new"), text.mentions[10].span: Annotation("thing", "old")}
    del notes[text.mentions[9].span]
    gold = saved([replace(text, annotations=notes).with_mentions(notes)], Path("gold"))
    page = opened("solve", gold, "--mentions", "detect", "--ignore-coref")
    page.select_option("#against", "gold")
    assert page.locator(".missed").all_inner_texts() == ["bought"] and {"a hammer", "It"} <= set(shown(page))
    page.click('[data-number="10"]')
    assert "Gold\told → the house\tother link" in page.inner_text(".answers")


def test_old_and_new_have_the_same_colours_in_both_languages():
    english, portuguese = (Engine().load(code)[1].scheme.colours() for code in ("en", "pt"))
    assert (english["old"], english["new"]) == (portuguese["plain-old"], portuguese["brand-new"])


def test_an_evaluation_has_a_verdict_and_its_matrix_opens_examples(opened, corpus):
    page = opened("evaluate", corpus, "--no-groups", "--jobs", 1)
    assert "The solver (ASP) labels" in page.inner_text(".finding >> nth=0")
    page.locator("table.confusion").last.locator("a").first.click()
    assert page.locator(".cell:visible mark").count() > 1
    page.set_viewport_size({"width": 390, "height": 700})
    assert (
        page.evaluate("Math.max(...[...document.querySelectorAll('td')].map((td) => td.getBoundingClientRect().right))")
        <= 390
    )


def test_text_stays_text(opened):
    text = story(0)
    odd = replace(text, words=(text.words[0], text.words[1]._replace(form=ODD), *text.words[2:]))
    page = opened("solve", saved([odd], Path("odd")), "--jobs", 1)
    page.keyboard.press("n")
    assert page.inner_text(".selected") == page.inner_text("#title h2") == f"A {ODD}"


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
