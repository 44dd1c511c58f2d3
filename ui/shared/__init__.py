"""What several pages use: the corpus, the tokenizer, the models and the word map."""
