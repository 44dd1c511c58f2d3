"""`tt.picture(result)`: the app's own player for a result of the library."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from inspect import signature
from typing import Any, Literal

from ..bpe import Tokenizer, TrainedTokenizer
from ..decoding import Sample, Search
from ..embeddings import Embeddings, WordVectors
from ..errors import UserError
from ..lm.inside import Inside
from ..locales import speaking
from ..tasks import Evaluation, Explanation
from . import encoding, language_model, merges, sampling, tasks, tree, word_map
from .picture import Picture

type Result = Tokenizer | WordVectors | Inside | Search | Sample | Evaluation | Explanation
type View = Literal[
    "merges", "encoding", "word_map", "inside", "tree", "draws", "curve", "mistakes", "task"
]

# What each view draws, and how. A result's first view is its default.
_VIEWS: dict[View, tuple[type, Callable[..., Picture]]] = {
    "merges": (TrainedTokenizer, merges.picture),
    "encoding": (Tokenizer, encoding.picture),
    "word_map": (WordVectors, word_map.picture),
    "inside": (Inside, language_model.picture),
    "tree": (Search, tree.picture),
    "draws": (Sample, sampling.picture),
    "curve": (Evaluation, tasks.curve_picture),
    "mistakes": (Evaluation, tasks.mistakes_picture),
    "task": (Explanation, tasks.explanation_picture),
}


def picture(
    result: Result,
    *,
    view: View | None = None,
    lang: Literal["en", "zh"] = "en",
    caption: str = "",
    **options: Any,
) -> Picture:
    """A player that shows itself in Jupyter. `.save("x.html")` writes it as one offline file.

    picture(tokenizer, text="low lower")                   the merges, one by one
    picture(tokenizer, view="encoding", text="low lower")  the encoder's list and heap
    picture(vectors, word="king")                          the word map, with a word's neighbours;
                                                           also words=, size=, method=, dims=, seed=
    picture(look_inside(model, "A sentence."))             a transformer, stage by stage
    picture(search)                                        the beam's tree against greedy
    picture(sample)                                        each draw
    picture(evaluation)                                    a task's score by the number of labels;
                                                           view="mistakes" for its confusions
    picture(classifier.explain("So dull!"))                which words pushed which way

    caption: stands under the picture, before the settings. Name your corpus here.
    """
    build = _builder(result, view)
    known = list(signature(build).parameters)[1:]
    if unknown := [name for name in options if name not in known]:
        raise UserError(
            "This picture has no option “{name}”. Its options are: {options}.",
            name=unknown[0],
            options=", ".join(["view", "lang", "caption", *known]),
        )
    with speaking(lang):
        drawn = build(result, **options)
    settings = (f"{name}={value}" for name, value in _settings(result).items() if value is not None)
    line = " · ".join(filter(None, [caption, ", ".join(settings)]))
    return replace(drawn, caption=line, language=lang)


def _builder(result: object, view: View | None) -> Callable[..., Picture]:
    suited = {name: build for name, (kind, build) in _VIEWS.items() if isinstance(result, kind)}
    if not suited:
        raise UserError(
            "There is no picture of a {kind}. Pass a tokenizer, word vectors, or the result of "
            "beam_search, greedy or sample.",
            kind=type(result).__name__,
        )
    if view is not None and view not in suited:
        raise UserError(
            "A {kind} has no view “{view}”. Choose one of: {views}.",
            kind=type(result).__name__,
            view=view,
            views=", ".join(suited),
        )
    return suited[view or next(iter(suited))]


def _settings(result: Result) -> Mapping[str, object]:
    """By the names of the keywords that made the result."""
    match result:
        case Tokenizer():
            return {"unit": result.unit, "merges": len(result.pairs)}
        case Embeddings():
            shown = ["method", "dim", "window", "negatives", "min_count", "epochs", "seed"]
            return {name: getattr(result.options, name) for name in shown}
        case WordVectors():
            return {"dim": result.vectors.shape[1]}
        case Inside():
            return {"steps": result.steps[-1]}
        case Search():
            shown = ["steps", "width", "length_penalty", "no_repeat_ngram"]
            return {name: getattr(result, name) for name in shown}
        case Sample():
            return asdict(result.filters)
        case Evaluation() | Explanation():
            return {"features": result.kind}
