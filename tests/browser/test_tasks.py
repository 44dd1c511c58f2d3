from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.driving import page_link, serving, settle, upload
from core import hub

STAGES = ["Tokens", "Vectors", "Head", "Output", "Loss"]


@pytest.mark.slow
def test_the_diagram_shows_before_any_download_and_without_torch(visit, tmp_path):
    with serving(HF_HOME=str(tmp_path), HF_HUB_OFFLINE="1") as server:
        for entry in hub.TASK_MODELS:
            page = visit(f"Tasks?lang=en&task={entry.code}&task-model=pretrained", at=server)
            expect(page.locator(".row > header b")).to_have_text(STAGES)
            expect(page.get_by_role("button", name=f"({entry.megabytes} MB)")).to_be_visible()
            expect(page.get_by_text("These models read English")).to_be_visible()
        libraries = Path(f"/proc/{server.pid}/maps")  # Linux only
        assert not libraries.exists() or "libtorch" not in libraries.read_text()


@pytest.mark.slow
def test_the_language_model_task_runs_offline(visit):
    page = visit("Tasks?lang=zh&task=language&model=table")
    expect(page.locator(".bars")).to_contain_text("吃50.0%")
    expect(page.locator(".written")).to_contain_text("饭")
    expect(page.locator(".sentence")).to_have_text("我喜欢吃饭")


def bring(page, name, data):
    page.get_by_role("button", name="Upload").click()
    page.get_by_test_id("stFileUploaderDropzone").wait_for()
    upload(page, name, data)


def choose(page, menu, option):
    page.get_by_test_id("stSelectbox").filter(has_text=menu).get_by_role("combobox").click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


@pytest.mark.slow
def test_the_page_opens_trained_in_chinese_and_fits_the_screen(visit):
    page = visit("Tasks?lang=zh")
    expect(page.locator(".bars .best").first).to_have_text("服装")
    expect(page.locator(".legend > div")).to_have_count(3)
    bar = page.locator(".player > .bar").first.bounding_box()
    assert bar["y"] + bar["height"] <= 720


@pytest.mark.slow
def test_an_uploaded_table_stays_text_survives_a_reload_and_is_forgotten(visit):
    moods = ["1<2 grim", "**fine**"] * 20
    rows = [f"{n},Dish {n} was {mood} today.,{mood}" for n, mood in enumerate(moods)]
    page = visit("Tasks?lang=en")
    bring(page, "menu.csv", "\n".join(["id,dish,mood", *rows]).encode())
    expect(page.locator(".confusions")).to_contain_text("**fine**1<2 grim")
    text = page.locator(".worst button").last.inner_text()
    page.locator(".worst button").last.click()
    settle(page)
    expect(page.get_by_label("A sentence")).to_have_value(text)
    assert "Dish" not in page.url and "menu" not in page.url

    page.get_by_role("button", name="Pin as A").click()
    settle(page)
    bring(page, "more.csv", "\n".join(["id,dish,mood", *rows[:20]]).encode())
    page.reload()
    expect(page.locator(".st-key-pinned")).to_contain_text("A menu.csv, B more.csv")
    expect(page.locator(".confusions")).to_have_count(2)
    choose(page, "Label column", "id")
    expect(page.get_by_test_id("stAlert")).to_contain_text("look like ids")

    page_link(page, "home").click()
    settle(page)
    page.get_by_role("button", name="Forget my text").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Remove it now").click()
    settle(page)
    page_link(page, "tasks").click()
    settle(page)
    expect(page.locator(".confusions")).to_contain_text("music")
    expect(page.locator("body")).not_to_contain_text(".csv")


@pytest.mark.slow
def test_a_failed_download_says_so_and_offers_another_try(visit):
    page = visit("Tasks?lang=en&task-features=sentences")
    for label in "Download (480 MB)", "Try again (480 MB)":
        page.get_by_role("button", name=label).click()
        settle(page)
        expect(page.get_by_test_id("stAlert")).to_contain_text("HF_ENDPOINT")
    expect(page.get_by_role("button", name="Try again (480 MB)")).to_be_visible()


@pytest.mark.pretrained
def test_a_model_runs_on_request_and_typed_markup_stays_text(visit):
    hub.download(hub.find("entities"))
    with serving() as server:
        page = visit("Tasks?lang=en&task=entities", at=server)
        page.get_by_role("button", name="Run the model").click()
        expect(page.locator("mark").last).to_have_text("Parislocation")
        page.get_by_label("A sentence").fill("<img src=x onerror=alert(1)> **I** live in Rome")
        page.keyboard.press("Enter")
        expect(page.locator(".sentence")).to_contain_text("<img src=x onerror=alert(1)> **I**")
