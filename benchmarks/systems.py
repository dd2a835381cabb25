"""The systems that run.py times other than the command line, each in a process of its own, printing JSON Lines."""

import json
import random
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

XRENNER_STATUSES = {"giv": "old", "acc": "mediated", "new": "new"}


def api(path: str) -> None:
    """The seconds that the Python API takes to read and solve an input, with the model already loaded."""
    from hybrid_is import Engine, read

    engine = Engine()
    engine.solve(next(read(path)))
    start = time.perf_counter()
    mentions = sum(len(engine.solve(document).decisions) for document in read(path))
    print(json.dumps({"seconds": time.perf_counter() - start, "mentions": mentions}))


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


def roberta(path: str, sample: str, encoder: str) -> None:
    """The seconds of one encoder pass for each mention of a sample, loading aside.

    A pass reads the previous sentence, the mention's own and the mention. Passes are batched by length, to pad little.
    """
    import torch
    from transformers import AutoModel, AutoTokenizer

    from hybrid_is import read

    pairs = []
    for document in read(path):
        for mention in document.mentions:
            number = document.words[mention.start].sentence
            context = document.text(document.sentences[max(number - 1, 0)].start, document.sentences[number].end)
            pairs.append((context, document.text(*mention.span)))
    pairs = sorted(random.Random(0).sample(pairs, min(int(sample), len(pairs))), key=lambda pair: len("".join(pair)))
    tokenizer, network = AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder).eval()
    with torch.inference_mode():
        network(**tokenizer("A first pass is slower than the rest.", return_tensors="pt"))
        start = time.perf_counter()
        for first in range(0, len(pairs), 16):
            batch = pairs[first : first + 16]
            network(**tokenizer(batch, padding=True, truncation=True, max_length=128, return_tensors="pt"))
    print(json.dumps({"seconds": time.perf_counter() - start, "mentions": len(pairs)}))


if __name__ == "__main__":
    {"api": api, "xrenner": xrenner, "roberta": roberta}[sys.argv[1]](*sys.argv[2:])
