from itertools import combinations

from playwright.sync_api import expect

from benchmarks.driving import settle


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
    expect(page.locator(".caption")).not_to_contain_text("best clustered")
    settle(page)
    caption = page.locator(".caption").text_content()
    expect(visit(page.url.rpartition("/")[2]).locator(".caption")).to_have_text(caption)
    page.get_by_role("button", name="Show all words").click()
    expect(page.locator(".caption")).to_contain_text("500 best clustered")


def test_a_3d_tsne_map_turns_and_replays_its_descent(visit):
    page = visit("Embeddings?map=tsne&map_dims=3&map_size=100&lang=zh")
    before = labels(page)
    drag(page, (0.3, 0.5), (0.45, 0.55))
    assert labels(page) != before
    page.locator(".bar .first").click()
    expect(page.locator(".caption")).to_contain_text("第 0 次迭代")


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


def test_the_film_analogies_axes_and_export_work(visit):
    page = visit("Embeddings?vectors=film")
    expect(page.locator(".caption")).to_contain_text("epoch 0.0")
    page.locator(".bar .last").click()
    expect(page.locator(".caption")).not_to_contain_text("epoch 0.0")
    assert {"king", "queen"} <= labels(page).keys()

    page.get_by_text("Analogies", exact=True).click()
    expect(page.locator(".neighbour").first).to_contain_text("queen")
    page.get_by_text("Word axes", exact=True).click()
    expect(page.locator(".end")).to_have_count(4)
    found = labels(page)
    assert found["he"]["left"] < found["she"]["left"]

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
    expect(page.get_by_text("is rare here")).to_be_in_viewport(ratio=1)
