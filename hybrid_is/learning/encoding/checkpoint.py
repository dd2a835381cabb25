"""An encoder's files, from the Hugging Face hub or a folder."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import BertWordPieceTokenizer, Tokenizer

from hybrid_is.errors import ModelError
from hybrid_is.learning.layers import Floats

FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert", "electra")
CONFIG, WEIGHTS = "config.json", "model.safetensors"
FILES = (CONFIG, WEIGHTS, "tokenizer.json", "tokenizer_config.json", "vocab.txt")
OLD_NAMES = {"LayerNorm.weight": "LayerNorm.gamma", "LayerNorm.bias": "LayerNorm.beta"}  # as the first BERTs have them


@dataclass(frozen=True)
class Checkpoint:
    name: str
    folder: Path
    revision: str | None

    def refusal(self, cause: str) -> ModelError:
        return ModelError(f"cannot use the encoder {self.name}: {cause}")

    @cached_property
    def config(self) -> dict[str, Any]:
        try:
            config: dict[str, Any] = json.loads((self.folder / CONFIG).read_bytes())
        except (OSError, ValueError) as error:
            raise self.refusal(f"it has no readable {CONFIG}; give its folder with --encoder") from error
        if config.get("model_type") not in FAMILIES or config.get("hidden_act", "gelu") != "gelu":
            raise self.refusal(f"its type is {config.get('model_type')}, and these run: {', '.join(FAMILIES)}")
        return config

    def weight(self, name: str, rows: slice = slice(None)) -> Floats:
        """A tensor by its name within the encoder. The file is opened anew, so that what was read leaves memory."""
        endings = [name, *(name.replace(new, old) for new, old in OLD_NAMES.items())]
        try:
            with safe_open(self.folder / WEIGHTS, "numpy") as tensors:
                for key in tensors.keys():  # noqa: SIM118  (it is no dictionary)
                    if key in endings or key.partition(".")[2] in endings:
                        part = tensors.get_slice(key)
                        return part[slice(*rows.indices(part.get_shape()[0]))].astype(np.float32)
        except (OSError, SafetensorError, TypeError) as error:
            raise self.refusal(
                f"it has no readable {WEIGHTS}; transformers' save_pretrained writes one ({error})"
            ) from error
        raise self.refusal(f"its {WEIGHTS} lacks {name}")

    def fingerprint(self, layers: int) -> str:
        """A digest of a sample of each layer's weights, which any further training would change."""
        names = ["embeddings.word_embeddings.weight"]
        names += [
            f"encoder.layer.{n}.{part}.weight"
            for n in range(layers)
            for part in ("attention.self.query", "output.dense")
        ]
        return sha256(b"".join(self.weight(name, slice(8)).astype(np.float16).tobytes() for name in names)).hexdigest()[
            :32
        ]

    def tokenizer(self) -> Any:
        if (self.folder / "tokenizer.json").is_file():
            tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        elif (self.folder / "vocab.txt").is_file():
            path = self.folder / "tokenizer_config.json"
            lowercase = json.loads(path.read_bytes()).get("do_lower_case", True) if path.is_file() else True
            tokenizer = Tokenizer.from_str(
                BertWordPieceTokenizer(str(self.folder / "vocab.txt"), lowercase=lowercase).to_str()
            )
        else:
            raise self.refusal("it has neither tokenizer.json nor vocab.txt")
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # a text's own `</s>` is text
        return tokenizer


def fetch(name: str, revision: str | None) -> Checkpoint:
    """A folder, or else the hub's files at a commit. The hub is asked only for what its cache lacks."""
    if Path(name).is_dir():
        return Checkpoint(name, Path(name), None)
    from huggingface_hub import snapshot_download

    def snapshot(*, is_local: bool) -> Checkpoint:
        folder = Path(snapshot_download(name, revision=revision, allow_patterns=list(FILES), local_files_only=is_local))
        return Checkpoint(name, folder, folder.name)

    with suppress(OSError, ValueError):
        cached = snapshot(is_local=True)
        if all((cached.folder / file).is_file() for file in FILES[:3]):
            return cached
    try:
        return snapshot(is_local=False)
    except (OSError, ValueError) as error:
        raise ModelError(
            f"cannot load the encoder {name}: connect to huggingface.co once, "
            f"or give a folder that holds it with --encoder ({str(error).splitlines()[0]})"
        ) from error
