"""Two prefixes that end alike: an n-gram cannot tell them apart, and a transformer can."""

import streamlit as st

from core.errors import Message, UserError
from core.lm.model import TextModel
from core.lm.prompts import prefixes_that_end_alike
from core.pictures.search import next_tokens_picture
from ui.frame import player, shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.search.settings import ASK_TRANSFORMER
from ui.shared import corpus
from ui.shared.decoding import models
from ui.shared.decoding.prompted import Prompted
from ui.shared.decoding.settings import DEFAULT_ORDER, MODEL
from ui.shared.transformer import results as neural


def prefixes(workspace: Workspace) -> tuple[str, str]:
    pair = workspace.run(prefixes_that_end_alike, corpus.words(workspace), shared=DEFAULT_ORDER - 1)
    if pair is None:
        raise UserError("No two sentences of this corpus are alike enough. Choose a longer one.")
    return pair


def show(workspace: Workspace, start: Prompted) -> None:
    pair = prefixes(workspace)
    st.markdown(
        md(
            "Dynamic programming merges prefixes that have the same future, and keeps only the "
            "likelier. These two end in the same two words. Do they have the same future?"
        )
    )
    counted, learned = st.columns(2)
    with counted:
        ngram = models.word_ngram(workspace, DEFAULT_ORDER)
        _next_tokens(workspace, ngram, pair, Message("Trigram on words"), "ngram")
    with learned, shell.guard():
        if start.is_neural:
            name = MODEL.options[workspace.get(MODEL)]
            _next_tokens(workspace, start.model, pair, name, "neural")
        elif not workspace.get(ASK_TRANSFORMER):
            _offer_transformer(workspace)
        else:
            _next_tokens(
                workspace,
                neural.transformer(workspace),
                pair,
                Message("Your transformer"),
                "neural",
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


def _next_tokens(
    workspace: Workspace, model: TextModel, pair: tuple[str, str], name: Message | str, key: str
) -> None:
    player.show(workspace, next_tokens_picture(model, pair, name), key=f"next-tokens-{key}")
