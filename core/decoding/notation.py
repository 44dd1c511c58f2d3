"""Probabilities as they are written on the Search and Sampling pages."""

import math


def written(probability: float) -> str:
    """Two significant digits, however small.

    >>> [written(p) for p in (1, 0.2, 0.175, 0.0361, 0.00036, 0)]
    ['1.00', '0.20', '0.175', '0.036', '3.6e-4', '0']
    """
    if probability >= 0.1:
        # A worked example's 0.175 must not turn into 0.17.
        is_exact = math.isclose(probability, round(probability, 3))
        return f"{probability:.3f}".removesuffix("0") if is_exact else f"{probability:.2f}"
    if probability >= 0.001:
        return f"{probability:#.2g}"
    return f"{probability:.1e}".replace("e-0", "e-") if probability else "0"


def times(ratio: float) -> str:
    """A ratio of 1 or more, with enough digits to tell it from 1.

    >>> [times(ratio) for ratio in (1.0004, 1.8, 42242.2, 2.35e17)]
    ['1.0004', '1.8', '42,242', '2.35e+17']
    """
    if 100 <= ratio < 1e9:
        return f"{ratio:,.0f}"
    return f"{ratio:.{max(3, 1 - math.floor(math.log10(ratio - 1)))}g}"


def from_log(log_prob: float) -> str:
    return written(math.exp(log_prob))
