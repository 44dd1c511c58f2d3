"""From a downloaded folder to a model in memory."""

import math
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..torch_threads import limit_torch_threads
from .downloading import folder_of
from .listing import TOKENIZER_BYTES, Entry

_CLASSES_BY_CONFIG = {
    "causal": "MODEL_FOR_CAUSAL_LM_MAPPING",
    "sequence": "MODEL_FOR_SEQUENCE_CLASSIFICATION_MAPPING",
    "token": "MODEL_FOR_TOKEN_CLASSIFICATION_MAPPING",
    "seq2seq": "MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING",
}
_ALIGNMENT = 16  # floats: one cache line
# transformers switches process-wide torch defaults while it builds a model.
_LOADING = threading.Lock()


@dataclass(frozen=True, eq=False)
class Loaded:
    model: Any  # a transformers model: float32, in evaluation mode, with no gradients
    tokenizer: Any  # its transformers tokenizer

    @property
    def nbytes(self) -> int:
        return sum(int(weight.nbytes) for weight in self.model.parameters()) + TOKENIZER_BYTES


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
            config = transformers.AutoConfig.from_pretrained(folder, **local)
            model_class = getattr(transformers, _CLASSES_BY_CONFIG[entry.head])[type(config)]
            model = model_class.from_pretrained(
                None, config=config, state_dict=_read_weights(folder), dtype="float32"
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
    return Loaded(model.eval().requires_grad_(False), tokenizer)


def _read_weights(folder: Path) -> dict[str, Any]:
    """Aligned float32 copies: in the mapped file they lie at odd addresses, which slow the BLAS.

    They share one block, which the system takes back whole; malloc would hold on to small ones.
    A map's pages count as memory until it is closed, so the file is opened afresh for each weight.
    The largest comes first, and the peak is then no more than the block.
    """
    import torch
    from safetensors import safe_open

    stored: list[tuple[int, str, Path]] = []
    for path in folder.glob("model*.safetensors"):
        with safe_open(path, framework="pt") as file:
            names = file.keys()
            stored += [(math.prod(file.get_slice(name).get_shape()), name, path) for name in names]
    stored.sort(reverse=True)
    sizes = [size + -size % _ALIGNMENT for size, _, _ in stored]
    slots = torch.empty(sum(sizes), dtype=torch.float32).split(sizes)
    weights = {}
    for slot, (size, name, path) in zip(slots, stored, strict=True):
        with safe_open(path, framework="pt") as file:
            weight = file.get_tensor(name)
            weights[name] = slot[:size].view(weight.shape).copy_(weight)
    return weights


def load_tokenizer(entry: Entry) -> Any:
    """A downloaded `tokenizers.Tokenizer`. Needs neither torch nor transformers."""
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(folder_of(entry) / "tokenizer.json"))
