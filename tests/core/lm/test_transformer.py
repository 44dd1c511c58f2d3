import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import torch

from core.bpe import train_bpe
from core.decoding import greedy
from core.errors import UserError
from core.lm.held_out import hold_out
from core.lm.transformer.findings import against_ngrams, row_gradients, token_vectors
from core.lm.transformer.network import Transformer
from core.lm.transformer.optimizer import ADAM_DECAYS, Moments, descend, orthogonalise
from core.lm.transformer.record import best_check
from core.lm.transformer.settings import Recipe, Shape
from core.lm.transformer.text import train_transformer
from core.lm.transformer.training import sampled_loss, start, total_nats, train

SHAPE = Shape(layers=1, width=32, heads=2, context=12)
SHORT = Recipe(steps=8, checks=2)
# The last word follows from the second, five words back: beyond the reach of a 5-gram.
SOUNDS = {"cat": "mew", "dog": "woof", "cow": "moo", "owl": "hoot"}
ANIMALS = np.random.default_rng(0).choice(list(SOUNDS), 300)
TEXT = " ".join(f"The {animal} sat down and then said {SOUNDS[animal]}." for animal in ANIMALS)


@pytest.fixture(scope="module")
def corpus():
    tokenizer = train_bpe(TEXT, merges=100, unit="byte")
    return tokenizer.stream(TEXT), tokenizer


@pytest.fixture(scope="module")
def trained(corpus):
    return train_transformer(*corpus, replace(SHAPE, tied=False), Recipe(steps=150, checks=3))


def same_weights(one, other):
    return all(
        map(torch.equal, one.run.last.parameters(), other.run.last.parameters(), strict=True)
    )


def test_it_learns_what_depends_on_a_distant_word(trained):
    for animal, sound in SOUNDS.items():
        best = greedy(trained, trained.encode(f"The {animal} sat down and then said"), 5).best
        assert trained.decode(best.tokens) == f" {sound}."
        assert best.tokens[-1] == trained.end_id


def test_it_beats_every_ngram_there_but_not_the_texts_entropy(trained, corpus):
    contest = against_ngrams(trained, corpus[0])
    entropy = 2 * len(ANIMALS) / len(TEXT)  # a sentence is one choice in four
    assert 0.9 * entropy < contest.transformer < min(contest.ngrams.values())
    assert contest.ngrams[contest.best_order] == pytest.approx(2 * entropy, rel=0.15)
    assert contest.characters == len(trained.decode(hold_out(corpus[0]).held_out.ids))


def test_no_position_sees_a_later_token(trained):
    tokens = torch.arange(10)[None]
    changed = tokens.clone()
    changed[0, 6] = 99
    before, after = trained.network(tokens)[0], trained.network(changed)[0]
    assert torch.equal(before[:6], after[:6])
    assert not torch.allclose(before[7], after[7])


def test_batched_and_cached_rows_agree_with_a_plain_forward_pass(trained):
    prefixes = [[], [5], list(range(40, 70)), [5, 6, 7], [5]]
    windows = [torch.tensor([[trained.end_id, *p][-SHAPE.context :]]) for p in prefixes]
    expected = [trained.network(w)[0, -1].log_softmax(-1).detach().numpy() for w in windows]
    for _ in range(2):
        np.testing.assert_allclose(trained.log_probs(prefixes), expected, atol=1e-4)


