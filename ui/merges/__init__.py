"""The Merges page: how BPE is trained."""
