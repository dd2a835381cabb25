"""A frozen pretrained encoder that reads a document once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Mention
from hybrid_is.errors import ModelError

FIRST_LAYER, LAST_LAYER = 4, 10  # middle layers carry the most about reference; the ones above are not run
WINDOW, CONTEXT = 510, 150  # pieces read at once, and how many of them repeat the end of the previous window
REACH = 40  # attention is kept between a mention and this many mentions before it


@dataclass(frozen=True)
class Reading:
    """What the encoder made of a document's mentions."""

    heads: NDArray[np.float16]  # mention x width: the head word
    spans: NDArray[np.float16]  # mention x width: the mean of its words
    attention: NDArray[np.float16]  # mention x REACH x attention heads: with the 1st, 2nd ... mention before it


class Encoder:
    """A Hugging Face encoder of the BERT family, loaded by name or from a folder."""

    def __init__(self, name: str) -> None:
        try:
            import transformers
            from transformers.utils import logging

            import torch  # noqa: F401  isort: skip
        except ImportError as error:
            raise ModelError(
                f"this model needs the encoder extra ({error.name} is missing): "
                "run pip install '.[encoder]' in the hybrid-is folder"
            ) from error
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
            self._network: Any = transformers.AutoModel.from_pretrained(
                name, num_hidden_layers=LAST_LAYER, attn_implementation="eager"
            ).eval()
        except (OSError, ValueError) as error:
            raise ModelError(
                f"cannot load the encoder {name}: connect to huggingface.co once, "
                f"or give a folder that holds it with --encoder ({str(error).splitlines()[0]})"
            ) from error

    def read(self, words: Sequence[str], mentions: Sequence[Mention]) -> Reading:
        """Encode the text in overlapping windows, each word in the first window that holds it."""
        import torch

        pieces, first, last = self._pieces(words)
        config = self._network.config
        states = np.zeros((len(pieces), config.hidden_size), np.float32)
        attention = np.zeros((len(mentions), REACH, LAST_LAYER * config.num_attention_heads), np.float16)
        head_words = np.array([mention.head for mention in mentions], int)
        heads = first[head_words]
        for start in range(0, max(len(pieces) - CONTEXT, 1), WINDOW - CONTEXT):
            end, fresh = min(start + WINDOW, len(pieces)), start + CONTEXT * (start > 0)
            ids = [self._tokenizer.cls_token_id, *pieces[start:end], self._tokenizer.sep_token_id]
            with torch.inference_mode():
                output = self._network(torch.tensor([ids]), output_hidden_states=True, output_attentions=True)
            layers = torch.cat(output.hidden_states[FIRST_LAYER:]).mean(0).numpy()
            states[fresh:end] = layers[1 + fresh - start : -1]
            own = np.flatnonzero((heads >= fresh) & (heads < end))
            earlier = own[:, None] - np.arange(1, REACH + 1)
            row, back = np.nonzero((earlier >= 0) & (heads[earlier.clip(0)] >= start) & (heads[earlier.clip(0)] < end))
            here, there = heads[own[row]] - start + 1, heads[earlier[row, back]] - start + 1
            both_ways = [layer[0][:, here, there] + layer[0][:, there, here] for layer in output.attentions]
            attention[own[row], back] = torch.cat(both_ways).sqrt().T.numpy()

        def mean(spans: Sequence[tuple[int, int]]) -> NDArray[np.float16]:
            rows = [states[first[start] : last[end - 1]].mean(0) for start, end in spans]
            return np.array(rows, np.float16).reshape(len(spans), config.hidden_size)

        return Reading(mean([(m.head, m.head + 1) for m in mentions]), mean([m.span for m in mentions]), attention)

    def _pieces(self, words: Sequence[str]) -> tuple[list[int], NDArray[np.intp], NDArray[np.intp]]:
        """The text's piece ids, and where each word's pieces start and end."""
        encoded = self._tokenizer(list(words), add_special_tokens=False, split_special_tokens=True)["input_ids"]
        by_word = [ids or [self._tokenizer.unk_token_id] for ids in encoded]
        ends = np.cumsum([len(ids) for ids in by_word])
        return [piece for ids in by_word for piece in ids], np.r_[0, ends[:-1]], ends


_loaded = cache(Encoder)


def text_of(discourse: Discourse) -> tuple[tuple[str, ...], tuple[Mention, ...]]:
    """What an encoder reads: the words, each with any blank before it, and the mentions."""
    words = discourse.document.words
    spaced = (" " * (at > 0 and words[at - 1].space_after) + word.form for at, word in enumerate(words))
    return tuple(spaced), discourse.document.mentions


def read_with(name: str, words: Sequence[str], mentions: Sequence[Mention]) -> Reading:
    return _loaded(name).read(words, mentions)
