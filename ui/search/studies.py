"""The views of one search: its tree and candidates, by hand, at other widths, and exactly."""

import math
from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.decoding import Hypothesis
from core.decoding.comparison import Comparison
from core.decoding.explore import expand, follow
from core.decoding.notation import from_log
from core.decoding.optimum import Optimum
from core.decoding.sweep import ROUNDING
from core.errors import Message
from core.lm.ngram_text import NGramText
from core.locales import tr
from core.pictures.palette import visible
from core.pictures.search import candidates_picture
from ui.frame import charts, controls, player
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace
from ui.search import results
from ui.search.figures import sweep_figure
from ui.search.settings import BUDGET
from ui.shared.decoding import tree as search_tree
from ui.shared.decoding.prompted import Prompted
from ui.shared.decoding.settings import BEAM_WIDTH, DEPTH, PENALTY, TREE_STEP, YOUR_PATH

OFFERED_TOKENS = 7


@dataclass(frozen=True)
class Study:
    """What every view starts from."""

    workspace: Workspace
    start: Prompted
    result: Comparison
    pinned: Workspace | None


def tree(
    study: Study, paths: dict[str, Hypothesis] | None = None, verdict: Message | None = None
) -> None:
    workspace, start, paths = study.workspace, study.start, paths or {}
    key = "-".join(["tree", *paths])
    pinned = results.beam_text(study.pinned) if study.pinned else None
    if pinned and pinned.speller == start.speller:  # the same model and prompt, so the same tree
        tokens = pinned.path.tokens[: workspace.get(DEPTH)]
        call = partial(follow, start.searched, start.prompt_ids, tokens)
        paths = paths | {"pinned": start.run(workspace, call, calls=len(tokens))}
    is_ngram = isinstance(start.model, NGramText)
    search_tree.show(
        workspace,
        start.model,
        start.prompt_ids,
        study.result,
        root=start.speller.prompt,
        searched=start.searched,
        paths=paths,
        verdict=verdict,
        explain=partial(results.evidence, workspace, start) if is_ngram else None,
        pinned=pinned,
        penalty=PENALTY,
        key=key,
    )


def candidates(study: Study) -> None:
    pinned = results.beam_text(study.pinned) if study.pinned else None
    picture = candidates_picture(study.start.speller, study.result.beam, pinned=pinned)
    player.show(study.workspace, picture, position=TREE_STEP)


def by_hand(study: Study) -> None:
    workspace, start = study.workspace, study.start
    model, depth = results.under_ban(workspace, start), workspace.get(DEPTH)
    chosen = results.chosen_tokens(workspace)
    path = start.run(workspace, partial(follow, model, start.prompt_ids, chosen))
    offered = workspace.run(expand, model, start.prompt_ids, path, count=OFFERED_TOKENS)
    is_complete = len(path.tokens) == depth or path.ends_with(model.end_id)

    def walk(tokens: tuple[int, ...]) -> None:
        workspace.set(YOUR_PATH, (tokens,))
        workspace.reset(TREE_STEP)

    with controls.row("hand"):
        st.button(
            tr("Take one back"),
            icon=":material/undo:",
            disabled=not path.tokens,
            on_click=walk,
            args=[path.tokens[:-1]],
        )
        for child in [] if is_complete else offered:
            token = verbatim(visible(start.model.label(child.tokens[-1])))
            label = f"**{token}** :gray[{from_log(child.step_log_probs[-1])}]"
            # Keyed by its path, a second click cannot land on the next step's button.
            st.button(label, key=f"pick-{child.tokens}", on_click=walk, args=[child.tokens])
    if is_complete and study.result.beam.stuck:
        verdict = Message("You completed a text, and the beam did not.")
    elif is_complete:
        verdict = Message(
            "Your text scores {yours}, and the beam's {beam}. A score is a log-probability: "
            "nearer to 0 is better.",
            yours=f"{path.score(workspace.get(PENALTY)):.3f}",
            beam=f"{study.result.beam.best_score:.3f}",
        )
    elif offered:
        verdict = Message("Choose the next token above. Can you beat the beam?")
    else:
        verdict = Message("You are stuck: no token can follow. Take one back.")
    tree(study, {"yours": path}, verdict)


def widths(study: Study) -> None:
    sweep, speller = results.sweep(study.workspace, study.start), study.start.speller
    if (enough := sweep.narrowest_best) is None:
        st.info(md("No search of this sweep completed a text, so there is nothing to compare."))
        return
    st.markdown(
        md(
            "**Width {width} is the narrowest that finds the best text of this sweep.** It takes "
            "{calls:,} model {calls:call|calls}, and greedy {least:,}. "
            "A call is one prefix scored.",
            width=enough.width,
            calls=enough.model_calls,
            least=sweep.searches[0].model_calls,
        )
    )
    texts = [speller.prompt_end + speller.continuation(each.best.tokens) for each in sweep.searches]
    pinned = results.sweep(study.pinned, results.start_of(study.pinned)) if study.pinned else None
    charts.show(sweep_figure(sweep, texts, study.workspace.get(BEAM_WIDTH), pinned), "beam-widths")


def optimum(study: Study) -> None:
    control, summary = st.columns([1, 4.5], vertical_alignment="center")
    with control:
        controls.stops(study.workspace, BUDGET, [3, 10, 30, 100, 300, 1000, 3000, 10_000])
    found = results.optimum(study.workspace, study.start)
    summary.markdown(
        tr(  # only numbers go in, so nothing needs escaping
            "Best-first search always opens the likeliest prefix. It opened **{opened:,}** "
            "{opened:node|nodes}, and the beam {calls:,}. "
            "The full tree has {size:,} to the power {steps} = **{leaves}** leaves.",
            opened=found.opened,
            calls=study.result.beam.model_calls,
            size=found.vocabulary_size,
            steps=found.steps,
            leaves=_huge(found.full_tree_leaves),
        )
    )
    tree(study, {"optimum": found.best}, _optimum_verdict(found, study.result))


def _optimum_verdict(found: Optimum, result: Comparison) -> Message:
    gain = found.best.score(result.beam.length_penalty) - result.beam.best_score
    is_better = found.found and (result.beam.stuck or gain > ROUNDING)
    if found.proven and not found.found:
        return Message("No text can be completed: every path gets stuck.")
    if found.proven and is_better:
        return Message("The beam missed the optimum: best-first search proves a better text.")
    if found.proven:
        return Message(
            "The beam found the optimum: best-first search proves that nothing beats it."
        )
    if found.stopped:
        return Message("Best-first search was stopped, so nothing is proven.")
    if is_better:
        return Message("The budget ran out. This text beats the beam's, but may not be the best.")
    return Message("The budget ran out. Nothing better was seen, but nothing is proven.")


def _huge(count: int) -> str:
    if count < 10**9:
        return f"{count:,}"
    power = int(math.log10(count))
    raised = str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{count / 10**power:.1f} × 10{raised}"
