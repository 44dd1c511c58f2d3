import numpy as np
import pytest

from core.embeddings import queries, suggestions
from core.errors import UserError
from core.projection.geometry import nearest_rows
from ui.embeddings.results import embeddings, planted, raced
from ui.embeddings.settings import METHOD, TRAIN_ON
from ui.frame.settings import LANGUAGE
from ui.frame.workspace import Workspace
from ui.jobs.client import Pending
from ui.shared.word_map.results import word_map
from ui.shared.word_map.settings import ISOLATED, MAP_WORD, PROJECTION


def finished(result, *arguments):
    while True:
        try:
            return result(*arguments)
        except Pending as pending:
            pending.job.done.wait()


def test_the_filmed_pair_starts_unrelated_and_stays_close(try_card):
    trained = finished(embeddings, try_card("embeddings.film"))
    pair = trained.film.cosines(*map(trained.find, suggestions.pair(trained)))
    typical = trained.film.typical_cosines()
    assert abs(pair[0]) < 0.35
    assert typical.max() > 0.6 > typical[-1]
    assert pair[-1] > typical[-1] + 0.25


@pytest.mark.parametrize(("language", "pair"), [("en", "king queen"), ("zh", "西红柿 番茄")])
def test_the_first_map_lights_a_word_beside_its_partner_among_clear_clusters(language, pair):
    workspace = Workspace()
    workspace.set(LANGUAGE, language)
    trained = finished(embeddings, workspace)
    [word] = suggestions.word(trained)
    near = queries.neighbours(trained, word)
    assert f"{word} {near[0].word}" == pair
    laid_out = finished(word_map, workspace, trained)
    assert {n.row for n in near} <= set(laid_out.grouping.rows.tolist())
    groups, (beside, _) = laid_out.grouping.groups, nearest_rows(laid_out.projection.points, 5)
    assert (groups[beside] == groups[:, None]).mean() > 0.9


def test_tsne_is_more_trustworthy_than_pca(try_card):
    workspace = try_card("embeddings.tsne")
    trained = finished(embeddings, workspace)
    tsne = finished(word_map, workspace, trained)
    workspace.set(PROJECTION, "pca")
    assert tsne.trustworthiness > finished(word_map, workspace, trained).trustworthiness + 0.1


def test_the_analogy_lands_on_queen(try_card):
    workspace = try_card("embeddings.analogy")
    trained = finished(embeddings, workspace)
    king, man, woman = suggestions.analogy(trained)
    assert queries.analogy(trained, man, king, woman)[0].word in ("queen", "王后")
    assert planted(workspace)


def test_only_fasttext_finds_the_misspelt_word(try_card):
    workspace = try_card("embeddings.misspelt")
    word = workspace.get(MAP_WORD)
    assert word not in workspace.corpus.text
    nearest = queries.neighbours(finished(embeddings, workspace), word)[0]
    assert nearest.word in ("grandmother", "西红柿")
    workspace.set(METHOD, "skipgram")
    with pytest.raises(UserError, match="no vector"):
        queries.neighbours(finished(embeddings, workspace), word)


def test_cbow_is_not_the_steadier_method(try_card):
    runners = finished(raced, try_card("embeddings.race")).runners
    assert np.mean(runners["cbow"].agreement) < np.mean(runners["skipgram"].agreement)


def test_vectors_can_be_trained_on_bpe_tokens():
    workspace = Workspace()
    workspace.set(TRAIN_ON, "bpe")
    trained = finished(embeddings, workspace)
    assert suggestions.pair(trained) == ("king", "queen")
    assert trained.words[trained.find("king")] == "king</w>"
    assert "queen</w>" in [n.word for n in queries.neighbours(trained, "king</w>", 20)]


@pytest.mark.parametrize("rows", [(), (0,), (3, 7, 8), tuple(range(0, 5000, 7))])
def test_isolated_words_survive_a_link(rows):
    assert ISOLATED.parse(ISOLATED.write(rows)) == rows


@pytest.mark.parametrize("text", ["not base64!", "番茄", "A" * 2000])
def test_a_broken_list_of_isolated_words_is_refused(text):
    with pytest.raises(ValueError):
        ISOLATED.parse(text)
