"""Running the appraiser. `scripts/appraiser` trains it."""

from collections.abc import Sequence
from typing import NamedTuple

from sentfuse._compare.encoder import shipped_network
from sentfuse._compare.reading import Floats
from sentfuse._digest.appraiser.sheet import sheet
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.scopes import Scopes
from sentfuse._models.files import SHIPPED

APPRAISER = SHIPPED / "appraiser.onnx"
MOST_READ = 80
"""Its cost grows with the square of the passages that it reads together."""


class Reading(NamedTuple):
    """Chances. Each array has a row for each passage."""

    grades: Floats
    """That it is junk, a minor detail, a useful fact and a main fact."""
    opens: Floats
    """That it introduces the subject, so that a digest could begin with it."""
    leans: Floats
    """That a reader would not understand it alone."""
    tells: Floats
    """For each other passage, that it tells this one's point."""
    prepares: Floats
    """For each other passage, that it supplies what this one leans on, if this one leans."""


def read(passages: Sequence[Excerpt], scopes: Scopes) -> Reading:
    inputs = {name: array[None] for name, array in sheet(passages, scopes)._asdict().items()}
    return Reading(*(chances[0] for chances in shipped_network(APPRAISER).run(None, inputs)))
