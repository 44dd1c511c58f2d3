"""A beam search as a tree in the player, with greedy's path laid over it."""

import math
from collections.abc import Sequence

from core.decoding import Fate, Hypothesis, Search
from core.decoding.duel import Duel
from core.decoding.endings import Endings, with_endings
from core.decoding.explore import expand
from core.decoding.model import LanguageModel
from core.decoding.tree import Tokens, Tree
from core.errors import Message
from core.lm.model import TextModel
from core.locales import tr
from core.pictures.palette import visible
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import player
from ui.frame.kinds import Number
from ui.frame.workspace import Workspace
from ui.shared.decoding.paths import Paths
from ui.shared.decoding.probabilities import from_log
from ui.shared.decoding.settings import OPENED, TREE_STEP

MORE_CHILDREN = 3
SHOWN_PROMPT = 30  # characters
FATES = {
    Fate.KEPT.value: Message("kept"),
    Fate.PRUNED.value: Message("pruned"),
    Fate.FINISHED.value: Message("finished"),
}
_LABELS = FATES | {
    "unseen": Message("never searched"),
    "beam": Message("Beam search"),
    "leader": Message("Leading beam"),
    "greedy": Message("Greedy"),
    "optimum": Message("Best-first"),
    "yours": Message("Your path"),
    "step": Message("step {step}"),
    "parting": Message("step {step}: they part"),
    "numbers": Message("Probabilities"),
    "hint": Message("× this step = so far. Click any node to expand it."),
    "node": Message("{text}\nthis step {step}, so far {total}: {fate}"),
}


def show(
    workspace: Workspace,
    model: TextModel,
    prompt_ids: Sequence[int],
    result: Duel,
    *,
    root: str,
    endings: Endings = "finish",
    rivals: dict[str, Hypothesis] | None = None,
    verdict: Message | None = None,
    position: Number[int] = TREE_STEP,
    opened: Paths = OPENED,
    key: str = "tree",
) -> None:
    """`result` comes from `core.decoding.duel.duel`, and `root` is the text of the first node.

    rivals: further paths, called "optimum" or "yours". `verdict` then speaks of them.
    position, opened: the settings that hold the player's step and the nodes expanded by hand.
    """
    paths = {"beam": result.beam.best, "greedy": result.greedy} | (rivals or {})
    tree = Tree(result.beam, pruned=3 if result.beam.width < 3 else 2)
    for path in paths.values():
        tree.add_path(path)
    last_step = max(map(len, tree.nodes))
    expanded = workspace.get(opened)
    _open(workspace, with_endings(model, endings), prompt_ids, tree, expanded)

    order = {node.path.tokens: place for place, node in enumerate(tree.walk())}
    record = {
        "root": root,
        "prompt": prompt_end(root) if prompt_ids else "",  # a translator's text has no prompt
        "verdict": tr(verdict or result.verdict),
        "reason": tr(result.beam.reason),
        "parting": result.parting,
        "last": last_step,
        "nodes": _nodes(model, prompt_ids, tree, order, expanded),
        "paths": {
            name: [order[path.tokens[:step]] for step in range(last_step + 1)]
            for name, path in paths.items()
        }
        | {"beam": [order[path.tokens] for path in _leaders(result.beam, last_step)]},
    }

    def toggle(_: str, tokens: list[int]) -> None:
        clicked = tuple(tokens)
        others = [each for each in expanded if each != clicked and each in order]
        chosen = others if clicked in expanded else [*others, clicked]
        workspace.set(opened, tuple(chosen[-opened.most :]))

    player.show(
        workspace,
        Picture(
            "tree", pack(record), last_step=last_step, opens="last", labels=_LABELS, seconds=1.4
        ),
        key=key,
        position=position,
        on_event=toggle,
    )


def continuation(model: TextModel, prompt_ids: Sequence[int], tokens: Sequence[int]) -> str:
    """The text after the prompt, on one line, with the space that joins the two if there is one."""
    prompt, whole = model.decode(prompt_ids), model.decode([*prompt_ids, *tokens])
    text = whole[len(prompt) :] if whole.startswith(prompt) else model.decode(tokens)
    if "\ufffd" in text:  # part of a character, which only a label can show
        return continuation(model, prompt_ids, tokens[:-1]) + model.label(tokens[-1])
    return text.replace("\n", visible("\n"))


def prompt_end(prompt: str) -> str:
    """Repeated whole beside each continuation, a long prompt would crowd out the picture."""
    return prompt if len(prompt) <= SHOWN_PROMPT else f"…{prompt[-SHOWN_PROMPT:]}"


def _open(
    workspace: Workspace,
    model: LanguageModel,
    prompt_ids: Sequence[int],
    tree: Tree,
    expanded: Sequence[Tokens],
) -> None:
    for tokens in expanded:
        if node := tree.nodes.get(tokens):
            count = len(tree.children(tokens)) + MORE_CHILDREN
            tree.add_children(workspace.run(expand, model, prompt_ids, node.path, count=count))


def _leaders(search: Search, last_step: int) -> list[Hypothesis]:
    """The best candidate at each step, and from the search's last level on, its winner."""
    racing = [Hypothesis(), *(level.candidates[0].path for level in search.levels)][:-1]
    return racing + [search.best] * (last_step + 1 - len(racing))


def _nodes(
    model: TextModel,
    prompt_ids: Sequence[int],
    tree: Tree,
    order: dict[Tokens, int],
    expanded: Sequence[Tokens],
) -> list[dict[str, object]]:
    lasts_until = tree.lasts_until()
    described: list[dict[str, object]] = []
    for tokens in order:
        node = tree.nodes[tokens]
        step_log_prob = node.path.step_log_probs[-1] if tokens else 0.0
        described.append(
            {
                "tokens": tokens,
                "parent": order[tokens[:-1]] if tokens else None,
                "label": model.label(tokens[-1]) if tokens else "",
                "text": continuation(model, prompt_ids, tokens),
                "fate": node.fate or "unseen",
                "appears": node.appears,
                "lastsUntil": lasts_until.get(tokens, len(tokens)),
                "expanded": tokens in expanded,
                "weight": math.exp(step_log_prob),
                "probability": math.exp(node.path.log_prob),
                "step": from_log(step_log_prob),
                "total": from_log(node.path.log_prob),
            }
        )
    return described
