"""The names of `import tokentrail as tt`."""

from .bpe import train_bpe
from .corpus import read_corpus
from .corpus.samples import load_sample
from .corpus.words import fold_words, split_words
from .decoding import beam_search, greedy, next_distribution, sample
from .embeddings import train_embeddings
from .embeddings.vector_files import read_vectors
from .errors import UserError
from .hub import fetch_models
from .lm import look_inside, train_language_model
from .lm.ngram_text import train_token_ngram, train_word_ngram
from .pictures.results import picture
from .progress import progress_bar
from .projection import project
from .tasks import train_classifier, train_regressor

__all__ = [
    "UserError",
    "beam_search",
    "fetch_models",
    "fold_words",
    "greedy",
    "load_sample",
    "look_inside",
    "next_distribution",
    "picture",
    "progress_bar",
    "project",
    "read_corpus",
    "read_vectors",
    "sample",
    "split_words",
    "train_bpe",
    "train_classifier",
    "train_embeddings",
    "train_language_model",
    "train_regressor",
    "train_token_ngram",
    "train_word_ngram",
]
