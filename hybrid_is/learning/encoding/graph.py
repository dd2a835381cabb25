"""The layers of a BERT-style encoder as an ONNX graph, built straight from its weights, so that torch is not needed."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weight = Callable[[str], NDArray[np.float32]]  # a tensor by its name in the checkpoint
LEVELS = 63  # weights take 7 bits, since processors without VNNI overflow on 8
OPSETS = {"": 17, "com.microsoft": 1}


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weight: Weight, config: Mapping[str, Any], is_quantised: bool) -> None:
        self.weight, self.config, self.is_quantised = weight, config, is_quantised
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.names = (f"t{number}" for number in count())

    def node(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = []
        for given in inputs:
            names.append(given if isinstance(given, str) else next(self.names))
            if not isinstance(given, str):
                self.constants.append(numpy_helper.from_array(given, names[-1]))
        self.nodes.append(helper.make_node(kind, names, [result := next(self.names)], **attributes))
        return result

    def linear(self, states: str, *parts: str) -> str:
        """One or several dense layers of the checkpoint, side by side."""
        matrix, bias = (np.concatenate([self.weight(f"{part}.{end}") for part in parts]) for end in ("weight", "bias"))
        if not self.is_quantised:
            return self.node("Add", self.node("MatMul", states, matrix.T), bias)
        scales = np.abs(matrix).max(1).clip(1e-9) / LEVELS
        rounded = np.rint(matrix.T / scales).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", states, rounded, scales, "", bias, domain="com.microsoft")

    def normalised(self, states: str, part: str) -> str:
        scale, bias = self.weight(f"{part}.weight"), self.weight(f"{part}.bias")
        return self.node("LayerNormalization", states, scale, bias, epsilon=self.config.get("layer_norm_eps", 1e-12))

    def layer(self, states: str, part: str) -> tuple[str, str]:
        """The next states (text x piece x width), and the attention (text x head x piece x piece)."""
        heads = self.config["num_attention_heads"]
        size = self.config["hidden_size"] // heads

        def by_head(name: str, order: list[int]) -> str:
            projected = self.linear(states, f"{part}.attention.self.{name}")
            return self.node("Transpose", self.node("Reshape", projected, np.array([0, 0, heads, size])), perm=order)

        query, key, value = by_head("query", [0, 2, 1, 3]), by_head("key", [0, 2, 3, 1]), by_head("value", [0, 2, 1, 3])
        attention = self.node("Softmax", self.node("FusedMatMul", query, key, alpha=size**-0.5, domain="com.microsoft"))
        attended = self.node("Transpose", self.node("MatMul", attention, value), perm=[0, 2, 1, 3])
        attended = self.linear(self.node("Reshape", attended, np.array([0, 0, -1])), f"{part}.attention.output.dense")
        states = self.normalised(self.node("Add", states, attended), f"{part}.attention.output.LayerNorm")
        inner = self.node("Gelu", self.linear(states, f"{part}.intermediate.dense"), domain="com.microsoft")
        summed = self.node("Add", states, self.linear(inner, f"{part}.output.dense"))
        return self.normalised(summed, f"{part}.output.LayerNorm"), attention


def encoder_graph(weight: Weight, config: Mapping[str, Any], layers: range, *, is_quantised: bool) -> bytes:
    """A model that runs the encoder up to the last of `layers`, which count from 1.

    It takes `embedded` (text x piece x width, before normalisation) and `sites` (some pieces). It gives the mean
    states of the layers, and then each layer's attention among the sites (text x head x site x site).
    """
    graph = _Graph(weight, config, is_quantised)
    states, among_sites = [graph.normalised("embedded", "embeddings.LayerNorm")], []
    for number in range(layers[-1]):
        following, attention = graph.layer(states[-1], f"encoder.layer.{number}")
        states.append(following)
        among_sites.append(graph.node("Gather", graph.node("Gather", attention, "sites", axis=2), "sites", axis=3))
    outputs = [graph.node("Mean", *(states[number] for number in layers)), *among_sites]
    built = helper.make_graph(
        graph.nodes,
        "encoder",
        [
            helper.make_tensor_value_info("embedded", TensorProto.FLOAT, ["text", "piece", config["hidden_size"]]),
            helper.make_tensor_value_info("sites", TensorProto.INT64, ["site"]),
        ],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        graph.constants,
    )
    opsets = [helper.make_opsetid(*opset) for opset in OPSETS.items()]
    return helper.make_model(built, opset_imports=opsets, ir_version=8).SerializeToString()
