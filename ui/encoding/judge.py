"""Every tokenizer on a whole text: a held-out tenth of the corpus, or a second file."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe import judging
from core.bpe.foreign import vocabulary_size
from core.corpus import Corpus, Upload
from core.errors import Message, UserError
from core.locales import tr
from core.memory.bpe import scoring_bytes, scoring_seconds, training_seconds
from core.memory.corpus import reading_bytes
from core.pictures.encoding import Judged, judge_picture
from ui import host
from ui.encoding import rivals
from ui.encoding.bring import SECOND_FILE, SecondFile, second_file, use_second_file
from ui.frame import player
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared.corpus import words
from ui.shared.tokenizer.results import bpe_bytes, tokenizer, unit_of


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        _second_file_control(workspace)
    growth, rows = results(workspace, rivals.ready(workspace))
    other = second_text(workspace)
    if other is None:
        told = md(
            "Our BPE is trained afresh on nine tenths of the corpus. "
            "All are tested on the other tenth: {count:,} characters.",
            count=growth.characters,
        )
    else:
        told = md(
            "Our BPE is trained on the corpus. All are tested on {count:,} characters of {name}.",
            count=growth.characters,
            name=other.name,
        )
    if unit_of(workspace) == "char" and workspace.corpus.language != "zh":
        told += " " + md(
            "From characters, ours drops line breaks; from bytes it pays for them, as GPT-2 does."
        )
    st.caption(told)
    player.show(workspace, judge_picture(growth, rows))


def results(
    workspace: Workspace, others: list[rivals.Rival]
) -> tuple[judging.Growth, list[Judged]]:
    text, unit, other = workspace.corpus.text, unit_of(workspace), second_text(workspace)
    test, test_key = (other.text, other.digest) if other else (None, None)
    test_size = len(text) // 10 if test is None else len(test)
    growth = workspace.job(
        partial(judging.growth, text, test, unit=unit),
        label=Message("Training BPE up to its largest vocabulary"),
        memory=bpe_bytes(workspace) + scoring_bytes(len(text), test_size),
        seconds=2 * training_seconds(text),
        same_as=(judging.growth, text, test_key, unit),
    )
    ours, corpus = tokenizer(workspace), words(workspace)
    spaced = workspace.corpus.language != "zh"
    size = min(max(ours.vocabulary_size, growth.symbols), growth.largest)
    worst = workspace.run(judging.worst_words, ours, corpus, spaced=spaced)
    rows = [Judged(Message("Our BPE"), size, growth.at(size), worst)]
    for rival in others:
        label = Message("Testing {name}", name=rival.name)
        score = workspace.job(
            partial(judging.score, rival.tokenizer, text, test),
            label=label,
            memory=scoring_bytes(len(text), test_size),
            seconds=scoring_seconds(test_size),
            same_as=(judging.score, rival.key, text, test_key),
        )
        worst = workspace.job(
            partial(judging.worst_words, rival.tokenizer, corpus, spaced=spaced),
            label=label,
            same_as=(judging.worst_words, rival.key, corpus),
        )
        size = vocabulary_size(rival.tokenizer)
        rows.append(Judged(rival.name, size, score, worst))
    return growth, rows


def second_text(workspace: Workspace) -> Corpus | None:
    if (second := second_file(workspace)) is None:
        return None
    if second.corpus is None:
        try:
            workspace.job(
                partial(SecondFile.read, second),
                label=Message("Reading the files"),
                memory=reading_bytes([second.file], host.MAX_TEXT_BYTES),
                same_as=(SECOND_FILE, second.key),
            )
        except UserError:
            workspace.keep(SECOND_FILE, None)
            raise
    return second.corpus


def _second_file_control(workspace: Workspace) -> None:
    if second_file(workspace):
        st.button(tr("Test on held-out text"), on_click=workspace.keep, args=[SECOND_FILE, None])
        return
    # Each file gets a new widget, so that Streamlit lets go of the last one.
    key = f"second-file-{st.session_state.setdefault('second_files', 0)}"
    with st.popover(tr("Test on a second file"), icon=":material/upload_file:"):
        file = st.file_uploader(tr("A text that our BPE has not seen"), key=key)
    if file is not None:
        st.session_state.second_files += 1
        use_second_file(workspace, Upload(file.getvalue(), file.name))
        st.rerun()
