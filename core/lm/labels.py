"""How every model shows the token that ends a text."""

END_LABEL = "<end>"
