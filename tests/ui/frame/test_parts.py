from pathlib import Path

UI = Path(__file__).parents[3] / "ui"


def test_every_part_is_added_by_a_module_that_the_app_imports_at_its_start():
    """A tab can come back on any page, and would lose a part that is not known by then."""
    adding = {path.name for path in UI.rglob("*.py") if "parts.add(" in path.read_text("utf-8")}
    assert adding == {"bring.py", "saving.py"}
