"""What in a document is not its content: datelines, captions, credits and a site's own messages."""

import re

from sentfuse._documents.lines import is_finished

_AGENCY = r"\((?:Reuters|Bloomberg|Xinhua|dpa|[A-Z]{2,8})\)"
_PLACE = r"[A-Z][A-Z.'’]{2,}(?:[ /-][A-Z][A-Z.'’]+){0,3}(?:,(?: [A-Z][\w.]+){1,3})?"
_DAY = r"(?:,? [A-Z][a-z]{2,8}\.? \d{1,2}(?:, \d{4})?)?"
_DASH = r"(?:\s*(?:[—–]|--+)\s*|\s+-\s*|-\s+)"
_DATELINES = (
    rf"{_PLACE}{_DAY} ?\([A-Z][\w. ]{{1,24}}\)(?:{_DASH}|\s*:\s*)",
    rf"(?:[A-Z][\w.'’]+,? ){{0,4}}{_AGENCY}{_DASH}(?![a-z])",
    rf"(?:{_PLACE} |[A-Z]\w+(?: [A-Z]\w+)? (?=\(CNN))?{_AGENCY}\s*(?=[A-Z][a-z ]|[\"“])",
    rf"{_PLACE}{_DAY}{_DASH}(?![a-z])",
    rf"(?=[A-Z]{{6}}){_PLACE}-(?=(?:[A-Z][a-z]+|A) [a-z])",
    r"[A-Z]{6,}(?: [A-Z]{3,})? (?=(?:The|An?) [a-z])",
    r"(?:UPDATED?|BREAKING|EXCLUSIVE|Summary|Why it matters)(?: \d)?:\s*",
    rf"[A-Z][a-z]+day{_DAY}, \d\d?:\d\d [AP]M{_DASH}",
)
_DATELINE = re.compile(rf"(?:{'|'.join(_DATELINES)})(?=[\w\"“‘'$])")

_PICTURE = r"(?:file )?(?:photo(?:graph)?|image|picture|illustration|video|screenshot)s?"
_CAPTIONS = (
    rf"^\W*(?:{_PICTURE}|caption|credit)(?: (?:credit|caption|source|courtesy))?\s*[:|]",
    rf"^\W*{_PICTURE} (?:by|courtesy|credit|caption|copyright|via)\b",
    r"^\W*(?:(?:figure|fig\.|table) \d+[.:]|file ?[-–—] |pictured\b|enlarge this image)",
    rf"^[^.]{{0,30}}\bin this\b.{{0,50}}\b{_PICTURE}(?:,| taken| provided| released| made)",
    rf"\((?:\w+ )?{_PICTURE}(?: credit)?(?: ?[:/]| by| courtesy| via)[^()]*\)\W*$",
    r"(?:[(/|] ?|via )(?:getty images|associated press|shutterstock|ap|afp|reuters|epa)\)?$",
    r"\b(?:toggle|hide) caption\b",
)
_MESSAGES = (
    r"^\W*(?:advertisement|sponsored(?: content)?|skip to (?:main )?content|loading\b.*\.\.\.)\W*$",
    r"^\W*(?:read(?: more| next| also)?|related(?: \w+)?|see also|also read|watch|more|tags|twitter) ?:",
    r"^\W*(?:read more|continue reading|story continues|scroll down|click here|tap here|read or share)\b",
    r"^\W*(?:please )?(?:sign up|subscribe|register|log in|sign in)(?: now| today| here)?\b"
    r".*\b(?:our|newsletters?|inbox|continue reading|subscribers?)\b",
    r"^\W*(?:subscribe (?:now|today|here)|share (?:this|on)\b|(?:like|follow|contact) us\b)",
    r"^\W*follow\b.{0,50}\b(?:on (?:twitter|facebook|instagram|x)\b|@\w)",
    r"^\W*(?:©|\(c\) ?\d|copyright (?:©|\(c\)|\d{4}))|\ball rights reserved\b",
    r"^\W*(?:additional )?(?:reporting|editing|writing) by\b|\bcontributed (?:to this \w+|reporting)\W*$",
    r"\bmay not be (?:published|reproduced), ",
    r"^\W*(?:we|this (?:web)?site) uses? cookies\b|\baccept (?:all )?cookies\W*$",
    r"\benable javascript\b|^\W*your browser does not support\b",
    r"^\W*this (?:is a (?:developing|breaking news) story|(?:story|article|post) (?:has been|was) updated)",
    r"^\W*(?:published|(?:last )?updated|posted)(?: on| at)?:? [^a-z]*(?:[a-z]{1,9}\b[^a-z]*){0,4}\d\d:\d\d",
    r"(?:^|\|) ?(?:home|menu|share|about us|contact(?: us)?|log ?in|privacy(?: policy)?) ?\|\D*$",
    r"^\W*page \d+ of \d+\W*$|^\W*(?:https?://|www\.|@|[\w.]+@)\S+$",
    r"^(?-i:By(?: [A-Z][\w.'’-]+,?| and){2,6})(?<![.,])$",
)
_CAPTION = re.compile("|".join(_CAPTIONS), re.IGNORECASE)
_BOILERPLATE = re.compile("|".join(_CAPTIONS + _MESSAGES), re.IGNORECASE)
_LONGEST_CAPTION = 450
_TRANSCRIPT_OR_POST = re.compile(r">>|pic\.twitter\.com|\(@\w+\)")
_TRAILS_OFF = re.compile(r"(?:\.\s?\.\s?\.|…|:)$")


def without_dateline(text: str, start: int, end: int) -> int:
    """Where the paragraph starts once "LEITH (AP) -" and its like are passed."""
    dateline = _DATELINE.match(text, start, min(end, start + 120))
    if not dateline:
        return start
    # In text that is all capitals, any opening words before a dash look like a place.
    unsure = text[start:end].isupper() and "(" not in dateline.group() and dateline.group().count(" ") > 2
    return start if unsure else dateline.end()


def is_boilerplate(text: str, *, whole_paragraph: bool = False) -> bool:
    """A caption takes its whole paragraph with it. A site's message takes only its own sentence."""
    if len(text) > _LONGEST_CAPTION:
        return False
    return bool((_CAPTION if whole_paragraph else _BOILERPLATE).search(" ".join(text.split())))


def is_fragment(sentence: str, punctuated: bool) -> bool:
    """Whether this is a heading, a label or a sentence that was cut off."""
    words = sentence.split()
    if _TRAILS_OFF.search(sentence[-6:]):
        return True
    if len(words) < 3 and sentence.isascii():
        # "NKDA." and "Troponin rose." are facts, and "Yes." and "Why not?" are not.
        return not sentence.endswith(".") or (
            len(words) == 1 and sentence.istitle() and sentence[:-1].isalpha()
        )
    if _TRANSCRIPT_OR_POST.search(sentence):
        return True
    if is_finished(sentence):
        return False
    long_words = [word for word in words if len(word) > 3]
    title_case = len(long_words) > 1 and all(word.istitle() for word in long_words)
    return title_case or "|" in sentence or (punctuated and len(words) < 22)
