"""The visitor's BPE tokenizer."""
