"""What the scorer sees of the findings about a claim."""

import numpy as np

from sentfuse._check.findings import Findings


def claim_features(findings: Findings) -> dict[str, float]:
    return {"bias": 1.0, "new": float(findings.new.max())}


def word_features(findings: Findings) -> dict[str, np.ndarray]:
    return {"bias": np.ones(len(findings.tree)), "new": findings.new}
