import pytest

from core.decoding import beam_search, greedy
from core.decoding.optimum import find_optimum
from core.errors import UserError


@pytest.mark.parametrize("penalty", [0.0, 1.0, -0.5])
@pytest.mark.parametrize("end_id", [None, 0])
def test_the_optimum_equals_brute_force(random_model, brute_force, penalty, end_id):
    for seed in range(10):
        model = random_model(seed, end_id=end_id, holes=seed % 2)
        optimum = find_optimum(model, [2], steps=5, length_penalty=penalty)
        assert optimum.proven
        assert optimum.best.tokens == brute_force(model, [2], 5, penalty)[0]


def test_a_proof_is_never_claimed_wrongly_at_any_budget(random_model, brute_force):
    proofs = []
    for seed in range(4):
        model = random_model(seed, size=5)
        exact = brute_force(model, [], 5)[0]
        for budget in range(1, 70, 4):
            optimum = find_optimum(model, [], steps=5, budget=budget)
            assert optimum.opened <= budget
            assert optimum.best.tokens == exact if optimum.proven else optimum.opened == budget
            proofs.append(optimum.proven)
    assert set(proofs) == {True, False}


def test_it_opens_a_small_part_of_the_full_tree(random_model):
    model = random_model(1, size=10)
    optimum = find_optimum(model, [], steps=5, to_beat=beam_search(model, [], steps=5).best)
    assert optimum.proven
    assert optimum.opened < optimum.full_tree_leaves / 100 == 1000


def test_out_of_budget_it_is_still_as_good_as_greedy(random_model):
    model = random_model(0, size=50_000)
    optimum = find_optimum(model, [], steps=6, budget=5)
    assert not optimum.proven
    assert optimum.best.log_prob >= greedy(model, [], steps=6).best.log_prob


def test_weights_above_one_would_break_the_bound_and_are_refused(random_model):
    with pytest.raises(UserError, match="at most 1"):
        find_optimum(random_model(0, size=50, normalised=False), [], steps=3)
