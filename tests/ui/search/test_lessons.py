import math

import pytest

from core.decoding.optimum import find_optimum
from core.decoding.statistics import repetition
from core.decoding.tree import Tree
from core.lm.prompts import beam_clearly_wins
from ui.frame.settings import LANGUAGE, SAMPLE
from ui.frame.workspace import Workspace
from ui.search import results
from ui.shared.decoding import models
from ui.shared.decoding.settings import BEAM_WIDTH, MODEL, PENALTY, PROMPT


def searched(workspace):
    start = results.start_of(workspace)
    return start, results.beam_against_greedy(workspace, start)


def probability(path):
    return round(math.exp(path.log_prob), 6)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_opens_on_a_clear_win_at_equal_length_and_finds_others(language):
    workspace = Workspace()
    workspace.set(LANGUAGE, language)
    assert workspace.get(MODEL) == "words"
    seen = set()
    for _ in range(3):
        start, result = searched(workspace)
        assert beam_clearly_wins(start.model, result)
        assert result.beam.best.log_prob - result.greedy.log_prob >= math.log(1.5)
        assert len(result.beam.best.tokens) == len(result.greedy.tokens) == 5
        seen.add(start.prompt)
        workspace.set(PROMPT, results.next_beam_win(workspace, start).prompts[0])
    assert len(seen) == 3


def test_turning_a_control_keeps_the_prompt():
    workspace = Workspace()
    before = results.start_of(workspace).prompt
    workspace.set(BEAM_WIDTH, 1)
    assert results.start_of(workspace).prompt == before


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


def test_ngram_card(try_card):
    workspace = try_card("search.ngram")
    start, result = searched(workspace)
    first = results.evidence(workspace, start, result.beam.best.tokens[:1])
    assert len(first.terms[0].context) == 2
    assert first.probability == pytest.approx(math.exp(result.beam.best.step_log_probs[0]))
    assert first.lines
    nodes = [tokens for tokens in Tree(result.beam).nodes if tokens]
    assert {results.evidence(workspace, start, node).backed_off for node in nodes} == {True, False}


def test_ban_card(try_card):
    workspace = try_card("search.ban")
    a, b = (searched(run)[1].beam for run in (workspace.pinned, workspace))
    assert repetition(a.best.tokens) > 0.2
    assert repetition(b.best.tokens) == 0
    assert any(level.banned for level in b.levels)


def test_sine_card(try_card):
    start, result = searched(try_card("search.sine"))
    assert (result.beam.width, start.model.decode(result.beam.best.tokens)) == (3, "1 1 1 1")
    assert round(result.beam.best.log_prob, 3) == -0.381
    assert find_optimum(start.model, start.prompt_ids, 4).best == result.beam.best


def test_ending_card(try_card):
    workspace = try_card("search.ending")
    assert probability(searched(workspace)[1].beam.best) == 0.36
    workspace.set(PENALTY, 0.0)
    assert probability(searched(workspace)[1].beam.best) == 0.40


def test_wider_card(try_card):
    workspace = try_card("search.wider")
    one, two, three, *_ = results.sweep(workspace, results.start_of(workspace)).searches
    assert two.best_score < one.best_score == three.best_score


def test_optimum_card(try_card):
    workspace = try_card("search.optimum")
    found = results.optimum(workspace, results.start_of(workspace))
    assert found.proven
    assert found.opened < found.full_tree_leaves / 1e9
