"""Word2vec as a textbook has it: torch modules, autograd and so few words that every number fits.

`toy`, `examples` and `growth` need no torch. The other modules import it, so import them on use.
"""
