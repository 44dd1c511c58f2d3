"""The model that writes, its prompt and its search tree."""
