"""Language models: a table, an n-gram, a small transformer and pretrained ones."""

END_LABEL = "<end>"
