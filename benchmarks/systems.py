"""The systems that run.py times other than the command line, each in a process of its own, printing JSON Lines."""

import json
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

XRENNER_STATUSES = {"giv": "old", "acc": "mediated", "new": "new"}


def api(path: str) -> None:
    """The seconds that the Python API takes to read and solve an input, with the model already loaded."""
    from hybrid_is import Engine, read

    engine = Engine()
    engine.solve(next(read(path)))
    start = time.perf_counter()
    mentions = sum(len(engine.solve(document).decisions) for document in read(path))
    print(json.dumps({"seconds": time.perf_counter() - start, "mentions": mentions}))


def review(path: str) -> None:
    """The median seconds of an edit in `review`, from the request to the new view."""
    from hybrid_is import Engine, read
    from hybrid_is.review.desk import Desk
    from hybrid_is.review.journal import Journal

    with TemporaryDirectory() as scratch:
        desk = Desk(Engine(), list(read(path)), Journal(Path(scratch, "corrections.jsonl")))
        seconds = []
        for record in desk.solved(0).labelling.records()[:9]:
            start = time.perf_counter()
            desk.edit(0, [record])
            seconds.append(time.perf_counter() - start)
    print(json.dumps({"seconds": median(seconds)}))


def xrenner(folder: str) -> None:
    """xrenner's mentions and statuses, from trees. It writes its cheapest format that holds a status."""
    from xrenner import Xrenner

    system = Xrenner(override="GUM", rule_based=True, no_seq=True)
    for path in sorted(Path(folder).iterdir()):
        name = path.read_text("utf-8").partition("# newdoc id = ")[2].partition("\n")[0]
        try:
            with redirect_stdout(sys.stderr):
                system.analyze(str(path), "onto")
        except Exception:
            print(json.dumps({"doc": name, "failed": True}))
            continue
        for mention in (mention for starting in system.markstart_dict.values() for mention in starting):
            label = XRENNER_STATUSES[mention.infstat]
            print(json.dumps({"doc": name, "start": mention.start - 1, "end": mention.end, "label": label}))


if __name__ == "__main__":
    {"api": api, "review": review, "xrenner": xrenner}[sys.argv[1]](*sys.argv[2:])
