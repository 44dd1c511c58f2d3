"""Copy as Python, for each view of the Sampling page."""

from dataclasses import asdict

from ui.frame.workspace import Workspace
from ui.sampling import results
from ui.sampling.settings import SAMPLING_VIEW
from ui.shared.decoding.python import call, start_lines
from ui.shared.decoding.settings import DRAW_SEED


def snippet(workspace: Workspace) -> str:
    match workspace.get(SAMPLING_VIEW):
        case "tally":
            imports = ["decoding.sampling import tally_next"]
            options = asdict(results.filters(workspace)) | {"seed": workspace.get(DRAW_SEED)}
            last = f"result = {call('tally_next', options)}"
        case "compare":
            imports = ["decoding.strategies import compare_strategies"]
            last = f"result = {call('compare_strategies', results.strategy_options(workspace))}"
        case _:
            drawing = call("tt.sample", results.sample_options(workspace))
            imports, last = [], f"result = {drawing}\ntt.picture(result)"
    return f"{start_lines(workspace, results.start_of(workspace), *imports)}\n{last}"
