"""Copy as Python, for the view on screen."""

from dataclasses import asdict

from core.embeddings import WordVectors, suggestions
from ui.embeddings import results, settings
from ui.frame.workspace import Workspace
from ui.shared.corpus import words_code
from ui.shared.tokenizer.results import tokenizer_code
from ui.shared.word_map.python import keywords, map_lines
from ui.shared.word_map.results import suggested_word
from ui.shared.word_map.settings import MAP_WORD
from ui.shared.word_map.word_boxes import words_asked


def snippet(workspace: Workspace) -> str:
    view = settings.view_of(workspace)
    if view == "race":
        options = keywords(asdict(results.options(workspace, "fasttext")))
        questions = "[]"
        imports = "from tokentrail.core.embeddings.race import Options, race\n"
        if results.planted(workspace):
            imports += "from tokentrail.core.corpus.samples import planted_analogies\n"
            questions = f"planted_analogies({workspace.corpus.language!r})"
        return (
            f"{imports}\nwords = {_stream(workspace)}\noptions = Options({options})\n"
            f"result = race(words, options, {questions})"
        )
    space, lines = results.vectors(workspace), vectors_lines(workspace, "vectors")
    if view == "map" and (pinned := workspace.pinned):
        word = words_asked(workspace, [MAP_WORD], [suggested_word(workspace, space)])[0]
        return f"""
{lines}

{_text_of(pinned, workspace)}{vectors_lines(pinned, "a")}

word = {word!r}
result = [run.nearest(word) if run.has_vector(word) else [] for run in (a, vectors)]
"""
    return f"{lines}\n{_view(workspace, view, space)}"


def _text_of(a: Workspace, b: Workspace) -> str:
    if a.corpus.digest == b.corpus.digest:
        return ""
    if sample := a.corpus.sample:
        return f"text = tt.load_sample({sample!r}).text\n"
    name = a.corpus.name
    return f'text = tt.read_corpus(open({name!r}, "rb").read(), {name!r}).text\n'


def _view(workspace: Workspace, view: str, space: WordVectors) -> str:
    if view == "film":
        pair = words_asked(workspace, settings.FILM_PAIR, workspace.run(suggestions.pair, space))
        return (
            f"first, second = map(vectors.snapshot_row, {pair!r})\n"
            "result = vectors.losses, vectors.snapshots.cosines(first, second)"
        )
    if view == "analogies":
        suggested = workspace.run(suggestions.analogy, space)
        word, minus, plus = words_asked(workspace, settings.ANALOGY, suggested)
        return f"result = vectors.analogy({word!r}, minus={minus!r}, plus={plus!r})"
    if view == "export":
        return (
            "\nfrom tokentrail.core.embeddings.export import word2vec_text\n\n"
            "result = word2vec_text(vectors)  # the bytes of vectors.txt"
        )
    return map_lines(workspace, space)


def vectors_lines(run: Workspace, name: str) -> str:
    if file := run.get(settings.VECTOR_FILE):
        metadata = ', metadata=open("metadata.tsv", "rb").read()' if file.endswith(".tsv") else ""
        return f'{name} = tt.read_vectors(open({file!r}, "rb").read(){metadata})'
    options = asdict(results.options(run))
    unused = ["subsample", *([] if options["method"] == "fasttext" else settings.NGRAM_LENGTHS)]
    used = keywords({name: value for name, value in options.items() if name not in unused})
    return f"words = {_stream(run)}\n{name} = tt.train_embeddings(\n    words, {used}\n)"


def _stream(run: Workspace) -> str:
    if run.get(settings.TRAIN_ON) == "bpe":
        return f"{tokenizer_code(run)}.stream(text)"
    return f"tt.fold_words({words_code(run)})"
