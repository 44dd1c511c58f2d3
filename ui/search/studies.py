"""What else can be asked of one search: by hand, at other widths, and exactly."""

import math
from functools import partial

import streamlit as st

from core.decoding import Hypothesis
from core.decoding.duel import Duel
from core.decoding.explore import expand, follow
from core.decoding.optimum import Optimum
from core.errors import Message
from core.locales import tr
from core.pictures.palette import visible
from ui.frame import charts, controls, shell
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace
from ui.search import results
from ui.search.settings import BUDGET
from ui.shared.decoding import model_picker, prompts
from ui.shared.decoding import tree as search_tree
from ui.shared.decoding.figures import sweep_figure
from ui.shared.decoding.models import Writer
from ui.shared.decoding.probabilities import from_log
from ui.shared.decoding.settings import BEAM_WIDTH, DEPTH, PENALTY, TREE_STEP, YOUR_PATH

OFFERED_TOKENS = 7


def tree(
    workspace: Workspace,
    writer: Writer,
    result: Duel,
    rivals: dict[str, Hypothesis] | None = None,
    verdict: Message | None = None,
) -> None:
    search_tree.show(
        workspace,
        writer.model,
        writer.prompt_ids,
        result,
        root=writer.prompt,
        endings=writer.endings,
        rivals=rivals,
        verdict=verdict,
        key="-".join(["tree", *(rivals or {})]),
    )


def by_hand(workspace: Workspace, writer: Writer, result: Duel) -> None:
    depth = workspace.get(DEPTH)
    chosen = next(iter(workspace.get(YOUR_PATH)), ())[:depth]
    path = writer.solve(workspace, partial(follow, writer.searched, writer.prompt_ids, chosen))
    offered = workspace.run(expand, writer.searched, writer.prompt_ids, path, count=OFFERED_TOKENS)
    offered = offered if len(path.tokens) < depth else []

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
        for place, child in enumerate(offered):
            token = verbatim(visible(writer.model.label(child.tokens[-1])))
            label = f"**{token}** :gray[{from_log(child.step_log_probs[-1])}]"
            st.button(label, key=f"pick-{place}", on_click=walk, args=[child.tokens])
    if offered:
        verdict = Message("Choose the next token above. Can you beat the beam?")
    else:
        verdict = Message(
            "Your text scores {yours:.3f}, and the beam's {beam:.3f}. Nearer to 0 is better.",
            yours=path.score(workspace.get(PENALTY)),
            beam=result.beam.best_score,
        )
    tree(workspace, writer, result, {"yours": path}, verdict)


def widths(workspace: Workspace, writer: Writer) -> None:
    sweep = results.sweep(workspace, writer)
    enough = sweep.narrowest_best
    st.markdown(
        md(
            "**Width {width} is the narrowest that finds the best text of this sweep.** It takes "
            "{calls:,} model calls, and greedy {least:,}. A call is one prefix scored.",
            width=enough.width,
            calls=enough.model_calls,
            least=sweep.searches[0].model_calls,
        )
    )
    prompt = search_tree.prompt_end(writer.prompt)
    texts = [
        prompt + search_tree.continuation(writer.model, writer.prompt_ids, each.best.tokens)
        for each in sweep.searches
    ]
    charts.show(sweep_figure(sweep, texts, workspace.get(BEAM_WIDTH)), "beam-widths")


def optimum(workspace: Workspace, writer: Writer, result: Duel) -> None:
    control, summary = st.columns([1, 4.5], vertical_alignment="center")
    with control:
        controls.stops(workspace, BUDGET, [3, 10, 30, 100, 300, 1000, 3000, 10_000])
    found = results.optimum(workspace, writer)
    summary.markdown(
        tr(  # only numbers go in, so nothing needs escaping
            "Best-first search opened **{opened:,}** nodes, and the beam {calls:,}. "
            "The full tree has {size:,} to the power {steps} = **{leaves}** leaves.",
            opened=found.opened,
            calls=result.beam.model_calls,
            size=found.vocabulary_size,
            steps=found.steps,
            leaves=_huge(found.full_tree_leaves),
        )
    )
    tree(workspace, writer, result, {"optimum": found.best}, _optimum_verdict(found, result))


def another_loss_button(workspace: Workspace) -> None:
    label = tr("Find another prompt where greedy loses")
    if st.button(label, icon=":material/casino:", type="tertiary"):
        st.session_state.seeking = workspace.address()


def another_loss(workspace: Workspace, writer: Writer) -> None:
    """Carry out a click. It may take several runs of the page, and any change calls it off."""
    if st.session_state.get("seeking") != workspace.address():
        st.session_state.seeking = None
        return
    with shell.guard():
        losses = prompts.next_losses(workspace, writer)
        if losses.stopped:
            return  # the click stands, for "Start again"
        st.session_state.seeking = None
        if losses.prompts:
            model_picker.use_prompt(workspace, losses.prompts[0])
            st.rerun()
        text = md(
            "Greedy did not clearly lose on any of {count} prompts. Try a wider or deeper beam.",
            count=losses.tried,
        )
        st.info(text)


def _optimum_verdict(found: Optimum, result: Duel) -> Message:
    is_better = found.best.score(result.beam.length_penalty) > result.beam.best_score + 1e-4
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
