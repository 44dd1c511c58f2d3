"""Each card of the One step page, held to what it says."""

import re

import numpy as np

from core.embeddings.textbook.descent import slide
from core.embeddings.textbook.one_hot import learn_vectors
from core.embeddings.textbook.pieces import step_on_pieces
from core.embeddings.textbook.records import cosines
from core.embeddings.textbook.toy import read_toy
from core.pictures.one_step import formulas
from core.pictures.one_step.captions import PHASES
from ui.frame.settings import SEED
from ui.one_step import settings


def first_step(workspace, method, negatives=0):
    toy = read_toy(workspace.get(settings.TEXT))
    start = toy.ids.index(toy.words.index(workspace.get(settings.CENTRE)))
    options = {"radius": workspace.get(settings.RADIUS), "seed": workspace.get(SEED)}
    return slide(toy, method=method, start=start, steps=1, negatives=negatives, **options).steps[0]


def lit(matrix):
    return np.flatnonzero(matrix.any(axis=1)).tolist()


def test_the_two_tomatoes_never_meet_and_become_neighbours(try_card):
    workspace = try_card("one_step.tomato")
    toy = read_toy(workspace.get(settings.TRAINING_TEXT))
    pair = workspace.get(settings.FIRST), workspace.get(settings.SECOND)
    assert pair == ("西红柿", "番茄")
    assert not any(set(pair) <= {toy.words[toy.ids[at]] for at in s} for s in toy.sentences)
    learning = learn_vectors(toy, dim=workspace.get(settings.DIMENSIONS))
    first, second = map(learning.words.index, pair)
    assert cosines(learning.one_hot)[first, second] == 0
    assert (learning.nearest(first)[-1], learning.nearest(second)[-1]) == (second, first)


def test_skipgram_multiplies_four_probabilities_and_moves_one_row(try_card):
    workspace = try_card("one_step.skipgram")
    step = first_step(workspace, "skipgram")
    assert PHASES[workspace.get(settings.PHASE)] == "loss"
    assert len(step.factors) == 4
    assert lit(step.gradient.inputs) == [step.window.centre]


def test_cbow_gives_four_rows_the_same_gradient(try_card):
    workspace = try_card("one_step.cbow")
    gradient = first_step(workspace, "cbow").gradient.inputs
    assert PHASES[workspace.get(settings.PHASE)] == "average"
    assert lit(gradient) == [0, 1, 3, 4]
    assert (gradient[[1, 3, 4]] == gradient[0]).all()


def test_negative_sampling_touches_three_rows_of_nine(try_card):
    workspace = try_card("one_step.negatives")
    sampled = first_step(workspace, "cbow", workspace.get(settings.NEGATIVES))
    assert len(lit(first_step(workspace, "cbow").gradient.outputs)) == 9
    assert len(lit(sampled.gradient.outputs)) == 3


def test_two_other_words_move_with_the_pieces(try_card):
    workspace = try_card("one_step.where")
    toy = read_toy(workspace.get(settings.PIECES_TEXT))
    result = step_on_pieces(
        toy,
        place=toy.ids.index(toy.words.index(workspace.get(settings.CUT_WORD))),
        shortest=workspace.get(settings.SHORTEST),
        longest=workspace.get(settings.LONGEST),
    )
    assert len(np.unique(result.step.gradient.inputs[list(result.step.example.rows)], axis=0)) == 1
    assert len(result.relatives()) == 2


def test_the_loss_formula_can_be_checked_on_a_calculator():
    toy = read_toy("The man loves his son. A cat eats fish.")
    for step in slide(toy, method="skipgram", negatives=2, steps=9).steps:
        factors, loss = formulas.loss(step, toy.words)[1].removeprefix("= −ln[ ").split(" ] = ")
        assert abs(float(loss) + np.log([float(f) for f in factors.split(" × ")]).sum()) < 0.02


def test_the_highest_settings_that_a_link_can_hold_do_not_diverge():
    options = {"rate": settings.RATE.high, "radius": settings.RADIUS.high}
    for text in ("a b " * 30, "a a a a a a b", "a b c d e f g h i j k l"):
        for method in ("cbow", "skipgram"):
            run = slide(read_toy(text), method=method, **options)
            assert max(np.abs(step.scores).max() for step in run.steps) < 50


def test_skipgrams_error_shows_the_factor_for_its_context_words():
    toy = read_toy("The man loves his son")
    [step] = slide(toy, method="skipgram", start=2, steps=1).steps
    _, numbers = formulas.by_phase(step, toy.words, 0.2)[PHASES.index("gradient")]
    shown = re.match(r"e\(the\) = (\d) × ([\d.]+) − 1 = (\S+),", numbers)
    factor, probability, error = (float(part.replace("−", "-")) for part in shown.groups())
    assert factor == 4
    assert abs(factor * probability - 1 - error) < 0.01
