"""Accuracy on genres that a model has not seen, beside the shipped model's on the same documents.

python benchmarks/genres.py gum-is/train gum-is/test

The genres, sorted by name, go into four groups. Each group is scored by a model trained without it, with the rules'
starting weights. `hybrid-is evaluate --folds genre` leaves out one genre at a time, and takes much longer.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from threadpoolctl import threadpool_limits

from hybrid_is import Engine, read
from hybrid_is.batch.pool import cores
from hybrid_is.learning.training.fitting import train

GROUPS = 4


def right(seen_path: str, scored_path: str, group: int) -> tuple[int, int, int]:
    """The group's mentions, and how many the held-out model and the shipped one get right."""
    threadpool_limits(1)
    seen, shipped = list(read(seen_path)), Engine()
    left_out = sorted({document.meta["genre"] for document in seen})[group::GROUPS]
    kept = [document for document in seen if document.meta["genre"] not in left_out]
    rules = Engine(scheme="isnotes").rules_in_force()
    unseen = Engine(model=train(kept, language="en", rules=rules, detector=False, fit_weights=False))
    scored = [document for document in read(scored_path) if document.meta["genre"] in left_out]

    def count(engine: Engine) -> int:
        return sum(
            decision.label == document.annotations[decision.mention.span].status
            for document in scored
            for decision in engine.solve(document.blind()).decisions
        )

    return sum(len(document.mentions) for document in scored), count(unseen), count(shipped)


if __name__ == "__main__":
    with ProcessPoolExecutor(min(cores(), GROUPS)) as pool:
        total, held_out, whole = map(sum, zip(*pool.map(partial(right, *sys.argv[1:3]), range(GROUPS)), strict=True))
    print(f"fine accuracy: {100 * held_out / total:.1f} on unseen genres, {100 * whole / total:.1f} as shipped")
