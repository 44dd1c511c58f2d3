"""The word map's part of Copy as Python."""

from collections.abc import Mapping

from core.embeddings import WordVectors
from ui.frame.workspace import Workspace
from ui.shared.word_map import results
from ui.shared.word_map.settings import MAP_SIZE, MAP_WORD
from ui.shared.word_map.word_boxes import words_asked


def keywords(options: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def map_lines(workspace: Workspace, space: WordVectors) -> str:
    """From `vectors` to `result`: the word's neighbours, and the map with its words and points."""
    [word] = words_asked(workspace, [MAP_WORD], [results.suggested_word(workspace, space)])
    if own := results.own_words(workspace, space):
        shown = repr(list(own))
    elif results.is_clustered(workspace, space):
        shown = f"maps.clustered_words(vectors, {workspace.get(MAP_SIZE)})"
    else:
        shown = f"vectors.words[:{workspace.get(MAP_SIZE)}]"
    lines = [
        "\nfrom tokentrail.core.embeddings import word_map as maps\n",
        f"shown = {shown}",
        f"word_map = maps.map_words(vectors, shown, {keywords(results.layout_options(workspace))})",
    ]
    if results.adds_neighbours(workspace, space):
        lines.append(f"word_map = maps.with_neighbours(vectors, word_map, {word!r})")
    return "\n".join([*lines, f"result = vectors.nearest({word!r}), word_map"])
