"""Fitting a `Forest` with LightGBM."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.default.forest import Forest
from sentfuse._results.errors import SentfuseError

_LEARNING_RATE = 0.06
_PATIENCE = 25

Table = tuple[NDArray[np.float32], NDArray[np.float64]]
"""Rows of features, and a label for each."""


def fit(train: Table, dev: Table | None, *, binary: bool, depth: int, rounds: int, seed: int) -> Forest:
    """Up to `rounds` trees, stopping when the loss on `dev` no longer falls."""
    try:
        import lightgbm
    except OSError as error:
        raise SentfuseError(
            f"LightGBM cannot be loaded ({error}). Install OpenMP: libgomp1, or libomp on macOS."
        ) from error

    settings = {
        "objective": "binary" if binary else "regression",
        "learning_rate": _LEARNING_RATE,
        "max_depth": depth,
        "num_leaves": 2**depth,
        "min_data_in_leaf": max(1, min(80, len(train[1]) // 20)),
        "feature_fraction": 0.6,
        "lambda_l2": 10.0,
        "seed": seed,
        "deterministic": True,
        "force_row_wise": True,
        "feature_pre_filter": False,
        "num_threads": 1,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(*train)
    held_out = [lightgbm.Dataset(*dev, reference=data)] if dev else []
    stopping = [lightgbm.early_stopping(_PATIENCE, verbose=False)] if dev else []
    booster = lightgbm.train(settings, data, rounds, valid_sets=held_out, callbacks=[*stopping])
    return _as_arrays([tree["tree_structure"] for tree in booster.dump_model()["tree_info"]], depth)


def _as_arrays(trees: list[dict[str, Any]], depth: int) -> Forest:
    splits = 2**depth - 1
    forest = Forest(
        np.zeros((len(trees), splits), np.int32),
        np.full((len(trees), splits), np.inf, np.float32),
        np.zeros((len(trees), splits + 1), np.float32),
    )
    for row, tree in enumerate(trees):
        pending = [(0, tree)]
        while pending:
            at, node = pending.pop()
            if at >= splits:
                forest.leaves[row, at - splits] = node["leaf_value"]
            elif "leaf_value" in node:  # An early leaf: the infinite threshold always leads left.
                pending.append((2 * at + 1, node))
            else:
                forest.features[row, at] = node["split_feature"]
                forest.thresholds[row, at] = node["threshold"]
                pending += [(2 * at + 1, node["left_child"]), (2 * at + 2, node["right_child"])]
    return forest
