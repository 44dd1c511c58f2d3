import re
from itertools import pairwise
from urllib.parse import quote

import pytest
import tokenizers
from playwright.sync_api import expect

from benchmarks.driving import FAULTS, go, settle, upload
from core.bpe import train_bpe
from core.corpus.samples import load_sample

pytestmark = pytest.mark.slow


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_merges_step_both_ways_and_play_to_the_end(visit):
    page = visit("Merges?sample=hug&text=hug pun")
    preview = page.locator(".preview .chip")
    press(page, "Next step")
    expect(page.locator(".leader.winner")).to_have_text("✓p+u17")
    expect(page.locator(".preview .lit")).to_have_text(["pu"])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".verdict")).to_contain_text("tie")
    press(page, "First step")
    expect(preview).to_have_count(8)
    page.get_by_label("Speed").select_option("4")
    press(page, "Play")
    expect(preview).to_have_text(["hug</w>", "pun</w>"])
    expect(page.get_by_text("no pair is left")).to_be_visible()


def test_with_no_merge_bytes_stand_under_their_characters(visit):
    page = visit(f"Merges?sample=hug&unit=byte&vocabulary=256&text={quote('龘👩‍💻')}")
    expect(page.locator(".character").first).to_have_text("龘E9BE98")
    expect(page.locator(".preview .chip")).to_have_count(14)
    expect(page.locator(".stage")).not_to_contain_text("\ufffd")


def test_a_guess_is_answered_with_its_reason_and_the_score_stays(visit):
    page = visit("Merges?sample=hug&merges=guess")
    expect(page.locator(".words")).to_contain_text("</w> marks the end of a word")
    expect(page.locator(".score")).to_be_empty()
    page.locator(".option", has_text="n+</w>").click()
    expect(page.locator(".reason")).to_have_text(re.compile("Not this time.*17 times.*12 times"))
    expect(page.locator(".option.right")).to_contain_text("p+u")
    expect(page).to_have_url(re.compile("merge-guesses="))
    page.get_by_text("Watch", exact=True).click()
    expect(page.locator(".leader").first).to_be_visible()
    page.get_by_text("Guess", exact=True).click()
    expect(page.locator(".score")).to_have_text("0 right of 1")


def test_a_double_click_by_hand_makes_one_merge_which_is_set_against_bpes(visit):
    page = visit("Merges?merges=hand")
    page.locator(".option", has_text="u+n").dblclick(delay=20)
    expect(page.locator(".turns li").first).to_have_text("u+n12BPE would takep+u17")
    settle(page)
    expect(page.locator(".turns li")).to_have_count(1)
    expect(page.locator(FAULTS)).to_have_count(0)
    press(page, "Undo")
    expect(page.locator(".turns li")).to_have_count(0)


def test_by_hand_goes_on_after_hundreds_of_merges(visit):
    pairs = train_bpe(load_sample("tales-en").text[:1500], merges=330).pairs.tolist()
    made = ".".join(f"{left}-{right}" for left, right in pairs)
    page = visit(f"Merges?sample=tales-en&merges=hand&hand-text=corpus&hand={made}")
    page.locator(".option").first.click()
    expect(page.locator(".turns li")).to_have_count(331)


def test_a_clicked_token_shows_its_words_and_lines(visit):
    page = visit("Merges?sample=hug&text=pug&merge=1")
    page.locator(".preview .chip", has_text="pu").click()
    expect(page.locator(".examples li")).to_have_text(["pun ×12", "pug ×5"])
    expect(page.locator(".corpus-lines mark")).to_have_text(["pu"] * 3)
    press(page, "Close the list of words")
    expect(page.locator(".newest")).to_be_visible()


def test_a_pinned_run_is_drawn_against_the_current_one(visit):
    pinned = quote("sample=hug&vocabulary=8")
    page = visit(f"Merges?sample=hug&text=pun&vocabulary=10&pinned={pinned}")
    expect(page.locator(".sentence.run-A .chip")).to_have_text(["pu", "n", "</w>"])
    expect(page.locator(".sentence.run-B .chip")).to_have_text(["pun</w>"])
    expect(page.locator(".differences .chip")).to_have_text(["n</w>", "pun</w>"])
    expect(page.locator(".plot .done")).to_have_count(2)


