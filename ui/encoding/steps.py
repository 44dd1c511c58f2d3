"""The encoder, one pop of its heap at a time."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe import Tokenizer
from core.bpe.rules import tokenizer_from_rules
from core.bpe.trace import trace_encoding
from core.errors import Message, UserError
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.encoding.settings import EXAMPLES, RULES, RULES_TEXT, SOURCE, STEP
from ui.frame import controls, player
from ui.frame.workspace import Workspace
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer import picker as merge_controls
from ui.shared.tokenizer import results as tokens

LABELS = {
    "text": Message("The text, with the ids of finished pieces"),
    "list": Message("Linked list of this piece"),
    "heap": Message("Min-heap by (rank, position)"),
    "entries": Message("entries: {count}"),
    "top": Message("top {shown} of {count}"),
    "empty": Message("The heap is empty, so this piece is finished."),
    "place": Message("rank {rank} at {position}"),
    "linked": Message("Link the symbols"),
    "linked_why": Message(
        "Each symbol is a node. Every adjacent pair that has a rule goes on the heap."
    ),
    "merged": Message("Pop and merge"),
    "stale": Message("Pop and drop: the entry is stale"),
    "left_absorbed": Message("Its left token has since been merged into the token before it."),
    "pair_changed": Message("It is no longer the same pair. Position {position} now holds:"),
    "neighbours": Message("New neighbour pairs"),
    "pushed": Message("pushed with rank {rank}"),
    "no_rule": Message("no rule"),
    "ids": Message("Token ids"),
    "decoded": Message("Decoded again"),
    "unknown": Message("Training never saw some of these characters, so they cannot be restored."),
}


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        if controls.segments(workspace, SOURCE, resets=[STEP]) == "typed":
            _typed_controls(workspace)
        else:
            controls.text(workspace, SENTENCE, resets=[STEP])
            with controls.more():
                merge_controls.unit_and_size(workspace)
    drawn, steps, opening = workspace.run(record, *tokenizer_and_text(workspace))
    player.show(
        workspace,
        Picture("encoding", drawn, last_step=steps, opens=opening, labels=LABELS, seconds=1.8),
        position=STEP,
    )


def tokenizer_and_text(workspace: Workspace) -> tuple[Tokenizer, str]:
    if workspace.get(SOURCE) == "trained":
        return tokens.tokenizer(workspace), workspace.get(SENTENCE)
    text = workspace.get(RULES_TEXT)
    return workspace.run(tokenizer_from_rules, workspace.get(RULES), text), text


def record(tokenizer: Tokenizer, text: str) -> tuple[bytes, int, int]:
    """The record; its last step, which shows the result; the first with a heap worth a look."""
    trace = trace_encoding(tokenizer, text)
    if not trace.steps:
        raise UserError("There is nothing to encode. Type a word or a sentence.")
    used = {span.token for span in trace.spans}
    used.update(token for step in trace.steps for entry in step.heap for token in entry[2:])
    packed = pack(
        {
            "labels": {token: tokenizer.labels[token] for token in used},
            "characters": trace.characters,
            "pieceStarts": trace.piece_starts,
            "spans": trace.spans,
            "steps": [vars(step) for step in trace.steps],
            "ids": trace.ids,
            "decoded": tokenizer.decode(trace.ids),
            "unknown": tokenizer.unknown_id in trace.ids,
        }
    )
    busy = (index for index, step in enumerate(trace.steps) if step.heap_size >= 3)
    return packed, len(trace.steps), next(busy, 0)


def _typed_controls(workspace: Workspace) -> None:
    def use_example(text: str) -> None:
        workspace.set(RULES, EXAMPLES[text])
        workspace.set(RULES_TEXT, text)
        workspace.reset(STEP)

    controls.text(workspace, RULES, resets=[STEP])
    controls.text(workspace, RULES_TEXT, resets=[STEP])
    for text in EXAMPLES:
        st.button(text, on_click=use_example, args=[text], help=tr("Load this example"))
