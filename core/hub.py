"""The pretrained models and tokenizers that may be loaded, and how they reach this machine.

Only listed names are ever fetched, only safetensors weights are read, and no code from a
repository is run. Loading reads a local folder, so it never touches the network.
"""

import os
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Literal

from core.errors import UserError
from core.progress import OnProgress, Progress, keep_going
from core.torch_threads import limit_torch_threads

Head = Literal["causal", "sequence", "token", "seq2seq", "tokenizer"]

MEGABYTE = 1_000_000
CACHE_BYTES = 128 * MEGABYTE  # what a language model may keep of the prefixes it has seen
CONNECT_SECONDS = 5.0
_AUTO_CLASSES = {
    "causal": "AutoModelForCausalLM",
    "sequence": "AutoModelForSequenceClassification",
    "token": "AutoModelForTokenClassification",
    "seq2seq": "AutoModelForSeq2SeqLM",
}
# In the order of download. The weights come last, so a folder that has them is complete.
_MODEL_FILES = (
    *("config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json"),
    *("special_tokens_map.json", "added_tokens.json", "vocab.txt", "vocab.json", "merges.txt"),
    *("model-*.safetensors", "model.safetensors", "model.safetensors.index.json"),
)
# transformers switches process-wide torch defaults while it builds a model.
_LOADING = threading.Lock()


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
        """What it takes once loaded. A tokenizer's tables take many times its file."""
        extra = 40 * MEGABYTE + (CACHE_BYTES if self.head == "causal" else 0)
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


def is_cached(entry: Entry) -> bool:
    """Whether it can be loaded now. Looks at the disk only."""
    return _cached_folder(entry) is not None


def _cached_folder(entry: Entry) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    last_files = ["tokenizer.json"] if entry.head == "tokenizer" else _MODEL_FILES[-2:]
    paths = (try_to_load_from_cache(entry.repository, name) for name in last_files)
    return next((Path(path).parent for path in paths if isinstance(path, str)), None)


def _folder(entry: Entry) -> Path:
    folder = _cached_folder(entry)
    if folder is None:
        raise UserError(
            "{name} is not on this computer yet. Download it first ({size:g} MB).",
            name=entry.name,
            size=entry.megabytes,
        )
    return folder


@dataclass(frozen=True)
class Download:
    stopped: bool = False


class _StoppedError(Exception):
    """Unwinds a download whose `on_progress` asked to stop."""


def download(entry: Entry, *, on_progress: OnProgress = keep_going) -> Download:
    """Put the entry's files in the Hugging Face cache, unless they are there."""
    if is_cached(entry):
        return Download()
    import httpx2
    from huggingface_hub import hf_hub_download

    bar = _progress_bar(entry, on_progress)
    try:
        for name in _files_to_fetch(entry):
            hf_hub_download(entry.repository, name, tqdm_class=bar)
    except _StoppedError:
        return Download(stopped=True)
    except (OSError, httpx2.HTTPError) as error:
        raise UserError(
            "{name} could not be downloaded from Hugging Face. Check the connection and the free "
            "disk space, or run “tokentrail fetch” while online.",
            name=entry.name,
        ) from error
    return Download()


def _files_to_fetch(entry: Entry) -> list[str]:
    from huggingface_hub import model_info

    # One request with a short timeout and no retry: offline, this fails at once.
    listing = model_info(entry.repository, timeout=CONNECT_SECONDS).siblings or []
    patterns = ["tokenizer.json"] if entry.head == "tokenizer" else _MODEL_FILES
    offered = [file.rfilename for file in listing]
    names = [name for pattern in patterns for name in offered if fnmatch(name, pattern)]
    if entry.head != "tokenizer" and not any(name.endswith(".safetensors") for name in names):
        raise UserError(
            "{name} has no safetensors weights, and no other kind is safe to load. "
            "Pick another model.",
            name=entry.name,
        )
    return names


def _progress_bar(entry: Entry, on_progress: OnProgress) -> Any:
    """A silent tqdm class, which is how the hub's client reports the bytes it receives."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        furthest = 0.0  # the weights are nearly all of the bytes, so the longest bar is the whole

        def __init__(self, **options: Any) -> None:
            super().__init__(**{**options, "disable": True})

        def update(self, n: float = 1) -> None:
            self.n += n
            Bar.furthest = max(Bar.furthest, self.n)
            if on_progress(Progress(min(1.0, Bar.furthest / (entry.megabytes * MEGABYTE)))):
                raise _StoppedError

    return Bar


def fetch_models(announce: Callable[[str], object] = print) -> None:
    """Download everything on the list, ahead of an offline class."""
    for entry in entries():
        announce(f"{entry.repository} ({entry.head}, {entry.megabytes:g} MB)")
        download(entry)


@dataclass(frozen=True, eq=False)
class Loaded:
    model: Any  # a transformers model: float32, in evaluation mode, with no gradients
    tokenizer: Any  # its transformers tokenizer


def load(entry: Entry) -> Loaded:
    """A downloaded model with the head that its entry names."""
    folder = _folder(entry)
    limit_torch_threads()
    with _LOADING:
        import transformers
        from safetensors import SafetensorError

        transformers.logging.disable_progress_bar()
        local = {"local_files_only": True, "trust_remote_code": False}
        auto_class = getattr(transformers, _AUTO_CLASSES[entry.head])
        try:
            model = auto_class.from_pretrained(
                folder, use_safetensors=True, dtype="float32", **local
            )
            # A typed "<|endoftext|>" or "[SEP]" is ordinary text.
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                folder, split_special_tokens=True, **local
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise UserError(
                "{name} could not be loaded: its files are damaged, or it needs code of its own. "
                "Delete it from the Hugging Face cache and download it again, or pick another.",
                name=entry.name,
            ) from error
    # The weights are mapped from the file at any odd address, where the BLAS reads them slowly.
    for weight in model.parameters():
        weight.data = weight.data.clone()
    return Loaded(model.eval().requires_grad_(False), tokenizer)


def load_tokenizer(entry: Entry) -> Any:
    """A downloaded `tokenizers.Tokenizer`. Needs neither torch nor transformers."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(_folder(entry) / "tokenizer.json"))
    tokenizer.encode_special_tokens = True
    return tokenizer
