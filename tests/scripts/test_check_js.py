import os

import pytest

from scripts.check_js import BIOME, bundles, names_are_sound

pytestmark = pytest.mark.skipif(not BIOME and not os.environ.get("CI"), reason="Run `npm ci`.")


@pytest.mark.parametrize(
    ("addition", "sound"),
    [
        ("function brandNew() { return el('p'); }", True),
        ("function chip() {}", False),
        ("const SPEEDS = [];", False),
        ("function brandNew() { return neverDefined(); }", False),
    ],
)
def test_a_bundle_fails_if_a_name_is_defined_twice_or_never(addition, sound):
    assert names_are_sound({"chart": bundles()["chart"] + addition}) is sound
