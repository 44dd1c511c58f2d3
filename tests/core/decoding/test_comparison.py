import pytest

from core.decoding import beam_search, sample, with_endings
from core.decoding.comparison import compare_with_greedy
from core.decoding.endings import wants_to_end
from core.decoding.quiz import make_question
from core.decoding.sampling import tally_next
from core.decoding.strategies import compare_strategies
from core.decoding.sweep import sweep_widths
from core.lm.table import Row, TableModel
from core.lm.table_examples import EXAMPLES


def verdict(model, steps, **options):
    return str(compare_with_greedy(model, [0], steps, **options).verdict)


def test_a_stuck_greedy_is_not_called_the_winner():
    rows = [("我喜欢", "吃", 0.5), ("我喜欢", "学", 0.4), ("吃", "饭", 0), ("学", "习", 0.9)]
    model = TableModel([Row(*row) for row in rows])
    assert verdict(model, 2, width=2).startswith("Greedy is stuck after step 1")
    assert verdict(model, 2, width=1).startswith("Both are stuck")


def test_greedy_wins_where_the_beam_pruned_its_path():
    said = verdict(EXAMPLES["wider"].model(), 3, width=2)
    assert "pruned its path at step 2, and its text is 1.37×" in said  # 0.144 against 0.105


def test_a_win_for_the_shorter_text_is_called_length_bias_until_a_penalty_is_on():
    model = EXAMPLES["ending"].model()
    assert verdict(model, 2, width=2).startswith("Length bias")
    assert "1 token against 2" in verdict(model, 2, width=2)
    assert verdict(model, 2, width=2, length_penalty=1).startswith("Greedy and beam search agree")


def test_with_the_end_forbidden_no_text_wins_by_being_short(random_model):
    models = [random_model(seed, end_id=0) for seed in range(30)]
    assert any(compare_with_greedy(model, [], 5).has_length_bias for model in models)
    for model in models:
        result = compare_with_greedy(with_endings(model, "forbid"), [], 5)
        assert len(result.beam.best.tokens) == len(result.greedy.tokens) == 5


def test_a_text_wants_to_end_only_where_the_end_is_the_favourite():
    model = EXAMPLES["ending"].model()
    [start], [a] = model.encode("start"), model.encode("a")
    assert not wants_to_end(model, [start], [[a], []])
    assert wants_to_end(model, [start], [[a], [a, a]])


@pytest.mark.parametrize(
    "decode",
    [
        beam_search,
        sample,
        compare_with_greedy,
        compare_strategies,
        sweep_widths,
        tally_next,
        lambda *start: make_question(beam_search(*start)),
    ],
)
def test_a_result_prints_in_a_few_lines(random_model, decode):
    assert len(repr(decode(random_model(0, size=500), list(range(300))))) < 260
