"""Two prefixes that end alike: an n-gram cannot tell them apart, and a transformer can."""

import math

import streamlit as st

from core.decoding import Hypothesis
from core.decoding.explore import expand, largest_gap
from core.errors import Message
from core.lm.model import TextModel
from core.lm.prompts import prefixes_that_end_alike
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import player, shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.search.settings import ASK_TRANSFORMER
from ui.shared import corpus
from ui.shared.decoding import models
from ui.shared.decoding.probabilities import from_log, written
from ui.shared.decoding.settings import DEFAULT_ORDER, MODEL
from ui.shared.transformer import results as neural

SHOWN_TOKENS = 5


def show(workspace: Workspace, writer: models.Writer) -> None:
    words = corpus.words(workspace)
    pair = workspace.run(prefixes_that_end_alike, words, shared=DEFAULT_ORDER - 1)
    if pair is None:
        st.info(md("No two sentences of this corpus are alike enough. Choose a longer one."))
        return
    st.markdown(
        md(
            "Dynamic programming merges prefixes that have the same future, and keeps only the "
            "likelier. These two end in the same two words. Do they have the same future?"
        )
    )
    counted, learned = st.columns(2)
    with counted:
        ngram = models.word_ngram(workspace, DEFAULT_ORDER)
        _futures(workspace, ngram, pair, tr("Trigram on words"), "ngram")
    with learned, shell.guard():
        if not writer.is_quick:
            name = MODEL.options[workspace.get(MODEL)]
            _futures(
                workspace,
                writer.model,
                pair,
                tr(name) if isinstance(name, Message) else name,
                "neural",
            )
        elif not workspace.get(ASK_TRANSFORMER):
            _offer_transformer(workspace)
        else:
            _futures(
                workspace, neural.transformer(workspace), pair, tr("Your transformer"), "neural"
            )


def _offer_transformer(workspace: Workspace) -> None:
    with st.container(border=True):
        st.markdown(md("A transformer reads the whole prefix. Will it tell these two apart?"))
        st.button(
            md(ASK_TRANSFORMER.label),
            type="primary",
            on_click=workspace.set,
            args=[ASK_TRANSFORMER, True],
        )


def _futures(
    workspace: Workspace, model: TextModel, pair: tuple[str, str], name: str, key: str
) -> None:
    first, second = map(model.encode, pair)
    gap = workspace.run(largest_gap, model, first, second)
    if gap == 0:
        verdict = Message(
            "The same, for every token. Its state is the last two words, so the prefixes can merge."
        )
    else:
        verdict = Message(
            "Different, by up to {gap}. Its state is the whole prefix, so nothing merges.",
            gap=written(gap),
        )
    futures = [
        {
            "prefix": text,
            "tokens": [
                (model.label(child.tokens[0]), math.exp(child.log_prob), from_log(child.log_prob))
                for child in workspace.run(expand, model, ids, Hypothesis(), count=SHOWN_TOKENS)
            ],
        }
        for text, ids in zip(pair, (first, second), strict=True)
    ]
    record = {"name": name, "futures": futures, "verdict": tr(verdict), "alike": gap == 0}
    player.show(workspace, Picture("futures", pack(record)), key=f"futures-{key}")
