"""Which models and tokenizers may be loaded, and what each costs."""

import os
import re
from dataclasses import dataclass
from typing import Literal

from ..errors import UserError

Head = Literal["causal", "sequence", "token", "seq2seq", "none", "tokenizer"]

MEGABYTE = 1_000_000
CACHE_BYTES = 128 * MEGABYTE  # what a language model may keep of the prefixes it has seen


@dataclass(frozen=True)
class Entry:
    code: str  # stable: links and settings hold it
    name: str
    repository: str
    head: Head
    megabytes: float  # to download
    expansion: int = 1  # 2 if the weights are stored in 16 bits: they are loaded as float32
    tokenizer_bytes: int = 40 * MEGABYTE  # loaded, its tables take many times its file

    @property
    def revision(self) -> str:
        return _REVISIONS.get(self.repository, "main")

    @property
    def memory_bytes(self) -> int:
        """The most that it takes: beside its file while it loads, and beside its cache after."""
        file = int(self.megabytes * MEGABYTE)
        cache = CACHE_BYTES if self.head == "causal" else 0
        return file * self.expansion + self.tokenizer_bytes + max(file, cache)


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
_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_XLM_R_BYTES = 300 * MEGABYTE  # its tokenizer has 250,002 tokens
SENTENCE_ENCODER = Entry(
    "sentences", "Multilingual MiniLM", _MULTILINGUAL, "none", 480, tokenizer_bytes=_XLM_R_BYTES
)
_BERT_CHINESE, _XLM_R = "google-bert/bert-base-chinese", "FacebookAI/xlm-roberta-base"
TOKENIZERS = (
    Entry("gpt2-tokenizer", "GPT-2", "openai-community/gpt2", "tokenizer", 1.4),
    Entry("bert-tokenizer", "BERT", "google-bert/bert-base-uncased", "tokenizer", 0.5),
    Entry("smollm2-tokenizer", "SmolLM2", "HuggingFaceTB/SmolLM2-135M", "tokenizer", 2.1),
    Entry("bert-chinese-tokenizer", "BERT Chinese", _BERT_CHINESE, "tokenizer", 0.3),
    Entry("xlm-roberta-tokenizer", "XLM-R", _XLM_R, "tokenizer", 9.1, tokenizer_bytes=_XLM_R_BYTES),
)

# The commits that the tests and the lesson cards were checked against.
_REVISIONS = {
    "distilbert/distilgpt2": "2290a62682d06624634c1f46a6ad5be0f47f38aa",
    "HuggingFaceTB/SmolLM2-135M": "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    _SST2: "714eb0fa89d2f80546fda750413ed43d93601a13",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "dslim/bert-base-NER": "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    "cross-encoder/nli-MiniLM2-L6-H768": "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
    _MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    _BERT_CHINESE: "8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    _XLM_R: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
}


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
    return (*language_models(), *TASK_MODELS, SENTENCE_ENCODER, *TOKENIZERS)


def find(code: str) -> Entry:
    for entry in entries():
        if entry.code == code:
            return entry
    raise UserError("“{code}” is not on this server's list of models. Pick one that is.", code=code)
