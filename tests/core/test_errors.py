import numpy as np
import pytest

from core.errors import Message, UserError
from core.locales import speaking, tr


@pytest.mark.parametrize(
    ("count", "text"),
    [
        (0, "0 times"),
        (1, "1 time"),
        (np.int64(1), "1 time"),
        (1.0, "1.0 times"),
        (1001, "1,001 times"),
    ],
)
def test_only_a_count_of_one_takes_the_singular(count, text):
    message = Message("{count:,} {count:time|times}", count=count)
    assert str(message) == tr(message) == text


def test_a_parameter_is_never_read_as_a_template():
    assert tr("{word}", word="{word:a|b}") == "{word:a|b}"


def test_a_language_holds_only_inside_its_block():
    with speaking("zh"):
        assert tr("Play") == "播放"
    assert tr("Play") == "Play"
    with pytest.raises(UserError, match="fr"), speaking("fr"):
        pass
