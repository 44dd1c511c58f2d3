import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import torch

from core.bpe import train_bpe
from core.corpus.stream import TokenStream
from core.decoding import greedy
from core.errors import UserError
from core.lm import train_language_model
from core.lm.held_out import hold_out
from core.lm.transformer import textbook
from core.lm.transformer.batches import Batches
from core.lm.transformer.findings import row_gradients, token_vectors
from core.lm.transformer.model import train_transformer
from core.lm.transformer.network import Transformer
from core.lm.transformer.optimizer import ADAM_DECAYS, ADAM_RATE, Moments, descend, orthogonalise
from core.lm.transformer.record import best_check
from core.lm.transformer.scoring import bits_per_character, total_nats
from core.lm.transformer.settings import Recipe, Shape, suited_steps, suited_width
from core.lm.transformer.training import sampled_softmax_loss

SHAPE = Shape(layers=1, width=32, context=12)
SHORT = Recipe(steps=4)
# The last word follows from the second, five words back: beyond the reach of a 5-gram.
SOUNDS = {"cat": "mew", "dog": "woof", "cow": "moo", "owl": "hoot"}
ANIMALS = np.random.default_rng(0).choice(list(SOUNDS), 600)
TEXT = " ".join(f"The {animal} sat down and then said {SOUNDS[animal]}." for animal in ANIMALS)


@pytest.fixture(scope="module")
def corpus():
    tokenizer = train_bpe(TEXT, merges=100, unit="byte")
    return tokenizer.stream(TEXT), tokenizer


@pytest.fixture(scope="module")
def trained(corpus):
    return train_transformer(*corpus, replace(SHAPE, tied=False), Recipe(steps=200))


def same_weights(one, other):
    return all(
        map(torch.equal, one.run.last.parameters(), other.run.last.parameters(), strict=True)
    )


def test_it_learns_what_depends_on_a_distant_word(trained):
    for animal, sound in SOUNDS.items():
        best = greedy(trained, trained.encode(f"The {animal} sat down and then said"), 5).best
        assert trained.decode(best.tokens) == f" {sound}."
        assert best.tokens[-1] == trained.end_id


def test_it_beats_every_ngram_there_but_not_the_texts_entropy(trained):
    entropy = 2 * len(ANIMALS) / len(TEXT)  # a sentence is one choice in four
    ngram = min(trained.ngram_bits_per_character.values())
    assert 0.9 * entropy < trained.bits_per_character < ngram
    assert ngram == pytest.approx(2 * entropy, rel=0.15)
    assert len(repr(trained)) < 100


@pytest.mark.parametrize("tied", [True, False])
def test_the_network_computes_what_the_textbook_version_does(tied):
    shape, random = Shape(layers=2, width=96, tied=tied), np.random.default_rng(0)
    weights = {name: random.normal(0, 0.3, size) for name, size in shape.weight_shapes(50).items()}
    network = Transformer.of(shape, weights)
    assert network.weights().keys() == weights.keys()
    tokens = random.integers(50, size=shape.context).tolist()
    ours = network(torch.tensor([tokens]))[0].softmax(-1).detach().numpy()
    np.testing.assert_allclose(ours, textbook.forward(tokens, weights, 2), rtol=1e-3)


def test_an_epoch_predicts_no_token_twice_and_the_next_has_another_order():
    size = 32 * 8 * 10
    stream = TokenStream(("",) * size, np.arange(size, dtype=np.int32), np.array([0, size]))
    batches = Batches(stream, context=8, seed=0)
    first, second = ([batches[step] for step in range(at, at + 9)] for at in (0, 9))
    targets = torch.cat([batch.candidates[batch.targets] for batch in first])
    assert len(targets.unique()) == len(targets) == 9 * 32 * 8
    assert torch.equal(targets[:7], first[0].inputs[0, 1:])
    assert not torch.equal(first[0].inputs, second[0].inputs)


def test_the_sampled_softmax_comes_close_to_the_whole_one():
    ids = (np.random.default_rng(0).zipf(1.2, 50_000) % 5000).astype(np.int32)
    batch = Batches(TokenStream(("",) * 5000, ids, np.array([0, len(ids)])), 12, seed=0)[0]
    network = Transformer(SHAPE, 5001, torch.Generator().manual_seed(0))
    logits = network(batch.inputs).flatten(0, 1)
    whole = (
        logits.logsumexp(1) - logits[:, batch.candidates].gather(1, batch.targets[:, None])[:, 0]
    )
    assert len(batch.candidates) < 1000
    # The target's own correction is a constant, which has no gradient.
    sampled = sampled_softmax_loss(network, batch) - batch.log_chances[batch.targets].mean()
    assert sampled.item() == pytest.approx(whole.mean().item(), abs=0.2)


