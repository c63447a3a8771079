"""SRT and WebVTT subtitles as running speech, with a paragraph for each turn."""

import html
import re
from collections.abc import Iterator

import webvtt

from sentfuse._documents.lines import is_finished
from sentfuse._documents.readers import outline

_NOT_SPEECH = re.compile(r"\{\\[^{}]*\}|\[[^\[\]]*\]|\([A-Z ]+\)|[♪♫]")
_TURN = re.compile(r"(?:>>+|[-–](?!\d))\s*|(?P<speaker>[A-Z][\w.'-]*(?: [A-Z0-9][\w.'-]*){0,2}):\s+")
_PAUSE_SECONDS = 2
_LONGEST_ROLL = 60


def subtitles_text(source: str) -> str:
    source = source.lstrip()
    # A line of spaces is part of a cue, and only an empty one ends it.
    lines = [line.strip() or line for line in source.splitlines()]
    cues = webvtt.from_buffer(lines, format="vtt" if source.startswith("WEBVTT") else "srt")
    turns: list[list[str]] = []
    speaker = None
    is_punctuated = any(is_finished(cue.text) for cue in cues.captions)
    for line, voice, after_pause in _new_lines(cues.captions):
        if turn := _TURN.match(line):
            line, voice = line[turn.end() :], turn["speaker"] or voice
        has_ended = not turns or not is_punctuated or is_finished(turns[-1][-1])
        if voice and voice != speaker:
            turns.append([f"{voice}:"])
        elif not turns or (turn and not voice) or (after_pause and has_ended):
            turns.append([])
        speaker = voice or (None if turn else speaker)
        # Three dots at both sides of a cut only say that the sentence goes on.
        if turns[-1] and line.startswith(("...", "…")):
            turns[-1][-1], line = turns[-1][-1].rstrip(".…"), line.lstrip(".… ")
        turns[-1].append(line)
    return outline.written(part for turn in turns for part in outline.paragraph(" ".join(turn)))


def _new_lines(cues: list[webvtt.Caption]) -> Iterator[tuple[str, str | None, bool]]:
    """Each line once, with its voice and whether a pause comes before it."""
    shown: list[str] = []
    end = 0
    for cue in cues:
        lines = [line.split() for line in html.unescape(_NOT_SPEECH.sub("", cue.text)).splitlines()]
        after_pause = cue.start_in_seconds - end > _PAUSE_SECONDS
        repeated = 0 if after_pause else _rolled_over(shown, lines)
        for words in lines:
            if words[repeated:]:
                yield " ".join(words[repeated:]), cue.voice, after_pause
                after_pause = False
            repeated = max(repeated - len(words), 0)
        shown, end = [word for words in lines for word in words] or shown, cue.end_in_seconds


def _rolled_over(shown: list[str], lines: list[list[str]]) -> int:
    """How many of a cue's first words were already on the screen. One or two may be a spoken repeat."""
    words = [word for line in lines for word in line]
    first_line = next((len(line) for line in lines if line), 0)
    for count in range(min(len(shown), len(words), _LONGEST_ROLL), 0, -1):
        if shown[-count:] == words[:count] and (count > 2 or count in (first_line, len(shown))):
            return count
    return 0
