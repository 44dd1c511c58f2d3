"""A search's tree in the player, and what a click in it does."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from core.decoding import Hypothesis, LanguageModel
from core.decoding.comparison import Comparison
from core.decoding.explore import expand
from core.decoding.repeats import without_repeats
from core.decoding.tree import Tokens
from core.errors import Message
from core.lm.model import TextModel
from core.lm.ngram_evidence import Evidence
from core.pictures import tree as tree_picture
from core.pictures.tree.pinned_text import Written
from core.pictures.tree.texts import Speller
from ui.frame import player
from ui.frame.kinds import Number
from ui.frame.workspace import Workspace
from ui.shared.decoding.paths import Paths
from ui.shared.decoding.settings import EXPLAINED, OPENED, TREE_STEP

MORE_CHILDREN = 3
_COUNTS_HINT = Message("An n-gram predicts by counting in the corpus: click a node to see how.")


def show(
    workspace: Workspace,
    model: TextModel,
    prompt_ids: Sequence[int],
    result: Comparison,
    *,
    root: str,
    searched: LanguageModel | None = None,
    paths: Mapping[str, Hypothesis] | None = None,
    verdict: Message | None = None,
    explain: Callable[[Tokens], Evidence] | None = None,
    pinned: Written | None = None,
    penalty: Number[float] | None = None,
    position: Number[int] = TREE_STEP,
    opened: Paths = OPENED,
    key: str = "tree",
) -> None:
    """`result` comes from `compare_with_greedy`, and `root` is the text of the first node.

    searched: the model as the search saw it, if it was constrained.
    paths, verdict, pinned: as for `comparison_picture`.
    explain: gives the counts behind a node, if the model is an n-gram.
    penalty: the length penalty's setting, which a verdict of length bias offers to turn on.
    position, opened: the settings that hold the player's step and the nodes expanded by hand.
    """
    tree = tree_picture.grow(result, list((paths or {}).values()))
    constrained = without_repeats(searched or model, result.beam.no_repeat_ngram)
    expanded = workspace.get(opened)
    for tokens in expanded:
        if node := tree.nodes.get(tokens):
            count = len(tree.children(tokens)) + MORE_CHILDREN
            tree.add_children(
                workspace.run(expand, constrained, prompt_ids, node.path, count=count)
            )

    chosen = workspace.get(EXPLAINED) if explain else ()
    # The root has no probability of its own, and stands for the beam's first token.
    nodes = (tokens or result.beam.best.tokens[:1] for tokens in chosen)
    explained = next((tokens for tokens in nodes if tokens and tokens in tree.nodes), None)

    def act(event: str, value: Any) -> None:
        if event == "penalty" and penalty:
            workspace.set(penalty, 1.0)
        elif event == "close":
            workspace.reset(EXPLAINED)
        elif event == "open":
            clicked = tuple(value)
            # A click on an open node first shows its counts, and only the next one folds it.
            folds = clicked in expanded and (not explain or clicked in chosen)
            others = [each for each in expanded if each != clicked and each in tree.nodes]
            workspace.set(opened, tuple(others if folds else [*others, clicked])[-opened.most :])
            if explain:
                workspace.set(EXPLAINED, () if folds else (clicked,))

    picture = tree_picture.comparison_picture(
        Speller(model, prompt_ids, root),
        result,
        tree,
        paths=paths,
        verdict=verdict,
        expanded=expanded,
        hint=_COUNTS_HINT if explain else None,
        explained=(explained, explain(explained)) if explain and explained else None,
        pinned=pinned,
        offers_penalty=penalty is not None,
    )
    player.show(workspace, picture, key=key, position=position, on_event=act)
