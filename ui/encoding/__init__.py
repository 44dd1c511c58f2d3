"""The Encoding page: how BPE is applied."""
