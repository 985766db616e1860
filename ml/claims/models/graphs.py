"""Writing the two transformers as ONNX graphs, straight from their published weights and without torch.

Both graphs take word vectors of shape (texts, tokens, width). They have no attention mask, so the texts of
one call have the same number of tokens. Weights are 8-bit, and so are activations, with a scale for each
token: one scale for a whole call ruins DeBERTa, and lets one text change the result of another.
"""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from ml.claims.models.runtime import PROBE_SIZE

Weights = Callable[[str], NDArray[np.float32]]  # by the published name

LAYERS, HEADS = 12, 12


def int8_rows(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The matrix in whole numbers, and the scale of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), np.float32(1e-8)) / np.float32(127)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def bert(weights: Weights) -> ModelProto:
    """Gives the mean of the tokens' last states. Takes the tokens' `positions` too."""
    graph = _Graph(weights, width=384, epsilon=1e-12)
    table = weights("embeddings.position_embeddings.weight")
    table += weights("embeddings.token_type_embeddings.weight")[0]
    placed = graph.op("Add", "words", graph.op("Gather", table, "positions"))
    states = graph.norm(placed, "embeddings.LayerNorm")
    for number in range(LAYERS):
        layer = f"encoder.layer.{number}"
        source = graph.quantised(states)
        query, key, value = (
            graph.heads(graph.linear(source, f"{layer}.attention.self.{part}"))
            for part in ("query", "key", "value")
        )
        scores = graph.op("MatMul", query, graph.op("Transpose", key, perm=[0, 1, 3, 2]))
        states = graph.rest_of_layer(layer, states, scores, value, score_terms=1)
    return graph.model({"mean": graph.op("ReduceMean", states, [1], keepdims=0)})


def deberta(weights: Weights) -> ModelProto:
    """Gives the classifier's `logits`.

    Its `positions` are the buckets of the distances from 1 - tokens to tokens, in order.
    """
    graph = _Graph(weights, width=768, epsilon=1e-7)
    distances = weights("deberta.encoder.rel_embeddings.weight")
    distances = (distances - distances.mean(1, keepdims=True)) / np.sqrt(
        distances.var(1, keepdims=True) + 1e-7
    )
    distances = distances * weights("deberta.encoder.LayerNorm.weight") + weights(
        "deberta.encoder.LayerNorm.bias"
    )
    mirrored = graph.op("Sub", np.array(len(distances)), "positions")

    def by_distance(states: str, projection: str, buckets: str) -> str:
        """For tokens i and j, the state of i against the projected distance between them."""
        table = distances @ weights(f"{projection}.weight").T + weights(f"{projection}.bias")
        columns = graph.op("Gather", table.astype(np.float32), buckets)
        columns = graph.op("Transpose", graph.op("Reshape", columns, [0, HEADS, -1]), perm=[1, 2, 0])
        return graph.skewed(graph.op("MatMul", states, columns))

    states = graph.norm("words", "deberta.embeddings.LayerNorm")
    for number in range(LAYERS):
        layer = f"deberta.encoder.layer.{number}"
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        source = graph.quantised(states)
        query, key, value = (graph.heads(graph.linear(source, name)) for name in names)
        scores = graph.op(
            "Sum",
            graph.op("MatMul", query, graph.op("Transpose", key, perm=[0, 1, 3, 2])),
            by_distance(query, names[1], mirrored),
            graph.op("Transpose", by_distance(key, names[0], "positions"), perm=[0, 1, 3, 2]),
        )
        if number == LAYERS - 1:  # only the first token is read from here on
            scores, states = graph.slice(scores, 2, [0], [1]), graph.slice(states, 1, [0], [1])
        states = graph.rest_of_layer(layer, states, scores, value, score_terms=3)
    pooled = graph.op("Gelu", graph.exact_linear(graph.op("Squeeze", states, [1]), "pooler.dense"))
    return graph.model({"logits": graph.exact_linear(pooled, "classifier")})