def test_a_start_from_word2vec_puts_tokens_of_a_kind_together(corpus):
    def likeness(start):
        model = train_transformer(*corpus, SHAPE, Recipe(steps=1, start=start))
        vectors = token_vectors(model)
        units = vectors.units[[vectors.words.index(f"␣{animal}") for animal in SOUNDS]]
        return (units @ units.T).min()

    assert likeness("word2vec") > 0.7 > likeness("random")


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
def test_scoring_counts_every_token_once_with_half_a_context_or_more(trained, length):
    ids, context, expected = np.arange(length, dtype=np.int32), SHAPE.context, 0.0
    for target in range(1, length):
        end = min(max(-(-target // (context // 2)) * (context // 2), context), length - 1)
        window = torch.arange(max(end - context, 0), target)[None]
        expected -= trained.network(window)[0, -1].log_softmax(-1)[target].item()
    assert total_nats(trained.network, ids) == pytest.approx(expected, rel=1e-4)


def test_the_seed_alone_decides_whatever_else_is_running(corpus):
    alone = train_transformer(*corpus, SHAPE, SHORT)
    state = torch.get_rng_state()
    with ThreadPoolExecutor(2) as pool:
        recipes = [SHORT, replace(SHORT, seed=1)]
        same, other = pool.map(lambda recipe: train_transformer(*corpus, SHAPE, recipe), recipes)
    assert same_weights(alone, same) and alone.checks == same.checks
    assert not same_weights(alone, other)
    assert torch.equal(state, torch.get_rng_state())


def test_stopping_and_going_on_gives_the_weights_of_an_unbroken_run(corpus):
    recipe = Recipe(steps=24)
    stopped = train_transformer(*corpus, SHAPE, recipe, on_progress=lambda p: p.fraction > 0.6)
    assert stopped.stopped and best_check(stopped.checks).step == stopped.run.step == 15
    whole = train_transformer(*corpus, SHAPE, recipe)
    for _ in range(2):  # going on leaves the stopped run as it was
        resumed = train_transformer(*corpus, SHAPE, recipe, resume=stopped.run)
        assert same_weights(resumed, whole) and resumed.checks == whole.checks
        assert not resumed.stopped


def test_each_report_holds_a_usable_model_that_training_leaves_alone(corpus):
    seen = []

    def use(progress):
        seen.append((progress.snapshot, progress.snapshot.log_probs([[5]])))

    train_transformer(*corpus, SHAPE, SHORT, on_progress=use)
    assert [model.checks[-1].step for model, _ in seen] == [1, 2, 3, 4]
    for model, row in seen:
        now = model.network(torch.tensor([[model.end_id, 5]]))[:, -1].log_softmax(-1)
        np.testing.assert_allclose(row, now.detach(), atol=1e-5)


def test_another_round_goes_on_from_a_finished_run(corpus):
    twice, first = replace(SHORT, rounds=2), train_transformer(*corpus, SHAPE, SHORT)
    resumed = train_transformer(*corpus, SHAPE, twice, resume=first.run)
    assert same_weights(resumed, train_transformer(*corpus, SHAPE, twice))
    assert [check.step for check in resumed.checks] == list(range(9))


def test_the_validation_text_picks_the_weights_and_the_test_text_scores_them():
    text = " ".join(np.random.default_rng(0).choice(list("abcdefghijklmnop"), 500))
    model = train_language_model(text, steps=120, layers=1, width=32, context=8)
    split, best = hold_out(model.stream, model.tokenizer), best_check(model.checks)
    assert model.checks[-1].validation_bits > best.validation_bits + 0.1
    assert bits_per_character(model.network, split.validation) == best.validation_bits
    assert bits_per_character(model.network, split.test) == model.bits_per_character


def test_tied_the_scored_rows_get_a_gradient_and_untied_only_those_read(corpus):
    tied, untied = (
        train_transformer(*corpus, replace(SHAPE, tied=t), SHORT) for t in (True, False)
    )
    assert row_gradients(tied).touched == tied.vocabulary_size  # so few that all are scored
    rows = row_gradients(untied)
    assert np.array_equal(rows.sizes > 0, rows.seen) and rows.touched < tied.vocabulary_size
    assert untied.parameter_count - tied.parameter_count == tied.vocabulary_size * SHAPE.width


def test_the_map_gets_each_occurring_tokens_own_row(trained, corpus):
    stream, tokenizer = corpus
    found = token_vectors(trained)
    assert set(found.words) == {tokenizer.labels[token] for token in stream.ids}
    row = trained.network.embedding[tokenizer.labels.index("␣cat")].detach().numpy()
    assert np.array_equal(found.vectors[found.words.index("␣cat")], row)


def test_our_adam_takes_torchs_steps():
    network = Transformer(SHAPE, 9, torch.Generator().manual_seed(0))
    recipe, moments = Recipe(steps=100), Moments.zeros(network)
    twin = network.embedding.detach().clone().requires_grad_()
    adam = torch.optim.Adam([twin], ADAM_RATE, ADAM_DECAYS)
    for step in range(4):
        network(torch.arange(9)[None]).logsumexp(-1).mean().backward()
        twin.grad = network.embedding.grad.clone()
        adam.param_groups[0]["lr"] = ADAM_RATE * recipe.rate_factor(step)
        adam.step()
        descend(network, moments, recipe, step)
    torch.testing.assert_close(network.embedding, twin, atol=5e-5, rtol=0)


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
    assert all(math.isfinite(check.validation_bits) for check in model.checks)
    assert model.unknown("学龘") == ["龘"]


@pytest.mark.parametrize("text", ["a " * 300, "a\n\n" * 300])
def test_a_text_with_no_word_vectors_still_trains(text):
    assert math.isfinite(train_language_model(text, steps=2, width=32).bits_per_character)


@pytest.mark.parametrize(
    ("option", "cause"),
    [({"width": 48}, "multiple of 32"), ({"steps": 0}, "steps"), ({"start": "glove"}, "word2vec")],
)
def test_a_bad_option_is_refused_by_name(option, cause):
    with pytest.raises(UserError, match=cause):
        train_language_model(TEXT, **option)


def test_the_default_run_grows_with_the_text_up_to_a_limit():
    sizes = [1000, 200_000, 600_000, 3_000_000]
    assert [suited_steps("a" * size) for size in sizes] == [100, 200, 600, 1400]
    assert suited_steps("学" * 200_000) == 600
    assert suited_width("a" * 200_000) < suited_width("学" * 200_000)


@pytest.mark.slow
def test_importing_the_package_loads_no_torch():
    program = "import sys, core.lm; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
