from itertools import combinations

import pytest
from playwright.sync_api import expect

from benchmarks.driving import page_link, settle, upload

pytestmark = pytest.mark.slow


def labels(page):
    """The map's labels by word, after checking that no two overlap and none spills its box."""
    expect(page.locator(".label").first).to_be_visible()
    boxes = page.locator(".label").evaluate_all(
        """nodes => nodes.map(n => ({
            ...n.getBoundingClientRect().toJSON(),
            word: n.textContent,
            spills: n.scrollWidth > n.clientWidth,
        }))"""
    )
    for a, b in combinations(boxes, 2):
        apart_in_x = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert apart_in_x or a["bottom"] <= b["top"] or b["bottom"] <= a["top"], (a, b)
    assert not [box["word"] for box in boxes if box["spills"]]
    return {box["word"]: box for box in boxes}


def drag(page, *shares):
    box = page.locator(".plot").bounding_box()
    for number, (x, y) in enumerate(shares):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)
        if number == 0:
            page.mouse.down()
    page.mouse.up()


def type_in(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def test_a_clicked_word_lists_its_neighbours_and_zoom_brings_new_labels(visit):
    page = visit("Embeddings")
    whole = labels(page)
    assert len(whole) > 40
    page.get_by_role("button", name="Zoom in").click(click_count=2)
    drag(page, (0.5, 0.5), (0.4, 0.4))
    assert labels(page).keys() - whole.keys()

    word = page.locator(".label.plain").first.text_content()
    page.locator(".label.plain").first.click()
    expect(page.locator(".ranking h3")).to_have_text(f"Nearest to “{word}”")
    expect(page.locator(".neighbour")).to_have_count(10)
    expect(page.locator(".plot.held")).to_be_visible()  # still zoomed
    assert word in labels(page)


def test_a_lasso_isolates_words_and_its_link_does_too(visit):
    page = visit("Embeddings")
    page.get_by_role("button", name="Lasso").click()
    drag(page, (0.4, 0.2), (0.9, 0.2), (0.9, 0.9), (0.4, 0.9))
    expect(page.locator(".caption")).not_to_contain_text("cluster best")
    settle(page)
    caption = page.locator(".caption").text_content()
    expect(visit(page.url.rpartition("/")[2]).locator(".caption")).to_have_text(caption)
    page.get_by_role("button", name="Show all words").click()
    expect(page.locator(".caption")).to_contain_text("cluster best")


def test_a_3d_tsne_map_turns_and_replays_its_descent(visit):
    page = visit("Embeddings?map=tsne&map_dims=3&map_size=100&lang=zh")
    before = labels(page)
    drag(page, (0.3, 0.5), (0.45, 0.55))
    assert labels(page) != before
    page.locator(".bar .first").click()
    expect(page.locator(".caption")).to_contain_text("第 0 次迭代")
    for dims in "2D", "3D", "2D":  # at once, so that the step and the new map race
        page.get_by_text(dims, exact=True).click()
        expect(page.locator(".caption")).to_contain_text("可信度")  # a new map opens on its result
        settle(page)
        page.locator(".bar .first").click()


def test_an_unknown_word_stays_text_and_gets_near_spellings(visit):
    page = visit("Embeddings")
    type_in(page, "Find a word", "**<img src=x>**")
    expect(page.get_by_role("alert")).to_contain_text("**<img src=x>**")
    type_in(page, "Find a word", "grandmothr")
    page.get_by_role("button", name="grandmother?").click()
    expect(page.locator(".label.lit")).to_have_text("grandmother")
    page.get_by_text("fastText", exact=True).click()
    settle(page)
    type_in(page, "Find a word", "<b>grandmother</b>")
    expect(page.locator(".label.lit")).to_have_text("<b>grandmother</b>")


def test_the_replay_analogies_and_export_work(visit):
    page = visit("Embeddings?vectors=film")
    expect(page.locator(".caption")).to_contain_text("Epoch 0.0")
    page.locator(".bar .last").click()
    expect(page.locator(".caption")).not_to_contain_text("Epoch 0.0")
    assert {"king", "queen"} <= labels(page).keys()

    page.get_by_text("Analogies", exact=True).click()
    expect(page.locator(".neighbour").first).to_contain_text("queen")

    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="vectors.txt").click()
    header, *rows = download.value.path().read_text("utf-8").splitlines()
    assert header == f"{len(rows)} {len(rows[0].split()) - 1}"


def test_doubts_about_a_small_corpus_or_a_rare_word_need_no_scrolling(visit):
    page = visit("Embeddings?sample=tales-en&vec_min_count=2&vec_epochs=5&map_size=50&vec_dim=8")
    expect(page.get_by_text("too few to trust")).to_be_in_viewport(ratio=1)
    expect(page.locator(".bar .last")).to_be_in_viewport(ratio=1)
    page = visit("Embeddings?map_word=soldier")
    expect(page.get_by_text("partly chance")).to_be_in_viewport(ratio=1)


def test_a_clicked_neighbour_shows_shared_contexts_and_their_lines(visit):
    page = visit("Embeddings?map_word=king")
    page.locator(".neighbour", has_text="queen").click()
    expect(page.locator(".detail h3")).to_have_text("Why “king” ≈ “queen”?")
    context = page.locator("button.shared-context").nth(1)
    context.click()
    lines = page.locator(".corpus-lines")
    assert {*map(str.lower, lines.locator(".match").all_inner_texts())} == {"king", "queen"}
    marked = {*map(str.lower, lines.locator(".context").all_inner_texts())}
    assert marked == {context.locator("b").inner_text()}
    page.get_by_role("button", name="Go to “queen”").click()
    expect(page.locator(".label.lit")).to_have_text("queen")


def test_words_that_were_cut_apart_can_be_kept_whole(visit):
    page = visit("Embeddings?sample=tales-en&vec_epochs=5&map_size=50&map_word=the+king")
    expect(page.get_by_role("alert")).to_contain_text("is read as")
    page.get_by_role("button", name="as one word").click()
    expect(page.locator(".label.lit")).to_have_text("the_king")


def test_a_pinned_run_is_drawn_against_the_next(visit):
    page = visit("Embeddings?vec_window=2&vec_epochs=10&map_size=100&map_word=orchard")
    page.get_by_role("button", name="Pin as A").click()
    expect(page.locator(".ranking")).to_have_count(2)
    expect(page.locator(".neighbour.only")).to_have_count(0)
    settle(page)
    page.get_by_text("Skip-gram", exact=True).click()
    expect(page.locator(".st-key-pinned")).to_contain_text("A CBOW, B Skip-gram")
    expect(page.locator(".neighbour.only").first).to_be_visible()
    settle(page)
    in_b = labels(page)["orchard"]
    page.locator(".bar .first").click()
    expect(page.locator(".caption")).to_contain_text("Run A")
    assert labels(page)["orchard"] != in_b


def test_exported_vectors_open_with_no_training_and_survive_a_reload(visit):
    page = visit("Embeddings?vectors=export")
    with page.expect_download() as download:
        page.get_by_role("button", name="vectors.txt").click()
    data = download.value.path().read_bytes()
    page = visit("?sample=hug")
    upload(page, "mine.txt", data)
    if "Embeddings" not in page.url:
        page_link(page, "embeddings").click()
    for _ in range(2):
        expect(page.get_by_text("numbers each")).to_contain_text("mine.txt")
        expect(page.locator(".neighbour", has_text="queen")).to_be_visible()
        settle(page)
        page.reload()
    page.get_by_role("button", name="Train on the corpus instead").click()
    expect(page.locator(".label", has_text="pug")).to_be_visible()
