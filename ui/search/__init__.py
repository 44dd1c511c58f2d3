"""The Search page: beam search against greedy."""
