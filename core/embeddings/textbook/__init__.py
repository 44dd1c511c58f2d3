"""Word2vec as a textbook has it: torch modules, autograd and so few words that every number fits.

`model`, `descent`, `one_hot` and `pieces` import torch, so import them on use.
"""
