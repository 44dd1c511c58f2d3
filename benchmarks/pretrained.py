"""Beam search on distilgpt2, beside transformers' `generate`."""

from collections.abc import Callable
from functools import partial

import torch

from benchmarks.harness import Report, timed
from core import hub
from core.decoding import beam_search
from core.lm.pretrained import CausalModel

PROMPT = "Once upon a time, in a small village by the sea,"
WIDTH = 4


def run(report: Report) -> None:
    report.section(f"distilgpt2: beam search of width {WIDTH}")
    entry = hub.find("distilgpt2")
    hub.download(entry)
    ours, theirs = hub.load(entry), hub.load(entry)  # the adapter alters the model that it is given
    prompt = CausalModel(ours).encode(PROMPT)
    steps, repeats = (3, 1) if report.quick else (20, 3)

    def generate(ids: list[int], count: int) -> list[int]:
        output = theirs.model.generate(
            torch.tensor([ids]),
            attention_mask=torch.ones(1, len(ids), dtype=torch.long),
            max_new_tokens=count,
            num_beams=WIDTH,
            length_penalty=0.0,
            early_stopping="never",
            pad_token_id=theirs.tokenizer.eos_token_id,
        )
        return list(output[0, len(ids) :].tolist())

    def searched() -> CausalModel:
        model = CausalModel(ours)
        beam_search(model, prompt, steps, width=WIDTH)
        return model

    # The last candidate of a level is a pruned node, whose own row has never been computed.
    level = beam_search(searched(), prompt, steps, width=WIDTH).levels[steps // 2]
    node = [*prompt, *level.candidates[-1].path.tokens]
    cases: dict[str, tuple[Callable[[], CausalModel], list[int], int]] = {
        f"{steps} steps from cold": (partial(CausalModel, ours), prompt, steps),
        "one more step": (searched, prompt, steps + 1),
        "expand a pruned node": (searched, node, 1),
    }
    generate(prompt, 2)
    for work, (prepare, ids, count) in cases.items():
        searches = (
            partial(beam_search, prepare(), ids, count, width=WIDTH) for _ in range(repeats)
        )
        ours_s, search = min(map(timed, searches), key=lambda timing: timing[0])
        generate_s, tokens = timed(partial(generate, ids, count), repeats)
        report.row(
            work=work,
            ours_s=ours_s,
            generate_s=generate_s,
            times_faster=generate_s / ours_s,
            same_tokens=str(list(search.best.tokens) == tokens),
        )
