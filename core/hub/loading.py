"""From a downloaded folder to a model in memory."""

import threading
from dataclasses import dataclass
from typing import Any

from ..errors import UserError
from ..torch_threads import limit_torch_threads
from .downloading import folder_of
from .listing import Entry

_AUTO_CLASSES = {
    "causal": "AutoModelForCausalLM",
    "sequence": "AutoModelForSequenceClassification",
    "token": "AutoModelForTokenClassification",
    "seq2seq": "AutoModelForSeq2SeqLM",
    "none": "AutoModel",
}
# transformers switches process-wide torch defaults while it builds a model.
_LOADING = threading.Lock()


@dataclass(frozen=True, eq=False)
class Loaded:
    model: Any  # a transformers model: float32, in evaluation mode, with no gradients
    tokenizer: Any  # its transformers tokenizer
    tokenizer_bytes: int = 0

    @property
    def nbytes(self) -> int:
        return sum(int(weight.nbytes) for weight in self.model.parameters()) + self.tokenizer_bytes


def load(entry: Entry) -> Loaded:
    """A downloaded model with the head that its entry names."""
    folder = folder_of(entry)
    limit_torch_threads()
    with _LOADING:
        import transformers
        from safetensors import SafetensorError

        transformers.logging.disable_progress_bar()
        local = {"local_files_only": True, "trust_remote_code": False}
        try:
            model = getattr(transformers, _AUTO_CLASSES[entry.head]).from_pretrained(
                folder, dtype="float32", use_safetensors=True, **local
            )
            # A typed "<|endoftext|>" or "[SEP]" is ordinary text.
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                folder, split_special_tokens=True, **local
            )
        except (OSError, KeyError, ValueError, SafetensorError) as error:
            raise UserError(
                "{name} could not be loaded: its files are damaged, or it needs code of its own. "
                "Delete it from the Hugging Face cache and download it again, or pick another.",
                name=entry.name,
            ) from error
    for weight in model.parameters():
        if weight.data_ptr() % 64:  # as it lies in the file; aligned, it multiplies a fifth faster
            weight.data = weight.data.clone()
    return Loaded(model.eval().requires_grad_(False), tokenizer, entry.tokenizer_bytes)


def load_tokenizer(entry: Entry) -> Any:
    """A downloaded `tokenizers.Tokenizer`. Needs neither torch nor transformers."""
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(folder_of(entry) / "tokenizer.json"))
