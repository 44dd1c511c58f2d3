"""Copy as Python, for each view of the Search page."""

from ui.frame.workspace import Workspace
from ui.search import results, shared_state
from ui.search.settings import BUDGET, QUESTION, SEARCH_VIEW
from ui.shared.corpus import words_code
from ui.shared.decoding.python import call, start_lines
from ui.shared.decoding.settings import (
    BEAM_WIDTH,
    DEFAULT_ORDER,
    DEPTH,
    DRAW_SEED,
    NO_REPEAT,
    PENALTY,
)


def snippet(workspace: Workspace) -> str:
    if (view := workspace.get(SEARCH_VIEW)) == "merging":
        return _shared_state(workspace)
    start, size = results.start_of(workspace), workspace.get(NO_REPEAT)
    ranking = {"steps": workspace.get(DEPTH), "length_penalty": workspace.get(PENALTY)}
    options = ranking | {"width": workspace.get(BEAM_WIDTH), "no_repeat_ngram": size}
    search = call("tt.beam_search", options | {"stop_early": True})
    # Only the beam takes the ban as an option. Other searches get a model that obeys it.
    ban = ["decoding.repeats import without_repeats"] if size else []
    first = f"without_repeats(writer, {size}), prompt" if size else "writer, prompt"
    match view:
        case "quiz":
            imports = ["decoding.quiz import make_question"]
            seed = workspace.get(DRAW_SEED) + workspace.get(QUESTION)
            last = f"search = {search}\nresult = make_question(search, seed={seed})"
        case "hand":
            imports = ["decoding.explore import follow", *ban]
            last = f"result = follow({first}, {list(results.chosen_tokens(workspace))})"
        case "widths":
            imports = ["decoding.sweep import sweep_widths", *ban]
            last = f"result = {call('sweep_widths', ranking, first)}"
        case "optimum":
            imports = ["decoding.comparison import compare_with_greedy", *ban]
            imports.append("decoding.optimum import find_optimum")
            options_left = ranking | {"budget": workspace.get(BUDGET)}
            last = (
                f"found = {call('compare_with_greedy', options)}\n"
                f"result = {call('find_optimum', options_left, f'{first}, to_beat=found.winner')}"
            )
        case _:
            imports, last = [], f"result = {search}\ntt.picture(result)  # with greedy's path"
    return f"{start_lines(workspace, start, *imports)}\n{last}"


def _shared_state(workspace: Workspace) -> str:
    return f"""
from tokentrail.core.decoding.explore import largest_gap

model = tt.train_word_ngram({words_code(workspace)}, order={DEFAULT_ORDER})
first, second = {shared_state.prefixes(workspace)!r}
result = largest_gap(model, model.encode(first), model.encode(second))
"""
