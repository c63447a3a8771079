"""How much a sentence of a note, a ticket or a message tells.

The ranking is fitted on news, where the main points are those that every report makes. Short documents each
make points of their own, so these signs must tell the main ones from the rest.
"""

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.figures import amounts_in
from sentfuse._documents.lines import is_finished

_USUAL_RARITY = 3.2
_LEAST, _MOST = 0.5, 1.3
_FIGURE, _REASON_OR_DUTY = 1.4, 1.25
_JOTTING = 0.7
_REASONS_AND_DUTIES = frozenset("because due therefore should must will".split())


def substance(passage: Excerpt) -> float:
    """About 1. It rises with rare words, with a figure, and with a reason or something to be done.

    It falls for a jotting or a line of a log, which only its writer reads with ease.
    """
    is_a_jotting = not (passage.text[0].isupper() or is_finished(passage.text) or passage.is_verbatim)
    rarity = sum(passage.terms.values()) / (len(passage.words) + 1) / _USUAL_RARITY
    return (
        min(max(rarity, _LEAST), _MOST)
        * (_JOTTING if is_a_jotting else 1)
        * (_FIGURE if amounts_in(passage.text) else 1)
        * (1 if _REASONS_AND_DUTIES.isdisjoint(passage.words) else _REASON_OR_DUTY)
    )
