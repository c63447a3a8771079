"""The likeliest texts, by a beam search over the editor's choices."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.encoder import shipped_network
from sentfuse._models.default.editor.choices import END, GLUE, NEW, WEIGHT, Choices, Floats
from sentfuse._models.default.editor.progress import Progress
from sentfuse._models.files import SHIPPED

READER, POINTER = SHIPPED / "editor-reader.onnx", SHIPPED / "editor-pointer.onnx"
STATE = 160
_BEAM, _MOST_BEHIND = 4, 7.0
# The likeliest text is often a safe one that repeats itself, or a short one that loses something.
_REPEAT_CHARGE, _LOSS_CHARGE = 0.7, 2.0
_CLOSED = -1e3


class Text(NamedTuple):
    chosen: tuple[int, ...] = ()
    surprise: float = 0.0
    """The negative logarithm of its chance."""
    worst_step: float = 0.0
    score: float = 0.0
    spelling: str = ""

    def then(self, choice: int, chance: float, score: float, word: str = "") -> "Text":
        chosen = self.chosen if choice == END else (*self.chosen, choice)
        return Text(
            chosen, self.surprise - chance, max(self.worst_step, -chance), score, self.spelling + word
        )


class Search:
    def __init__(self, choices: Choices, vectors: Floats, second: int, spellings: Sequence[str]) -> None:
        self._choices, self._second, self._spellings = choices, second, spellings
        features = {name: array[None] for name, array in choices._asdict().items()}
        inputs = {name: features[name] for name in ("cues", "steps")}
        inputs |= {"vectors": vectors[None], "labels": features.pop("labels")}
        *read, _ = shipped_network(READER).run(None, inputs)
        self._pair: Mapping[str, NDArray[np.generic]] = features | dict(
            zip(("words", "following", "keys"), read, strict=True)
        )

    def best(self, cut: range | None, costs: Floats) -> list[Text]:
        """Unions, or cuts of the statement whose words are `cut`. Each choice also pays its cost."""
        size, is_cut = len(self._choices.cues), cut is not None
        progress, states = Progress.start(size, cut), np.zeros((1, STATE), np.float32)
        texts, ended = [Text()], list[Text]()
        for _ in range(size + len(GLUE)):
            chances, states = self._step(states, progress, is_cut=is_cut)
            scores = chances + np.array([[text.score] for text in texts], np.float32) - costs
            scores -= 0 if is_cut else self._charges(progress)
            ended += [
                text.then(END, float(chances[k, END]), float(scores[k, END]))
                for k, text in enumerate(texts)
                if progress.latest[k] >= len(GLUE)
            ]
            scores[:, END] = -np.inf
            floor = max([scores.max(), *(text.score for text in ended)]) - _MOST_BEHIND
            steps = self._next_steps(texts, scores, max(floor, _CLOSED))
            if not steps:
                break
            texts = [
                texts[k].then(j, float(chances[k, j]), float(scores[k, j]), self._spellings[j])
                for k, j in steps
            ]
            rivals, chosen = np.array(steps).T
            progress, states = progress.after(rivals, chosen, self._second, is_cut=is_cut), states[rivals]
        ended.sort(key=lambda text: -text.score)
        return [text for text in ended if text.score > ended[0].score - _MOST_BEHIND]

    def _next_steps(self, texts: Sequence[Text], scores: Floats, floor: float) -> list[tuple[int, int]]:
        """Texts that read alike count once, and those that start in one statement get only half the beam."""
        beams: tuple[dict[tuple[str, int], tuple[int, int]], ...] = {}, {}
        above = np.flatnonzero(scores > floor)
        for place in above[np.argsort(-scores.flat[above], kind="stable")].tolist():
            k, j = divmod(place, scores.shape[1])
            if len(beam := beams[(*texts[k].chosen, j)[0] >= self._second]) < _BEAM:
                beam.setdefault((texts[k].spelling, j), (k, j))
        return [step for beam in beams for step in beam.values()]

    def _step(self, states: Floats, progress: Progress, *, is_cut: bool) -> tuple[Floats, Floats]:
        moments = {name: array[None] for name, array in progress._asdict().items()}
        inputs = {"is_cut": np.array([int(is_cut)]), "states": states[None], **self._pair, **moments}
        chances, states = shipped_network(POINTER).run(None, inputs)
        return chances[0], states[0]

    def _charges(self, progress: Progress) -> Floats:
        weights, new = self._choices.cues[:, WEIGHT], self._choices.cues[:, NEW]
        charges = _REPEAT_CHARGE * np.minimum(progress.written @ self._choices.links, 1) * weights * (1 - new)
        charges[:, END] = _LOSS_CHARGE * (1 - progress.written) @ (weights * new)
        return np.asarray(charges)
