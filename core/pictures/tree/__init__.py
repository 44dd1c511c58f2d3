"""A beam search as a tree, with greedy's path and any others laid over it."""

import math
from collections.abc import Callable, Mapping, Sequence

from ...decoding import Fate, Hypothesis, Search
from ...decoding.comparison import Comparison, against_greedy
from ...decoding.notation import from_log
from ...decoding.tree import Tokens, Tree
from ...errors import Message
from ...lm.ngram_evidence import Evidence
from ..picture import Picture
from ..record import pack
from . import counts, pinned_text
from .pinned_text import Written
from .texts import Captions, Speller

FATES = {
    Fate.KEPT.value: Message("kept"),
    Fate.PRUNED.value: Message("pruned"),
    Fate.FINISHED.value: Message("finished"),
    Fate.BANNED.value: Message("banned as a repeat"),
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
    "legend": Message("× this step = so far."),
    "exponent": Message("2e-4 is 0.0002."),
    "hint": Message("Click a node to expand it."),
    "ending": Message("<end> closes a sentence."),
    "penalty": Message("Apply a length penalty"),
    "node": Message("{text}\nthis step {step}, so far {total}: {fate}"),
}


def picture(search: Search) -> Picture:
    """The tree of what `beam_search` or `greedy` returned. It runs greedy on the same prompt."""
    speller = Speller.of(search.source)
    assert search.source is not None
    result = against_greedy(search, search.source.model, search.source.prompt_ids)
    return comparison_picture(speller, result, grow(result))


def grow(result: Comparison, paths: Sequence[Hypothesis] = ()) -> Tree:
    """What the search kept, a little of what it pruned, and the whole of each path."""
    tree = Tree(result.beam, pruned=3 if result.beam.width < 3 else 2)
    for path in (result.beam.best, result.greedy, *paths):
        tree.add_path(path)
    return tree


def comparison_picture(
    speller: Speller,
    result: Comparison,
    tree: Tree,
    *,
    paths: Mapping[str, Hypothesis] | None = None,
    verdict: Message | None = None,
    expanded: Sequence[Tokens] = (),
    hint: Message | None = None,
    explained: tuple[Tokens, Evidence] | None = None,
    pinned: Written | None = None,
    offers_penalty: bool = False,
) -> Picture:
    """paths: more paths of `tree`, called "optimum", "yours" or "pinned".

    verdict, hint: replace the result's verdict, and what a click on a node is said to do.
    explained: a node, and the counts behind its probability.
    """
    paths = {"beam": result.beam.best, "greedy": result.greedy, **(paths or {})}
    last_step = max(len(result.beam.levels), *(len(path.tokens) for path in paths.values()))
    order = {node.path.tokens: place for place, node in enumerate(tree.walk())}
    captions = Captions(_LABELS | counts.LABELS | ({"hint": hint} if hint else {}))
    record = {
        "root": speller.prompt,
        "prompt": speller.prompt_end if speller.prompt_ids else "",  # a translation has no prompt
        "verdict": captions.add(verdict or result.verdict),
        "offersPenalty": offers_penalty and verdict is None and result.has_length_bias,
        "reason": len(result.beam.levels) < result.beam.steps and captions.add(result.beam.reason),
        "hasEnding": any(speller.model.end_id in tokens for tokens in order),
        "parting": result.parting,
        "last": last_step,
        "nodes": _nodes(speller, tree, order.__getitem__, expanded),
        "paths": {
            name: [order[path.tokens[:step]] for step in range(last_step + 1)]
            for name, path in paths.items()
        }
        | {"beam": [order[path.tokens] for path in _leaders(result.beam, last_step)]},
    }
    if explained:
        node, evidence = explained
        step = math.exp(tree.nodes[node].path.step_log_probs[-1])
        record["counts"] = counts.record(evidence, speller, node, step, captions)
    if pinned:
        record["pinned"] = pinned_text.record(pinned, Written(speller, result.beam.best), captions)
    return Picture(
        "tree", pack(record), last_step=last_step, opens="last", labels=captions, seconds=1.4
    )


def _leaders(search: Search, last_step: int) -> list[Hypothesis]:
    """The best candidate at each step, and from the search's last level on, its winner."""
    leaders = [Hypothesis(), *(level.candidates[0].path for level in search.levels)][:-1]
    return leaders + [search.best] * (last_step + 1 - len(leaders))


def _nodes(
    speller: Speller, tree: Tree, place_of: Callable[[Tokens], int], expanded: Sequence[Tokens]
) -> list[dict[str, object]]:
    lasts_until = tree.lasts_until()
    described: list[dict[str, object]] = []
    for tokens in sorted(tree.nodes, key=place_of):
        node = tree.nodes[tokens]
        step_log_prob = node.path.step_log_probs[-1] if tokens else 0.0
        described.append(
            {
                "tokens": tokens,
                "parent": place_of(tokens[:-1]) if tokens else None,
                "label": speller.model.label(tokens[-1]) if tokens else "",
                "text": speller.continuation(tokens),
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
