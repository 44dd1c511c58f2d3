"""Six NLP tasks as one shape: tokens → vectors → head → output. Torch loads only when one runs."""
