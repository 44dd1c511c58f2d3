import numpy as np
import pytest


class RandomModel:
    """Each whole prefix has its own seeded row. It has nothing but what the protocol asks for."""

    def __init__(self, seed, size=4, end_id=None, holes=False, normalised=True):
        self.seed, self.size, self.end_id = seed, size, end_id
        self.holes, self.normalised = holes, normalised

    def row(self, prefix):
        generator = np.random.default_rng([self.seed, len(prefix), *prefix])
        weights = generator.exponential(size=self.size) ** 2
        if self.holes:
            weights[generator.permutation(self.size)[: self.size // 3]] = 0
        with np.errstate(divide="ignore"):
            return np.log(weights / weights.sum() if self.normalised else weights)

    def log_probs(self, prefixes):
        return np.array([self.row(prefix) for prefix in prefixes])


def _every_text(model, prompt, steps, tokens=(), log_prob=0.0):
    if len(tokens) == steps or (tokens and tokens[-1] == model.end_id):
        yield tokens, log_prob
        return
    for token, step in enumerate(model.row([*prompt, *tokens])):
        if step > -np.inf:
            yield from _every_text(model, prompt, steps, (*tokens, token), log_prob + step)


@pytest.fixture(scope="session")
def random_model():
    return RandomModel


@pytest.fixture(scope="session")
def brute_force():
    def best(model, prompt, steps, penalty=0.0):
        texts = _every_text(model, prompt, steps)
        return max(texts, key=lambda text: text[1] / len(text[0]) ** penalty)

    return best
