from core.decoding import Fate, beam_search
from core.decoding.comparison import compare_with_greedy
from core.decoding.explore import expand
from core.decoding.tree import Tree
from core.lm.table_examples import EXAMPLES


def test_a_path_that_left_the_beam_is_pruned_once_and_unsearched_after():
    result = compare_with_greedy(EXAMPLES["wider"].model(), [0], 3, width=2)
    tree = Tree(result.beam, pruned=0)
    tree.add_path(result.greedy)
    fates = [tree.nodes[result.greedy.tokens[:length]].fate for length in (1, 2, 3)]
    assert fates == [Fate.KEPT, Fate.PRUNED, None]
    assert tree.lasts_until()[result.greedy.tokens[:1]] == 1


def test_expanded_children_appear_with_their_parent(random_model):
    model = random_model(0, size=9)
    search = beam_search(model, [], steps=3, width=2)
    tree, pruned = Tree(search), search.levels[0].paths(Fate.PRUNED)[0]
    tree.add_children(expand(model, [], pruned))
    assert [(node.fate, node.appears) for node in tree.children(pruned.tokens)] == [(None, 1)] * 3


def test_in_the_order_of_a_walk_no_edges_cross(random_model):
    tree = Tree(beam_search(random_model(0, size=9), [], steps=8, width=5))
    order = [node.path.tokens for node in tree.walk()]
    assert sorted(order) == sorted(tree.nodes)
    for depth in range(1, 9):
        parents = [order.index(tokens[:-1]) for tokens in order if len(tokens) == depth]
        assert parents == sorted(parents)
