"""Rebuild data/lexicons. Needs the encoder extra, `pip install wordfreq`, and WordNet 3.0's dict folder.

python tools/build_lexicons.py /usr/share/wordnet
"""

import json
import sys
from pathlib import Path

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
WORDS, WIDTH, COMMON_WORDS = 50_000, 96, 300
NOUN_FILES = (  # WordNet's lexicographer files 3 to 28
    "top act animal artifact attribute body cognition communication event feeling food group location motive object "
    "person phenomenon plant possession process quantity relation shape state substance time"
)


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


def noun_classes(wordnet: Path) -> dict[str, str]:
    """The lexicographer file of each noun's first sense."""

    def entries(name: str) -> list[list[str]]:
        return [line.split() for line in (wordnet / name).read_text().splitlines() if not line.startswith(" ")]

    names = NOUN_FILES.split()
    files = {entry[0]: names[int(entry[1]) - 3] for entry in entries("data.noun")}
    return {entry[0]: files[entry[-int(entry[2])]] for entry in entries("index.noun")}


def packed(texts: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def main(wordnet: Path) -> None:
    folder = DATA / "lexicons"
    common = {
        code: {
            word: round(wordfreq.word_frequency(word, code) * 1e6) for word in wordfreq.top_n_list(code, COMMON_WORDS)
        }
        for code in sorted(set(wordfreq.available_languages()) - {"ja", "ko", "zh"})  # those need tokenizers
    }
    (folder / "common-words.json").write_text(json.dumps(common, ensure_ascii=False) + "\n", encoding="utf-8")
    for code, encoder in ENCODERS.items():
        words = wordfreq.top_n_list(code, WORDS)
        classes = noun_classes(wordnet) if code == "en" else {}
        np.savez_compressed(
            folder / f"{code}.npz",
            words=packed(words),
            classes=packed([classes.get(word, "") for word in words]),
            frequencies=np.array([round(10 * wordfreq.zipf_frequency(word, code)) for word in words], np.int8),
            vectors=vectors(words, encoder),
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
