"""The pretrained models and tokenizers that may be loaded, and how they reach this machine.

Only listed names are ever fetched, only safetensors weights are read, and no code from a
repository is run. Loading reads a local folder, so it never touches the network.
"""

from .downloading import Download, download, fetch_models, is_cached
from .listing import (
    CACHE_BYTES,
    SENTENCE_ENCODER,
    TASK_MODELS,
    TOKENIZERS,
    Entry,
    entries,
    find,
    language_models,
)
from .loading import Loaded, load, load_tokenizer

__all__ = [
    "CACHE_BYTES",
    "SENTENCE_ENCODER",
    "TASK_MODELS",
    "TOKENIZERS",
    "Download",
    "Entry",
    "Loaded",
    "download",
    "entries",
    "fetch_models",
    "find",
    "is_cached",
    "language_models",
    "load",
    "load_tokenizer",
]
