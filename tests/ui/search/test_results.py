"""What Search and Sampling make of their settings, with no page."""

import math

import pytest

from core.errors import UserError
from core.lm.table import Row
from ui.frame.workspace import Workspace
from ui.sampling import results as sampling
from ui.search import results
from ui.shared.decoding import models
from ui.shared.decoding.settings import DRAW_SEED, OPENED, TREE_STEP, YOUR_PATH
from ui.shared.transformer.results import recipe


def opened(**address):
    workspace = Workspace()
    workspace.read_address(address)
    return workspace


def sampled(workspace):
    return sampling.generation(workspace, sampling.start_of(workspace))


def show_search(workspace):
    start = results.start_of(workspace)
    results.forget_stale_marks(workspace, start, results.beam_against_greedy(workspace, start))


def test_a_links_seed_fixes_the_draws_until_they_get_their_own():
    paths = [sampled(opened(**link)).path for link in ({"seed": "7"}, {"draw_seed": "7"}, {})]
    assert paths[0] == paths[1] != paths[2]


def test_drawing_again_trains_no_other_transformer():
    workspace = opened(model="transformer", lm_steps="100", seed="3")
    before = recipe(workspace)
    workspace.set(DRAW_SEED, 4)
    assert recipe(workspace) == before


def test_search_and_sampling_read_the_same_numbers_from_a_table():
    workspace = opened(model="table", temperature="1", top_p="1", depth="1")
    models.set_table_rows(workspace, [Row("a", "b", 0.0004), Row("a", "c", 0.0001)])
    start = results.start_of(workspace)
    best = results.beam_against_greedy(workspace, start).beam.best
    first = sampled(workspace).draws[0]
    assert math.exp(best.log_prob) == pytest.approx(0.0004)
    assert first.logits[0] == best.log_prob
    assert first.probs[-1].tolist() == pytest.approx([0.8, 0.2])
    assert "add up to 0.0005" in str(start.model.notices()[0])


@pytest.mark.parametrize(
    "link", [{"prompt": "The king sat down."}, {"lang": "zh", "prompt": "国王笑了。"}]
)
def test_a_whole_sentence_is_followed_by_a_new_one_and_not_by_an_unlikely_token(link):
    workspace = opened(**link)
    result = results.beam_against_greedy(workspace, results.start_of(workspace))
    assert len(result.beam.best.tokens) == len(result.greedy.tokens) == 5
    assert math.exp(result.beam.best.step_log_probs[0]) > 0.01


def test_a_5_in_the_table_is_kept_and_refused_with_its_row():
    workspace = opened(model="table")
    models.set_table_rows(workspace, [Row("a", "b", 0.5), Row("a", "c", 5)])
    assert models.table_rows(workspace)[1].probability == 5
    for page in (results, sampling):
        with pytest.raises(UserError, match="Row 2 has 5"):
            page.start_of(workspace)


def test_a_path_and_a_step_are_forgotten_once_their_tree_has_changed():
    workspace = opened(model="table", path="n2", opened="n3", level="1")
    for _ in range(2):
        show_search(workspace)
        assert workspace.get(YOUR_PATH) == ((2,),)
    first, second, *others = models.table_rows(workspace)
    models.set_table_rows(workspace, [second, first, *others])  # the two tokens swap their ids
    show_search(workspace)
    assert [workspace.chosen(it) for it in (YOUR_PATH, OPENED, TREE_STEP)] == [None] * 3


def test_the_step_of_a_sample_goes_back_to_where_the_text_changes():
    workspace = opened(draw="15")
    before = sampling.sampled_text(workspace)
    sampling.rewind_to_change(workspace, before)
    assert workspace.get(sampling.DRAW) == 15
    workspace.set(DRAW_SEED, 1)
    after = sampling.sampled_text(workspace)
    sampling.rewind_to_change(workspace, after)
    same = workspace.get(sampling.DRAW) - 1
    assert before.path.tokens[:same] == after.path.tokens[:same]
    assert before.path.tokens[same] != after.path.tokens[same]
