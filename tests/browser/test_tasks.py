from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.driving import serving
from core import hub

STAGES = ["Tokens", "Vectors", "Head", "Output", "Loss"]


def test_the_diagram_shows_before_any_download_and_without_torch(visit, tmp_path):
    with serving(HF_HOME=str(tmp_path), HF_HUB_OFFLINE="1") as server:
        for entry in hub.TASK_MODELS:
            page = visit(f"Tasks?lang=en&task={entry.code}", at=server)
            expect(page.locator(".row > header b")).to_have_text(STAGES)
            expect(page.get_by_role("button", name=f"({entry.megabytes} MB)")).to_be_visible()
            expect(page.get_by_text("These models read English")).to_be_visible()
        libraries = Path(f"/proc/{server.pid}/maps")  # Linux only
        assert not libraries.exists() or "libtorch" not in libraries.read_text()


def test_the_language_model_task_runs_offline(visit):
    page = visit("Tasks?lang=zh&task=language&model=table")
    expect(page.locator(".bars")).to_contain_text("吃50.0%")
    expect(page.locator(".written")).to_contain_text("饭")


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
