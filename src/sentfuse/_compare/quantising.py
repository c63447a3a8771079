"""From the encoder's published weights to the files that ONNX Runtime runs. Run as a child process."""

import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnxruntime.quantization import quantize_dynamic
from safetensors.numpy import load_file

from sentfuse._compare.encoder_files import EMBEDDINGS, GRAPH, NETWORK


def quantise(published: Path, folder: Path) -> None:
    weights = load_file(published)
    # Kept apart from the graph, the table is mapped from disk and shared by all workers.
    np.save(folder / EMBEDDINGS, weights["deberta.embeddings.word_embeddings.weight"].astype(np.float16))
    graph = onnx.load(GRAPH)
    for weight in graph.graph.initializer:
        weight.raw_data = weights[weight.name].tobytes()
    folded = folder / "folded.onnx"
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(folded)
    onnxruntime.InferenceSession(graph.SerializeToString(), options)
    # Seven bits cannot overflow on processors that lack VNNI.
    quantize_dynamic(
        folded, folder / NETWORK, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True
    )
    folded.unlink()


if __name__ == "__main__":
    quantise(Path(sys.argv[1]), Path(sys.argv[2]))
