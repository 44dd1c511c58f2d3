from functools import partial

import pytest

from core.decoding import beam_search, greedy, sample
from core.decoding.strategies import compare_strategies
from core.decoding.sweep import sweep_widths
from core.errors import UserError


class Counted:
    end_id = None

    def __init__(self, model):
        self.model, self.calls = model, 0

    def log_probs(self, prefixes):
        self.calls += 1
        return self.model.log_probs(prefixes)


@pytest.mark.parametrize("after", [1, 7, 14, 40])
@pytest.mark.parametrize("work", [compare_strategies, sweep_widths])
def test_a_stop_is_obeyed_at_the_very_step(random_model, work, after):
    model = Counted(random_model(0))
    assert work(model, [], 6, on_progress=lambda _: model.calls >= after).stopped
    assert model.calls == after


@pytest.mark.parametrize("work", [compare_strategies, sweep_widths])
def test_progress_rises_steadily_to_the_end(random_model, work):
    seen = []
    work(random_model(0), [], 4, on_progress=lambda progress: seen.append(progress.fraction))
    assert seen == sorted(seen) and seen[-1] == 1


def test_each_strategy_gives_what_it_gives_alone(random_model):
    model = random_model(3, size=9)
    compared = compare_strategies(model, [], 6, width=4, top_k=3, top_p=0.8, seed=5)
    drawn = partial(sample, model, [], 6)
    assert compared.greedy.paths[0] == greedy(model, [], 6).best
    assert compared.beam.paths[0] == beam_search(model, [], 6, width=4).best
    assert compared.top_k.paths[2] == drawn(top_k=3, seed=7).path
    assert compared.top_p.paths[4] == drawn(top_p=0.8, seed=9).path


def test_a_prompt_given_as_text_is_not_read_as_digits(random_model):
    with pytest.raises(UserError, match="token ids"):
        greedy(random_model(0), "12", steps=2)
