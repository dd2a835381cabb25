"""Accuracy on genres that a model has not seen, and after `train --from` on two and on five documents of each.

python benchmarks/adaptation.py gum-is FOLDER [--genres NAME,...]

One model is trained without the genres, and kept in FOLDER. For each genre it is adapted on documents of the train
part, in two draws, and scored on the genre's others from all three parts, with mentions given and with them detected.
"""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from hybrid_is import Document, Engine, evaluate, load_model, read, save_model, train

GENRES = "court,fiction,letter,news,vlog"
FOR_SETTINGS = "academic", "whow"  # left out of training too, so that settings can be chosen on other genres
SIZES, DRAWS = (2, 5), 2


def scores(engine_model: object, documents: Sequence[Document]) -> list[float]:
    """Fine accuracy with mentions given, and labelled F1 with them detected."""
    found = []
    for mentions, measure in (("given", "Fine accuracy"), ("detect", "Labelled mention F1")):
        results = evaluate(
            documents, engine=Engine(model=engine_model, mentions=mentions), methods=["asp"], groups=False
        )
        found += [row[1] for row in results.tables[0].rows if row[0] == measure]
    return found


def main(corpus: Path, folder: Path, genres: Sequence[str]) -> None:
    seen, rest = list(read(corpus / "train")), list(read(corpus / "dev", corpus / "test"))
    if not folder.exists():
        unseen = {*genres, *FOR_SETTINGS}
        save_model(train(document for document in seen if document.meta["genre"] not in unseen), folder)
    model, gains = load_model(folder), {size: [] for size in SIZES}
    print("genre, documents, accuracy before, its gain, labelled F1 before, its gain, seconds to adapt")
    for genre in genres:
        pool = [document for document in seen if document.meta["genre"] == genre]
        draws = {size: [] for size in SIZES}
        for draw in range(DRAWS):
            shuffled = random.Random(draw).sample(pool, len(pool))
            scored = shuffled[max(SIZES) :] + [document for document in rest if document.meta["genre"] == genre]
            before = scores(model, scored)
            for size in SIZES:
                started = time.perf_counter()
                adapted = train(shuffled[:size], start=model)
                seconds, after = time.perf_counter() - started, scores(adapted, scored)
                draws[size].append((before[0], after[0] - before[0], before[1], after[1] - before[1], seconds))
        for size in SIZES:
            gains[size].append(row := list(map(mean, zip(*draws[size], strict=True))))
            print(genre, size, *(f"{figure:.2f}" for figure in row), flush=True)
    for size in SIZES:
        print("mean", size, *(f"{mean(column):.2f}" for column in zip(*gains[size], strict=True)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--genres", default=GENRES)
    arguments = parser.parse_args()
    main(arguments.corpus, arguments.folder, arguments.genres.split(","))
