"""Each card of the Word embeddings page, held to what it says."""

import pytest

from core.embeddings import suggestions
from core.errors import UserError
from core.projection.geometry import nearest_rows
from ui.embeddings.results import embeddings, planted, raced
from ui.embeddings.settings import METHOD
from ui.frame.settings import LANGUAGE
from ui.frame.workspace import Workspace
from ui.shared.word_map.results import word_map
from ui.shared.word_map.settings import MAP_WORD, PROJECTION


def neighbours(run, word):
    return {near.word for near in embeddings(run).nearest(word)}


def test_the_replayed_pair_starts_unrelated_and_ends_close(try_card):
    trained = embeddings(try_card("embeddings.film"))
    pair = trained.snapshots.cosines(*map(trained.find, suggestions.pair(trained)))
    typical = trained.snapshots.typical_cosines()
    assert abs(pair[0]) < 0.35
    assert trained.losses[-1] < trained.losses[0]
    assert pair[-1] > typical[-1] + 0.45


@pytest.mark.parametrize(("language", "pair"), [("en", "king queen"), ("zh", "西红柿 番茄")])
def test_the_first_map_lights_a_word_beside_its_partner_among_clear_clusters(language, pair):
    workspace = Workspace()
    workspace.set(LANGUAGE, language)
    trained = embeddings(workspace)
    [word] = suggestions.word(trained)
    near = [other.word for other in trained.nearest(word)]
    assert word == pair.split()[0]
    assert pair.split()[1] in near[:3]
    drawn = word_map(workspace, trained, word)
    assert {word, *near} <= set(drawn.words)
    groups, (beside, _) = drawn.groups.of_word, nearest_rows(drawn.points, 5)
    assert (groups[beside] == groups[:, None]).mean() > 0.85


def test_tsne_keeps_more_true_neighbours_than_pca(try_card):
    workspace = try_card("embeddings.tsne")
    trained = embeddings(workspace)
    tsne = word_map(workspace, trained, None).quality
    workspace.set(PROJECTION, "pca")
    assert tsne.kept > word_map(workspace, trained, None).quality.kept + 1


def test_a_narrow_window_finds_a_kind_and_a_wide_one_a_topic(try_card):
    workspace = try_card("embeddings.window")
    word = workspace.get(MAP_WORD)
    kind, topic = {
        "orchard": ("kennel playground paddock stable coop pasture", "mango peach cherry pear"),
        "果园": ("羊圈 池塘 芦苇丛 森林 礼堂 王宫", "樱桃 葡萄 芒果 橘子 桃子 苹果"),
    }[word]
    narrow, wide = neighbours(workspace.pinned, word), neighbours(workspace, word)
    assert len(narrow & set(kind.split())) >= 3 > len(wide & set(kind.split()))
    assert len(wide & set(topic.split())) >= 3 > len(narrow & set(topic.split()))


def test_one_word_has_other_neighbours_in_another_book(try_card):
    workspace = try_card("embeddings.books")
    word = workspace.get(MAP_WORD)
    a, b = neighbours(workspace.pinned, word), neighbours(workspace, word)
    assert len(a & b) <= 2
    if word == "present":
        assert "gift" in a
    else:
        assert len(a & {"丈夫", "爷爷", "叔叔", "男孩", "哥哥", "男人", "爸爸", "王子"}) >= 6
        assert len(b & {"王后", "大山", "猫头鹰", "老田", "女孩"}) >= 2


def test_the_analogy_lands_on_queen(try_card):
    workspace = try_card("embeddings.analogy")
    trained = embeddings(workspace)
    king, man, woman = suggestions.analogy(trained)
    assert trained.analogy(king, minus=man, plus=woman)[0].word in ("queen", "王后")
    assert planted(workspace)


@pytest.mark.slow
def test_only_fasttext_finds_the_misspelt_word(try_card):
    workspace = try_card("embeddings.misspelt")
    word = workspace.get(MAP_WORD)
    assert word not in workspace.corpus.text
    assert embeddings(workspace).nearest(word)[0].word in ("grandmother", "西红柿")
    workspace.set(METHOD, "skipgram")
    with pytest.raises(UserError, match="no vector"):
        embeddings(workspace).nearest(word)


@pytest.mark.slow
def test_the_race_gives_the_three_verdicts_that_its_card_sends_the_reader_to(try_card):
    verdicts = raced(try_card("embeddings.race")).verdicts
    assert [str(verdict.claim) for verdict in verdicts] == [
        "CBOW is faster",
        "CBOW is steadier on little data",
        "Skip-gram is better for rare words",
    ]