def test_a_long_sentence_is_cut_with_a_notice_and_a_lost_emoji_points_to_bytes(visit):
    page = visit("Merges?sample=hug")
    page.get_by_label("Your sentence").fill("🙂" + " hug" * 150)
    page.keyboard.press("Enter")
    expect(page.get_by_text(re.compile("the last 101 of your 601"))).to_be_visible()
    expect(page.locator(".marks .lost")).to_contain_text("Starting from Bytes keeps it")


def test_a_found_token_leads_to_the_merge_that_made_it(visit):
    page = visit("Merges?sample=hug&merges=vocabulary&find-token=pu")
    page.locator(".found .chip", has_text="pun").click()
    expect(page.locator(".tree .chip")).to_have_text(
        ["pun</w>", "pu", "p", "u", "n</w>", "n", "</w>"]
    )
    press(page, "Go to merge 3, which made it")
    expect(page.locator(".headline")).to_have_text("Merge 3pun</w>")


def test_the_exported_tokenizer_loads(visit):
    page = visit("Merges?sample=hug&merges=vocabulary&unit=byte")
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        press(page, "tokenizer.json")
    assert tokenizers.Tokenizer.from_file(str(download.value.path())).encode(" pun").tokens == [
        "Ġpun"
    ]


def test_the_encoder_drops_a_stale_entry(visit):
    page = visit("Encoding?sample=hug&rules-from=typed")
    press(page, "abc")
    expect(page.locator(".heap .entry")).to_have_text(["b+crank 1 at 1", "a+brank 2 at 0"])
    settle(page)
    press(page, "Next step")
    press(page, "Next step")
    expect(page.locator(".event")).to_contain_text("no longer the same pair")
    expect(page.locator(".nodes .chip")).to_have_text(["a", "bc", "</w>"])


def test_markup_is_encoded_and_decoded_as_text(visit):
    typed = "<img src=x onerror=alert(1)> **x** </b>"
    page = visit(f"Encoding?lang=zh&sample=hug&unit=byte&encode-step=999&text={quote(typed)}")
    expect(page.locator(".decoded")).to_have_text(typed)


def test_the_milestones_of_a_long_run_do_not_overlap(visit):
    page = visit("Merges?sample=zh&unit=byte&vocabulary=32000")
    ticks = [tick.bounding_box() for tick in page.locator(".ticks i").all()]
    assert len(ticks) > 3
    assert all(a["x"] + a["width"] <= b["x"] for a, b in pairwise(ticks))


def test_the_lead_sentence_follows_the_view(visit):
    page = visit("Encoding?sample=hug")
    page.get_by_text("Compare", exact=True).click()
    expect(page.locator(".st-key-lead")).to_contain_text("many tokenizers")


def test_a_brought_tokenizer_shows_special_and_unknown_ids_also_after_a_reload(visit):
    vocabulary = {"hug": 0, "[UNK]": 1, "[MASK]": 2}
    own = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, unk_token="[UNK]"))
    own.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    own.add_special_tokens(["[MASK]"])
    page = visit(f"?sample=hug&text={quote('hug [MASK] pug')}")
    upload(page, "tokenizer.json", own.to_str().encode())
    tokens = page.locator(".tokenizer", has_text="tokenizer.json").locator(".token")
    expect(tokens).to_have_text(["hug0", "[MASK]2", "[UNK]1"])
    page.get_by_text("Whole text", exact=True).click()
    expect(page.locator(".score")).to_have_count(2)
    settle(page)
    page.reload()
    expect(page.locator(".score").last).to_contain_text("tokenizer.json")


def test_offline_the_comparison_works_and_a_download_says_why_it_failed(visit):
    page = visit("Encoding?encoding=compare&text=<b>hat</b>")
    expect(page.locator(".tokenizer")).to_have_count(4)
    in_bytes = page.locator(".tokenizer").last.locator(".chips")
    assert "".join(in_bytes.inner_text().split()) == "<b>hat</b>"
    page.get_by_role("button", name="Download (4 MB)").click()
    expect(page.get_by_text("Check the connection")).to_be_visible()
    expect(page.locator(".tokenizer")).to_have_count(4)


def test_the_vocabulary_opens_on_common_symbols_and_merges_come_before_them(visit):
    page = visit("?lang=zh")
    upload(page, "book.txt", ("的的的一，的一是。" * 50 + "ＡＢＣ").encode())
    go(page, "merges")
    chips = page.locator(".newest .chip")
    expect(chips.first).to_have_text("的", timeout=5000)
    expect(chips.last).to_have_text("<unk>")
    page.locator(".player input[type=range]").fill("1")
    expect(chips.nth(1)).to_have_text("的")
