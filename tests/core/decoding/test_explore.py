import numpy as np
import pytest

from core.decoding import Fate, Hypothesis, Search, beam_search, greedy
from core.decoding.comparison import Comparison
from core.decoding.endings import with_endings
from core.decoding.explore import expand, follow
from core.decoding.quiz import make_question
from core.decoding.sweep import sweep_widths
from core.errors import Message


def test_a_pruned_node_expands_to_its_likeliest_children(random_model):
    model = random_model(0, size=9)
    pruned = beam_search(model, [3], steps=2, width=2).levels[1].paths(Fate.PRUNED)[0]
    row = model.row([3, *pruned.tokens])
    children = expand(model, [3], pruned)
    assert [child.tokens[-1] for child in children] == np.argsort(-row)[:3].tolist()
    assert children[0].log_prob == pytest.approx(pruned.log_prob + row.max())


def test_nothing_follows_an_ending(random_model):
    assert expand(random_model(0, end_id=1), [], Hypothesis().then(1, -1.0)) == []


def test_following_a_path_scores_it_as_the_search_did(random_model):
    best = beam_search(random_model(0), [1], steps=5).best
    assert follow(random_model(0), [1], best.tokens) == best


@pytest.mark.parametrize("tokens", [[2, 99, 1], [2, -1]])
def test_following_stops_before_a_token_that_the_model_lacks(random_model, tokens):
    assert follow(random_model(0), [], tokens).tokens == (2,)


def test_the_end_can_be_forbidden_or_passed(random_model):
    model = random_model(0, size=3, end_id=0)
    ended = greedy(model, [], steps=30).best.tokens
    passed = greedy(with_endings(model, "continue"), [], steps=30).best.tokens
    forbidden = greedy(with_endings(model, "forbid"), [], steps=30).best.tokens
    assert len(ended) < len(passed) == len(forbidden) == 30
    assert passed[: len(ended)] == ended
    assert 0 not in forbidden


def test_a_sweep_counts_model_calls_for_each_width(random_model):
    sweep = sweep_widths(random_model(0, size=20), [], steps=5, widths=[1, 2, 8])
    assert [search.model_calls for search in sweep.searches] == [5, 9, 33]


def test_a_questions_answer_is_the_best_of_its_options(random_model):
    search = beam_search(random_model(0, size=9), [], steps=4, width=2)
    questions = [make_question(search, seed=seed) for seed in range(4)]
    assert [question.step for question in questions] == [2, 3, 4, 1]
    for question in questions:
        ranked = np.argsort([-option.path.log_prob for option in question.options]).tolist()
        assert question.is_right(ranked[:2])
        assert not question.is_right(ranked[1:3])
    assert len({question.survivors for question in questions}) > 1


def test_there_is_no_question_if_nothing_was_pruned(random_model):
    assert make_question(beam_search(random_model(0, size=2), [], steps=2, width=4)) is None


def test_a_vast_ratio_is_not_written_to_the_last_digit():
    ours, its = Hypothesis().then(0, -1.0), Hypothesis().then(1, -41.0)
    beam = Search((ours,), (), 2, 0.0, 1, Message("Done"))
    assert "2.35e+17×" in str(Comparison(beam, its).verdict)
