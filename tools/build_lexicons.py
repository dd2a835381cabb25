"""Rebuild the word frequencies and vectors in data/lexicons. Needs `pip install wordfreq torch transformers`."""

import numpy as np
import torch
import wordfreq
from sklearn.decomposition import PCA
from transformers import AutoModel, AutoTokenizer

from hybrid_is.resources import DATA

ENCODERS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "pt": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
WORDS, WIDTH = 50_000, 96


def vectors(words: list[str], encoder: str) -> np.ndarray:
    """Each word encoded alone, reduced by principal components, with unit length in 8 bits."""
    tokenizer, network = AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder).eval()
    pieces = tokenizer(words)["input_ids"]
    encoded = np.zeros((len(words), network.config.hidden_size), np.float32)
    for length in {len(ids) for ids in pieces}:
        rows = np.flatnonzero([len(ids) == length for ids in pieces])
        for batch in np.array_split(rows, len(rows) // 256 + 1):
            with torch.inference_mode():
                encoded[batch] = network(torch.tensor([pieces[row] for row in batch])).last_hidden_state.mean(1).numpy()
    encoded /= np.linalg.norm(encoded, axis=1, keepdims=True)
    reduced = PCA(WIDTH, random_state=0).fit_transform(encoded)
    return np.round(127 * reduced / np.linalg.norm(reduced, axis=1, keepdims=True)).astype(np.int8)


def main() -> None:
    folder = DATA / "lexicons"
    for code, encoder in ENCODERS.items():
        words = wordfreq.top_n_list(code, WORDS)
        np.savez_compressed(
            folder / f"{code}.npz",
            words=np.frombuffer("\n".join(words).encode(), np.uint8),
            frequencies=np.array([round(10 * wordfreq.zipf_frequency(word, code)) for word in words], np.int8),
            vectors=vectors(words, encoder),
        )


if __name__ == "__main__":
    main()
