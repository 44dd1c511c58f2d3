"""The visitor's word vectors, the evidence for them, and the race between the three methods."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.corpus.samples import SAMPLES, Analogy, planted_analogies
from core.corpus.stream import TokenStream
from core.embeddings import Embeddings, Options, WordVectors, suited_options, train_on_stream
from core.embeddings.comparison import with_another_seed
from core.embeddings.evidence import SharedContexts, shared_contexts
from core.embeddings.race import Race, race
from core.errors import Message
from core.memory import embeddings as estimates
from ui.embeddings import bring
from ui.embeddings.settings import LONGEST, METHOD, NGRAM_LENGTHS, OPTIONS, SHORTEST, TRAIN_ON
from ui.frame.kinds import Setting
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.jobs.client import LiveView
from ui.shared.corpus import concordance, folded_concordance, folded_words
from ui.shared.tokenizer.results import token_stream, tokenizer

_TO_LOWER = Message("the epochs, the window, the negative samples or the numbers per vector")


def training_stream(workspace: Workspace) -> TokenStream:
    return token_stream(workspace) if workspace.get(TRAIN_ON) == "bpe" else folded_words(workspace)


def options(workspace: Workspace, method: str | None = None) -> Options:
    """What the visitor chose, and for the rest what suits the corpus."""
    method = method or workspace.get(METHOD)
    chosen = {name: workspace.chosen(setting) for name, setting in OPTIONS.items()}
    if method == "fasttext":
        chosen["shortest"], chosen["longest"] = ngram_lengths(workspace)
    stream = training_stream(workspace)
    return workspace.run(suited_options, stream, method=method, seed=workspace.get(SEED), **chosen)


def ngram_lengths(workspace: Workspace) -> tuple[int, int]:
    """The shortest and the longest. Raising the first past the second takes that along."""
    suited = workspace.run(suited_options, training_stream(workspace), method="fasttext")
    shortest = workspace.chosen(SHORTEST) or suited.shortest
    return shortest, max(workspace.chosen(LONGEST) or suited.longest, shortest)


def automatic(workspace: Workspace, method: str | None = None) -> dict[Setting[Any], object]:
    """The value that each training setting has until the visitor sets it."""
    method = method or workspace.get(METHOD)
    suited = workspace.run(suited_options, training_stream(workspace), method=method)
    return {setting: getattr(suited, name) for name, setting in (OPTIONS | NGRAM_LENGTHS).items()}


def embeddings(workspace: Workspace, live: LiveView | None = None) -> Embeddings:
    return _trained(workspace, train_on_stream, Message("Training word vectors"), live)


def vectors(workspace: Workspace, live: LiveView | None = None) -> WordVectors:
    """What the page shows: the vectors from the visitor's file, if they brought one."""
    return bring.vectors(workspace) or embeddings(workspace, live)


def reseeded(workspace: Workspace) -> WordVectors:
    """The same run with another seed. A file's vectors have only the one."""
    label = Message("Training again with another seed, to tell change from chance")
    return bring.vectors(workspace) or _trained(workspace, with_another_seed, label, None)


def _trained(
    workspace: Workspace, train: Callable[..., Embeddings], label: Message, live: LiveView | None
) -> Embeddings:
    stream, plan = training_stream(workspace), options(workspace)
    return workspace.job(
        partial(train, stream, plan),
        label=label,
        memory=workspace.run(estimates.training_bytes, stream, plan),
        seconds=estimates.training_seconds(stream, plan),
        lower=_TO_LOWER,
        live=live,
    )


def evidence(workspace: Workspace, space: WordVectors, word: str) -> SharedContexts | None:
    if not isinstance(space, Embeddings):
        return None
    if workspace.get(TRAIN_ON) == "bpe":
        index = concordance(workspace, token_stream(workspace), tokenizer(workspace))
    else:
        index = folded_concordance(workspace)
    return workspace.run(shared_contexts, space, index, word)


def planted(workspace: Workspace) -> tuple[Analogy, ...]:
    """The analogies that the corpus was built to teach: none, unless it holds a little world."""
    corpus = workspace.corpus
    files = SAMPLES[corpus.sample].files if corpus.sample in SAMPLES else ()
    if not any(file.startswith("world_") for file in files):
        return ()
    return workspace.run(planted_analogies, corpus.language)


def raced(workspace: Workspace) -> Race:
    stream, plan = training_stream(workspace), options(workspace, "fasttext")
    return workspace.job(
        partial(race, stream, plan, planted(workspace)),
        label=Message("Racing three methods, three seeds each"),
        memory=workspace.run(estimates.race_bytes, stream, plan),
        seconds=workspace.run(estimates.race_seconds, stream, plan),
        lower=_TO_LOWER,
    )
