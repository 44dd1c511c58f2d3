import math

import pytest

from core.decoding import greedy
from core.decoding.optimum import find_optimum
from core.lm.prompts import clearly_loses
from ui.frame.settings import LANGUAGE, SAMPLE, SEED
from ui.frame.workspace import Workspace
from ui.sampling import results as sampling
from ui.sampling.settings import LENGTH, SAMPLING_ENDINGS, TOP_K
from ui.search import results as search
from ui.shared.decoding import models, prompts
from ui.shared.decoding.settings import BEAM_WIDTH, ENDINGS, MODEL, PENALTY, PROMPT


def searched(workspace):
    writer = models.writer(workspace, ENDINGS)
    return writer, search.beam_against_greedy(workspace, writer)


def sampled(workspace):
    return sampling.generation(workspace, models.writer(workspace, SAMPLING_ENDINGS))


def probability(path):
    return round(math.exp(path.log_prob), 6)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_opens_on_a_clear_loss_and_finds_others(language):
    workspace = Workspace()
    workspace.set(LANGUAGE, language)
    assert workspace.get(MODEL) == "words"
    seen = set()
    for _ in range(3):
        writer, result = searched(workspace)
        assert clearly_loses(writer.model, result)
        assert result.beam.best.log_prob - result.greedy.log_prob >= math.log(1.5)
        seen.add(writer.prompt)
        workspace.set(PROMPT, prompts.next_losses(workspace, writer).prompts[0])
    assert len(seen) == 3


def test_turning_a_control_keeps_the_prompt():
    workspace = Workspace()
    before = workspace.get(PROMPT)
    workspace.set(BEAM_WIDTH, 1)
    assert workspace.get(PROMPT) == before


def test_a_corpus_where_greedy_never_loses_opens_on_the_table():
    workspace = Workspace()
    workspace.set(SAMPLE, "hug")
    assert workspace.get(MODEL) == "table"


def test_like_card(try_card):
    workspace = try_card("search.like")
    _, result = searched(workspace)
    assert (probability(result.greedy), probability(result.beam.best)) == (0.20, 0.36)
    rows = models.table_rows(workspace)
    edited = [row._replace(probability=0.4) if row.probability == 0.9 else row for row in rows]
    models.set_table_rows(workspace, edited)
    assert searched(workspace)[1].beam.best == result.greedy


def test_sine_card(try_card):
    writer, result = searched(try_card("search.sine"))
    assert (result.beam.width, writer.model.decode(result.beam.best.tokens)) == (3, "1 1 1 1")
    assert round(result.beam.best.log_prob, 3) == -0.381
    assert find_optimum(writer.model, writer.prompt_ids, 4).best == result.beam.best


def test_ending_card(try_card):
    workspace = try_card("search.ending")
    assert probability(searched(workspace)[1].beam.best) == 0.36
    workspace.set(PENALTY, 0.0)
    assert probability(searched(workspace)[1].beam.best) == 0.40


def test_wider_card(try_card):
    workspace = try_card("search.wider")
    one, two, three, *_ = search.sweep(workspace, searched(workspace)[0]).searches
    assert two.best_score < one.best_score == three.best_score


def test_optimum_card(try_card):
    workspace = try_card("search.optimum")
    found = search.optimum(workspace, searched(workspace)[0])
    assert found.proven
    assert found.opened < found.full_tree_leaves / 1e9


def test_nucleus_card(try_card):
    first = sampled(try_card("sampling.nucleus")).draws[0]
    assert first.probs[-1].round(2).tolist() == [0.67, 0.33, 0]


def test_hot_card(try_card):
    workspace = try_card("sampling.hot")
    first = sampled(workspace).draws[0]
    assert first.entropies[1] > first.entropies[0] + 2
    assert first.probs[-1, :10].sum() < 0.5
    workspace.set(TOP_K, 5)
    assert sampled(workspace).draws[0].entropies[-1] <= math.log2(5)


def test_cold_card(try_card):
    workspace = try_card("sampling.cold")
    writer = models.writer(workspace, SAMPLING_ENDINGS)
    expected = greedy(writer.searched, writer.prompt_ids, workspace.get(LENGTH)).best
    for seed in (0, 1):
        workspace.set(SEED, seed)
        assert sampled(workspace).path == expected
        assert {draw.span for draw in sampled(workspace).draws} == {(0, 1)}


def test_tally_card(try_card):
    workspace = try_card("sampling.tally")
    tally = sampling.thousand_draws(workspace, models.writer(workspace, SAMPLING_ENDINGS))
    assert abs(tally.counts / 1000 - tally.probs).max() < 0.05


def test_compare_card(try_card):
    workspace = try_card("sampling.compare")
    compared = sampling.strategies(workspace, models.writer(workspace, SAMPLING_ENDINGS))
    assert compared.greedy.repetition > 0.15
    for runs in (compared.top_k, compared.top_p):
        assert runs.repetition < compared.greedy.repetition
        assert runs.diversity > 3 * compared.greedy.diversity
