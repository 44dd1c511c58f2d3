"""Which models and tokenizers may be loaded, and what each costs."""

import os
import re
from dataclasses import dataclass
from typing import Literal

from ..errors import UserError

Head = Literal["causal", "sequence", "token", "seq2seq", "tokenizer"]

MEGABYTE = 1_000_000
CACHE_BYTES = 128 * MEGABYTE  # what a language model may keep of the prefixes it has seen
TOKENIZER_BYTES = 40 * MEGABYTE  # its tables take many times its file


@dataclass(frozen=True)
class Entry:
    code: str  # stable: links and settings hold it
    name: str
    repository: str
    head: Head
    megabytes: float  # to download
    expansion: int = 1  # 2 if the weights are stored in 16 bits: they are loaded as float32

    @property
    def memory_bytes(self) -> int:
        """The most that it takes, while it loads and after."""
        extra = TOKENIZER_BYTES + (CACHE_BYTES if self.head == "causal" else 0)
        return int(self.megabytes * self.expansion * MEGABYTE) + extra


_LANGUAGE_MODELS = (
    Entry("distilgpt2", "distilgpt2", "distilbert/distilgpt2", "causal", 356),
    Entry("smollm2", "SmolLM2-135M", "HuggingFaceTB/SmolLM2-135M", "causal", 272, expansion=2),
)
_SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
TASK_MODELS = (
    Entry("classification", "DistilBERT SST-2", _SST2, "sequence", 268),
    Entry("regression", "MiniLM MS MARCO", "cross-encoder/ms-marco-MiniLM-L6-v2", "sequence", 92),
    Entry("entities", "BERT NER", "dslim/bert-base-NER", "token", 434),
    Entry("entailment", "MiniLM NLI", "cross-encoder/nli-MiniLM2-L6-H768", "sequence", 331),
    Entry("translation", "T5-small", "google-t5/t5-small", "seq2seq", 243),
)
TOKENIZERS = (
    Entry("gpt2-tokenizer", "GPT-2", "openai-community/gpt2", "tokenizer", 1.4),
    Entry("bert-tokenizer", "BERT", "google-bert/bert-base-uncased", "tokenizer", 0.5),
    Entry("smollm2-tokenizer", "SmolLM2", "HuggingFaceTB/SmolLM2-135M", "tokenizer", 2.1),
    Entry(
        "bert-chinese-tokenizer", "BERT Chinese", "google-bert/bert-base-chinese", "tokenizer", 0.3
    ),
    Entry("xlm-roberta-tokenizer", "XLM-R", "FacebookAI/xlm-roberta-base", "tokenizer", 9.1),
)


def language_models() -> tuple[Entry, ...]:
    """Ours, then the host's: TOKENTRAIL_MODELS="openai-community/gpt2=551, owner/name=MB"."""
    listed = os.environ.get("TOKENTRAIL_MODELS", "").split(",")
    return (*_LANGUAGE_MODELS, *(_host_entry(item.strip()) for item in listed if item.strip()))


def _host_entry(item: str) -> Entry:
    match = re.fullmatch(r"(\w[\w.-]*/(\w[\w.-]*))\s*=\s*([1-9]\d*)", item, re.ASCII)
    if match is None:
        raise UserError(
            "TOKENTRAIL_MODELS holds “{item}”. Write each model as owner/name=megabytes, "
            "with commas between them.",
            item=item,
        )
    repository, name, megabytes = match.groups()
    return Entry(repository, name, repository, "causal", int(megabytes), expansion=2)


def entries() -> tuple[Entry, ...]:
    return (*language_models(), *TASK_MODELS, *TOKENIZERS)


def find(code: str) -> Entry:
    for entry in entries():
        if entry.code == code:
            return entry
    raise UserError("“{code}” is not on this server's list of models. Pick one that is.", code=code)
