"""The tuned baseline's accuracy and speed, in batches of nearly one length. Loading is not timed.

python benchmarks/bert/score.py baseline gum-is/test --precision int8
"""

import argparse
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from passes import MAX_PIECES, by_length, passes
from sklearn.metrics import classification_report
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from hybrid_is import read

BATCH = 16
Network = Callable[[Mapping[str, np.ndarray]], np.ndarray]


def in_torch(folder: Path, precision: str) -> Network:
    network = AutoModelForSequenceClassification.from_pretrained(folder, dtype=precision).eval()

    @torch.inference_mode()
    def run(inputs: Mapping[str, np.ndarray]) -> np.ndarray:
        return network(**{name: torch.from_numpy(array) for name, array in inputs.items()}).logits.float().numpy()

    return run


def in_int8(folder: Path) -> Network:
    """On the run time of our own encoders, quantised by channel as they are."""
    whole, small, names = folder / "float32.onnx", folder / "int8.onnx", ["input_ids", "attention_mask"]
    if not small.exists():
        network = AutoModelForSequenceClassification.from_pretrained(folder, attn_implementation="eager").eval()
        example, axes = (torch.ones(2, 8, dtype=torch.long),) * 2, {name: {0: "pass", 1: "piece"} for name in names}
        torch.onnx.export(network, example, whole, input_names=names, dynamic_axes=axes, dynamo=False)
        quantize_dynamic(whole, small, per_channel=True, reduce_range=True, op_types_to_quantize=["MatMul"])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(small, options)
    return lambda inputs: session.run(None, {name: inputs[name] for name in names})[0]


def score(folder: Path, corpus: Path, precision: str) -> None:
    tokenizer, labels = AutoTokenizer.from_pretrained(folder), AutoConfig.from_pretrained(folder).id2label
    network = in_int8(folder) if precision == "int8" else in_torch(folder, precision)
    start = time.perf_counter()
    examples = [one for document in read(corpus) for one in passes(document) if one.label]
    pieces = tokenizer([one[:2] for one in examples], truncation=True, max_length=MAX_PIECES)["input_ids"]
    gold, found = [], []
    for batch in by_length(list(map(len, pieces)), BATCH):
        logits = network(tokenizer.pad({"input_ids": [pieces[at] for at in batch]}, return_tensors="np"))
        gold += [examples[at].label for at in batch]
        found += [labels[best] for best in logits.argmax(1).tolist()]
    print(f"{len(gold) / (time.perf_counter() - start):.0f} mentions a second, threads: {torch.get_num_threads()}")
    print(classification_report(gold, found, digits=3, zero_division=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the model that tune.py saved")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--precision", choices=("float32", "bfloat16", "int8"), default="bfloat16")
    score(**vars(parser.parse_args()))