@pytest.mark.parametrize("length", [2, 12, 13, 14, 25, 31])
def test_scoring_counts_every_token_once(trained, length):
    ids = np.arange(length, dtype=np.int32)
    expected = 0.0
    for target in range(1, length):
        window = torch.arange((target - 1) // SHAPE.context * SHAPE.context, target)[None]
        expected -= trained.network(window)[0, -1].log_softmax(-1)[target].item()
    assert total_nats(trained.network, ids) == pytest.approx(expected, rel=1e-4)


def test_the_seed_alone_decides_whatever_else_is_running(corpus):
    alone = train_transformer(*corpus, SHAPE, SHORT)
    state = torch.get_rng_state()
    with ThreadPoolExecutor(2) as pool:
        recipes = [SHORT, replace(SHORT, seed=1)]
        same, other = pool.map(lambda recipe: train_transformer(*corpus, SHAPE, recipe), recipes)
    assert same_weights(alone, same) and alone.run.checks == same.run.checks
    assert not same_weights(alone, other)
    assert torch.equal(state, torch.get_rng_state())


def test_stopping_and_going_on_gives_the_weights_of_an_unbroken_run(corpus):
    stopped = train_transformer(*corpus, SHAPE, SHORT, on_progress=lambda p: p.fraction > 0.6)
    assert stopped.stopped and stopped.run.step == 5
    whole = train_transformer(*corpus, SHAPE, SHORT)
    for _ in range(2):  # going on leaves the stopped run as it was
        resumed = train_transformer(*corpus, SHAPE, SHORT, resume=stopped.run)
        assert same_weights(resumed, whole) and resumed.run.checks == whole.run.checks
        assert not resumed.stopped


def test_another_round_goes_on_from_a_finished_run(corpus):
    twice, first = replace(SHORT, rounds=2), train_transformer(*corpus, SHAPE, SHORT)
    resumed = train_transformer(*corpus, SHAPE, twice, resume=first.run)
    assert same_weights(resumed, train_transformer(*corpus, SHAPE, twice))
    assert [check.step for check in resumed.run.checks] == [0, 4, 8, 12, 16]


def test_the_best_held_out_weights_are_kept_when_training_overfits():
    random = np.random.default_rng(0)
    training, held_out = np.split(np.cumsum(random.integers(3, size=400), dtype=np.int32) % 20, 2)
    run = train(start(training, 20, SHAPE, 0), training, held_out, Recipe(steps=100, checks=10))
    best = best_check(run.checks)
    assert 0 < best.step < run.step
    assert sampled_loss(run.best, held_out) == pytest.approx(best.held_out_loss)
    assert sampled_loss(run.last, held_out) > best.held_out_loss + 0.2


def test_tied_every_row_gets_a_gradient_and_untied_only_those_seen(corpus):
    stream, _ = corpus
    tied, untied = (
        train_transformer(*corpus, replace(SHAPE, tied=t), SHORT) for t in (True, False)
    )
    size = len(stream.vocabulary) + 1
    assert row_gradients(tied, stream, SHORT).touched == size
    rows = row_gradients(untied, stream, SHORT)
    assert np.array_equal(rows.sizes > 0, rows.seen) and rows.touched < size
    assert untied.parameter_count - tied.parameter_count == size * SHAPE.width
    assert all(m.parameter_count == m.network.shape.parameters(size) for m in (tied, untied))


def test_the_map_gets_each_occurring_tokens_own_row(trained, corpus):
    stream, tokenizer = corpus
    found = token_vectors(trained, stream)
    assert set(found.words) == {tokenizer.labels[token] for token in stream.ids}
    row = trained.network.embedding[tokenizer.labels.index("␣cat")].detach().numpy()
    assert np.array_equal(found.vectors[found.words.index("␣cat")], row)


def test_our_adam_takes_torchs_steps():
    network = Transformer(SHAPE, 9, torch.Generator().manual_seed(0))
    recipe, moments = Recipe(steps=100, warm_up=1), Moments.zeros(network)
    twin = network.embedding.detach().clone().requires_grad_()
    adam = torch.optim.Adam([twin], recipe.embedding_rate, ADAM_DECAYS)
    for step in range(4):
        network.loss(torch.arange(9)[None]).backward()
        twin.grad = network.embedding.grad.clone()
        adam.step()
        descend(network, moments, recipe, step)
    torch.testing.assert_close(network.embedding, twin, atol=2e-4, rtol=0)


@pytest.mark.parametrize("size", [(24, 8), (8, 24)])
def test_orthogonalising_keeps_the_directions_and_evens_their_lengths(size):
    matrix = torch.randn(size, generator=torch.Generator().manual_seed(0))
    left, _, right = torch.linalg.svd(matrix, full_matrices=False)
    lengths = left.T @ orthogonalise(matrix) @ right.T
    torch.testing.assert_close(lengths, lengths.diag().diag(), atol=1e-4, rtol=0)
    assert 0.6 < lengths.diag().min() <= lengths.diag().max() < 1.25


def test_a_context_longer_than_the_held_out_text_still_trains():
    text = "学而时习之" * 30
    tokenizer = train_bpe(text, merges=0)
    model = train_transformer(tokenizer.stream(text), tokenizer, replace(SHAPE, context=200), SHORT)
    assert all(math.isfinite(check.held_out_loss) for check in model.run.checks)
    assert model.unknown("学龘") == ["龘"]


def test_a_width_that_the_heads_cannot_share_is_refused():
    with pytest.raises(UserError, match="multiple of 6"):
        Shape(width=64, heads=3)
