"""`tt.picture(result)`, saved and in a notebook."""

import re

import pytest
from playwright.sync_api import expect

import core.library as tt

HOSTILE = "</script><b>x"


@pytest.fixture(scope="module")
def calls():
    """By view: a result, its options, and a text that its picture must show."""
    text = tt.load_sample("en").text[:60_000]
    tokenizer = tt.train_bpe(text, merges=60, unit="byte")
    vectors = tt.train_embeddings(text, dim=16, epochs=2)
    word = vectors.words[40]
    model = tt.train_word_ngram(tt.split_words(text))
    prompt = model.encode("The")
    search, sample = tt.beam_search(model, prompt, 4, width=2), tt.sample(model, prompt, 4)
    return {
        "merges": (tokenizer, {"text": HOSTILE}, "merges=60"),
        "encoding": (tokenizer, {"view": "encoding", "text": "the other"}, "unit=byte"),
        "word_map": (vectors, {"word": word, "size": 50}, vectors.nearest(word)[0].word),
        "tree": (search, {}, model.label(search.best.tokens[0])),
        "draws": (sample, {}, model.label(sample.path.tokens[0])),
    }


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        yield page
    assert faults == []


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "play"), [("en", "Play"), ("zh", "播放")])
def test_each_result_plays_steps_and_scrubs_offline(calls, page, tmp_path, lang, play):
    for view, (result, options, shown) in calls.items():
        picture = tt.picture(result, lang=lang, caption=HOSTILE, **options)
        assert picture.view == view
        page.goto(picture.save(tmp_path / f"{view}.html").as_uri())
        expect(page.locator("p.origin")).to_contain_text(HOSTILE)
        expect(page.locator(".stage, p.origin").filter(has_text=shown).first).to_be_visible()
        player = page.locator(".player")
        player.locator(".bar input").fill("0")
        player.press("ArrowRight")
        expect(player).to_have_attribute("data-step", "1")
        page.get_by_label(play, exact=True).click()
        expect(player).not_to_have_attribute("data-step", "1")
        assert page.locator(".saving button").count() == 1  # the others need Python


@pytest.mark.slow
def test_in_a_notebook_two_pictures_play_side_by_side_at_their_own_height(calls, page):
    page.set_content("".join(tt.picture(calls[it][0])._repr_html_() for it in ("tree", "draws")))
    for frame in page.locator("iframe").all():
        player = frame.content_frame.locator(".player")
        player.press("Home")
        expect(player).to_have_attribute("data-step", "0")
        expect(frame).not_to_have_attribute("style", re.compile("620px"))
    assert "Click a node" not in page.frames[1].locator(".stage").inner_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"view": "tree"}, "merges, encoding"),
        ({"word": "low"}, "no option “word”.*text"),
        ({"lang": "fr"}, "“en” or “zh”"),
    ],
)
def test_a_wrong_option_names_the_right_ones(options, message):
    with pytest.raises(tt.UserError, match=message):
        tt.picture(tt.train_bpe("low lower lowest"), **options)


def test_what_has_no_picture_is_refused():
    with pytest.raises(tt.UserError, match="no picture of a list"):
        tt.picture([1, 2])