def overflow_probe() -> ModelProto:
    """Multiplies a square of `bytes` by the largest 8-bit weights, to show whether this processor can."""
    weights = numpy_helper.from_array(np.full((PROBE_SIZE, PROBE_SIZE), 127, np.int8), "weights")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["bytes", "weights"], ["sums"])],
        "probe",
        [helper.make_tensor_value_info("bytes", TensorProto.UINT8, [PROBE_SIZE, PROBE_SIZE])],
        [helper.make_tensor_value_info("sums", TensorProto.INT32, None)],
        [weights],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)


class _Graph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, weights: Weights, width: int, epsilon: float) -> None:
        self._weights, self._width, self._epsilon = weights, width, epsilon
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._names = (f"n{number}" for number in count())

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """An input is a result's name, or else a constant."""
        named = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, named, [result := next(self._names)], **attributes))
        return result

    def norm(self, states: str, name: str) -> str:
        gain, bias = self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        return self.op("LayerNormalization", states, gain, bias, epsilon=self._epsilon)

    def quantised(self, states: str) -> tuple[str, str]:
        """In bytes around 128, with each token's scale."""
        scale = self.op("Max", self.op("ReduceMax", self.op("Abs", states), [-1]), np.float32(1e-8))
        return self.op(
            "QuantizeLinear", self.op("Div", states, scale), np.float32(1 / 127), np.uint8(128)
        ), scale

    def linear(self, source: tuple[str, str], name: str) -> str:
        matrix, scales = int8_rows(self._weights(f"{name}.weight"))
        inputs = source[0], matrix.T, np.float32(1 / 127), scales, np.uint8(128)
        product = self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, source[1]), self._weights(f"{name}.bias"))

    def exact_linear(self, states: str, name: str) -> str:
        return self.op(
            "Gemm", states, self._weights(f"{name}.weight"), self._weights(f"{name}.bias"), transB=1
        )

    def heads(self, states: str) -> str:
        return self.op("Transpose", self.op("Reshape", states, [0, 0, HEADS, -1]), perm=[0, 2, 1, 3])

    def slice(self, values: str, axis: int, start: str | Sequence[int], end: str | Sequence[int]) -> str:
        return self.op("Slice", values, start, end, [axis])

    def skewed(self, scores: str) -> str:
        """From a column for each distance to one for each token, by reading the rows one place shorter."""
        tokens = self.op("Shape", "words", start=1, end=2)
        flat = self.slice(self.op("Reshape", scores, [0, 0, -1]), 2, self.op("Sub", tokens, [1]), [-1])
        rows = self.op("Reshape", flat, self.op("Concat", [0, 0], tokens, [-1], axis=0))
        return self.slice(rows, 3, [0], tokens)

    def rest_of_layer(self, layer: str, states: str, scores: str, value: str, score_terms: int) -> str:
        """All that follows the attention scores, which is the same in both models."""
        scale = np.float32((score_terms * self._width / HEADS) ** -0.5)
        mixed = self.op("MatMul", self.op("Softmax", self.op("Mul", scores, scale)), value)
        mixed = self.op("Reshape", self.op("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, -1])
        attended = self.linear(self.quantised(mixed), f"{layer}.attention.output.dense")
        states = self.norm(self.op("Add", attended, states), f"{layer}.attention.output.LayerNorm")
        inner = self.op("Gelu", self.linear(self.quantised(states), f"{layer}.intermediate.dense"))
        outer = self.linear(self.quantised(inner), f"{layer}.output.dense")
        return self.norm(self.op("Add", outer, states), f"{layer}.output.LayerNorm")

    def model(self, outputs: dict[str, str]) -> ModelProto:
        nodes = [*self._nodes, *(helper.make_node("Identity", [of], [name]) for name, of in outputs.items())]
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, ["texts", "tokens", self._width]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, ["places"]),
        ]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(nodes, "transformer", inputs, results, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _constant(self, value: Any) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), name := next(self._names)))
        return name
