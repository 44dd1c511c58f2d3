"""The visitor's word vectors, and the race between the three methods."""

from dataclasses import replace
from functools import partial

from core.corpus.samples import SAMPLES, Analogy, planted_analogies
from core.embeddings import Embeddings, Options, peak_bytes, train_on_stream
from core.embeddings.race import Race, race, race_peak_bytes
from core.errors import Message
from ui.embeddings import settings as chosen
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.jobs.client import LiveView


def options(workspace: Workspace, method: str) -> Options:
    common = Options(
        method=method,
        dim=workspace.get(chosen.VECTOR_SIZE),
        window=workspace.get(chosen.WINDOW),
        negatives=workspace.get(chosen.NEGATIVES),
        min_count=workspace.get(chosen.MIN_COUNT),
        epochs=workspace.get(chosen.EPOCHS),
        seed=workspace.get(SEED),
    )
    if method != "fasttext":
        return common
    shortest, longest = workspace.get(chosen.SHORTEST), workspace.get(chosen.LONGEST)
    return replace(common, shortest=shortest, longest=longest)


def embeddings(workspace: Workspace, live: LiveView | None = None) -> Embeddings:
    stream = chosen.training_stream(workspace)
    plan = options(workspace, workspace.get(chosen.METHOD))
    return workspace.job(
        partial(train_on_stream, stream, plan),
        label=Message("Training word vectors"),
        memory=workspace.run(peak_bytes, stream, plan),
        live=live,
    )


def planted(workspace: Workspace) -> tuple[Analogy, ...]:
    """The analogies that the corpus was built to teach: none, unless it holds a little world."""
    corpus = workspace.corpus
    files = SAMPLES[corpus.sample].files if corpus.sample else ()
    if not any(file.startswith("world_") for file in files):
        return ()
    return workspace.run(planted_analogies, corpus.language)


def raced(workspace: Workspace) -> Race:
    stream, plan = chosen.training_stream(workspace), options(workspace, "fasttext")
    return workspace.job(
        partial(race, stream, plan, planted(workspace)),
        label=Message("Racing three methods, three seeds each"),
        memory=workspace.run(race_peak_bytes, stream, plan),
    )
