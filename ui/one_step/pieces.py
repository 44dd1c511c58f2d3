"""fastText: a word cut into n-grams, one step on their sum, and BPE's cut beside it."""

from dataclasses import asdict

from streamlit.delta_generator import DeltaGenerator

from core.embeddings.textbook.records import PiecesStep
from core.embeddings.textbook.toy import Toy, read_toy
from core.errors import Message
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import controls, player
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.one_step import formulas
from ui.one_step.common import need_torch, pick_word, sentence_strip, text_box
from ui.one_step.settings import (
    CUT_WORD,
    LONGEST,
    PIECES_EXAMPLE,
    PIECES_PHASE,
    PIECES_TEXT,
    RADIUS,
    SHORTEST,
)
from ui.shared.tokenizer.results import tokenizer

PHASES = ("cut", "lookup", "sum", "loss", "gradient", "share")
_LABELS = {
    "cut": Message("Cut"),
    "lookup": Message("Look up"),
    "sum": Message("Sum"),
    "loss": Message("Loss"),
    "gradient": Message("Gradient"),
    "share": Message("Spread"),
    "cut.says": Message(
        "The word gets the marks < and >, and is cut into overlapping n-grams. "
        "The whole word is a piece too."
    ),
    "lookup.says": Message("Every piece has a row of its own in W."),
    "sum.says": Message("The word's vector is the sum of its pieces' rows."),
    "loss.says": Message("From here on it is skip-gram: the sum predicts the context."),
    "gradient.says": Message("A sum passes its gradient on unchanged: every piece gets the same."),
    "share.says": Message(
        "Every piece got the same gradient, so any word that shares a piece moves too. "
        "Click another word to cut it."
    ),
    "pieces": Message("fastText: {count} overlapping pieces"),
    "row": Message("row of W"),
    "total": Message("sum h"),
    "bpe": Message("Your BPE: tokens that never overlap"),
    "bpeNote": Message("From a fixed vocabulary of {count} tokens, learned on your corpus."),
    "relatives": Message("Also moved, without being trained"),
    "alone": Message("No other word of this text shares a piece."),
}


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        text = text_box(workspace, PIECES_TEXT)
        more = controls.more()
    with more:
        controls.select(workspace, PIECES_EXAMPLE, resets=(PIECES_TEXT, CUT_WORD))
    toy = workspace.run(read_toy, text)
    with more:
        word = pick_word(workspace, CUT_WORD, sorted(toy.words, key=len, reverse=True))
        shortest = controls.slider(workspace, SHORTEST)
        longest = controls.slider(workspace, LONGEST, low=shortest)
        radius, seed = controls.slider(workspace, RADIUS), controls.number(workspace, SEED)
    need_torch(workspace)
    result = workspace.run(_step, toy, word, shortest, longest, radius, seed)
    bpe = tokenizer(workspace)
    tokens = {"tokens": [bpe.labels[token] for token in bpe.encode(word)]}
    player.show(
        workspace,
        Picture(
            "pieces",
            pack(_describe(result) | tokens | {"vocabulary": bpe.vocabulary_size}),
            last_step=len(PHASES) - 1,
            opens="last",
            labels=_LABELS,
            seconds=2.0,
        ),
        position=PIECES_PHASE,
        on_event=lambda _, place: workspace.set(CUT_WORD, toy.words[toy.ids[place]]),
    )


def _step(toy: Toy, word: str, shortest: int, longest: int, radius: int, seed: int) -> PiecesStep:
    from core.embeddings.textbook.pieces import step_on_pieces

    place = toy.ids.index(toy.words.index(word))
    return step_on_pieces(
        toy, place=place, shortest=shortest, longest=longest, radius=radius, seed=seed
    )


def _describe(result: PiecesStep) -> dict[str, object]:
    step, words = result.step, result.toy.words
    marked, rows = f"<{words[step.window.centre]}>", list(step.example.rows)
    change = result.word_vectors(step.after) - result.word_vectors(step.before)
    return {
        "phases": PHASES,
        "strip": sentence_strip(result.toy),
        "window": asdict(step.window),
        "pieces": [(result.pieces[row], marked.index(result.pieces[row])) for row in rows],
        "vectors": step.before.inputs[rows],
        "gradients": step.gradient.inputs[rows],
        "hidden": step.hidden,
        "loss": formulas.loss(step, words),
        "relatives": [
            (words[word], [result.pieces[row] for row in shared], formulas.vector(change[word]))
            for word, shared in result.relatives().items()
        ],
    }
