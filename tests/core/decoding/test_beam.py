from types import SimpleNamespace

import numpy as np
import pytest

from core.decoding import Fate, beam_search, greedy
from core.decoding.scores import best_first
from core.errors import UserError


def fixed(row, end_id=None):
    return SimpleNamespace(end_id=end_id, log_probs=lambda prefixes: [row] * len(prefixes))


def naive_beam(model, prompt, steps, width, penalty):
    live, done = [((), 0.0)], []
    for _ in range(steps):
        pool = [
            ((*tokens, token), total + step)
            for tokens, total in live
            for token, step in enumerate(model.row([*prompt, *tokens]))
            if step > -np.inf
        ]
        pool.sort(key=lambda text: -text[1])
        done += [text for text in pool[:width] if text[0][-1] == model.end_id]
        live = [text for text in pool if text[0][-1] != model.end_id][:width]
        if width == 1 and done:
            return done[0]
    return max(done + live, key=lambda text: text[1] / len(text[0]) ** penalty)


@pytest.mark.parametrize("normalised", [True, False])
@pytest.mark.parametrize("penalty", [0.0, 1.0, -0.5])
@pytest.mark.parametrize("end_id", [None, 0])
def test_a_beam_as_wide_as_the_tree_equals_brute_force(
    random_model, brute_force, normalised, penalty, end_id
):
    for seed in range(8):
        model = random_model(seed, end_id=end_id, holes=seed % 2, normalised=normalised)
        best = beam_search(model, [1, 2], steps=4, width=4**4, length_penalty=penalty).best
        tokens, log_prob = brute_force(model, [1, 2], 4, penalty)
        assert (best.tokens, best.log_prob) == (tokens, pytest.approx(log_prob))


@pytest.mark.parametrize("stop_early", [False, True])
@pytest.mark.parametrize("penalty", [0.0, 1.0, -0.5])
@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_narrow_beam_equals_sorting_every_candidate(random_model, width, penalty, stop_early):
    for seed in range(20):
        model = random_model(seed, size=7, end_id=3, holes=seed % 2)
        search = beam_search(
            model, [1], steps=6, width=width, length_penalty=penalty, stop_early=stop_early
        )
        assert search.best.tokens == naive_beam(model, [1], 6, width, penalty)[0]


def test_greedy_follows_the_argmax_of_a_large_vocabulary(random_model):
    model, prefix = random_model(0, size=50_000, holes=True), [5]
    for _ in range(4):
        prefix.append(int(model.row(prefix).argmax()))
    assert list(greedy(model, np.array([5]), steps=4).best.tokens) == prefix[1:]


def test_an_ending_finishes_and_the_live_beams_refill():
    level = beam_search(fixed(np.log([0.4, 0.3, 0.2, 0.1]), 0), [], steps=1, width=2).levels[0]
    assert [each.fate for each in level.candidates] == ["finished", "kept", "kept", "pruned"]
    assert level.cut == 3


def test_an_ending_below_the_top_width_is_pruned():
    level = beam_search(fixed(np.log([0.4, 0.3, 0.2, 0.1]), 2), [], steps=1, width=2).levels[0]
    assert level.paths(Fate.FINISHED) == []


def test_width_one_stops_at_its_first_ending():
    search = beam_search(fixed(np.log([0.6, 0.4]), 0), [], steps=9, width=1, length_penalty=5)
    assert (search.best.tokens, search.model_calls) == ((0,), 1)


def test_stopping_early_saves_model_calls():
    model = fixed(np.log([0.6, 0.2, 0.2]), 0)
    assert beam_search(model, [], steps=9, width=2, stop_early=True).model_calls == 1
    assert beam_search(model, [], steps=9, width=2).model_calls == 17


def test_impossible_tokens_never_enter_the_tree():
    search = beam_search(fixed([-np.inf, 0.0, -np.inf]), [], steps=3, width=5)
    assert [len(level.candidates) for level in search.levels] == [1, 1, 1]


def test_a_dead_end_returns_the_text_so_far_and_says_why():
    search = beam_search(fixed([-np.inf, -np.inf]), [], steps=3)
    assert search.best.tokens == ()
    assert "No token can follow" in str(search.reason)


def test_progress_can_stop_a_search(random_model):
    search = beam_search(random_model(0), [], steps=10, on_progress=lambda at: at.fraction > 0.25)
    assert search.stopped
    assert len(search.levels) == 3


@pytest.mark.parametrize(
    "options", [{"width": 0}, {"steps": -1}, {"width": 1.5}, {"length_penalty": float("nan")}]
)
def test_bad_options_are_named(random_model, options):
    with pytest.raises(UserError, match=next(iter(options)).replace("_", " ")):
        beam_search(random_model(0), [], **options)


def test_a_model_that_gives_nan_is_refused():
    with pytest.raises(UserError, match="NaN"):
        greedy(fixed([0.0, np.nan]), [], steps=1)


def test_picking_the_best_equals_a_stable_sort_even_with_ties():
    generator = np.random.default_rng(0)
    for _ in range(200):
        scores = generator.choice([-np.inf, -3.0, -2.0, -1.0], size=generator.integers(1, 30))
        count = int(generator.integers(1, 35))
        expected = [at for at in np.argsort(-scores, kind="stable") if scores[at] > -np.inf]
        assert best_first(scores, count).tolist() == expected[:count]
