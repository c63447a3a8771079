"""An email: its subject, and what its sender wrote, without the quoted thread and the signature."""

import email
import email.policy
import re
from email.message import EmailMessage, MIMEPart
from typing import Any

from sentfuse._documents.lines import is_finished
from sentfuse._documents.readers import html, outline
from sentfuse._formats.text import decode_bytes

_SUBJECT_PREFIX = re.compile(r"(?:(?:re|fwd?|aw|sv)\s*:\s*)*", re.IGNORECASE)
_QUOTED_OR_SIGNATURE = (
    "//blockquote[@type='cite' or contains(@class, 'gmail_quote')]|//*[contains(@class, 'signature')]"
)
_ATTRIBUTION = re.compile(
    r"^(?:On (?=.*\d).{1,200}(?:\n.{0,200})?|.{1,100}@.{1,100})\bwrote: *$", re.MULTILINE
)
_QUOTED_LINE = re.compile(r"^>.*\n?", re.MULTILINE)
_EARLIER_MESSAGE = re.compile(
    r"^(?:-{2,20} ?(?:Original|Forwarded) message ?-{2,20}|Begin forwarded message:|_{10,80})?\n{0,2}"
    r"^From: .*\n(?:(?:Sent|Date|To|Cc|Subject|Reply-To|Importance): .*\n){2,}",
    re.MULTILINE | re.IGNORECASE,
)
_SIGNATURE = re.compile(r"^(?:-- ?|Sent from my .{1,40}|Get Outlook for .{1,20})$", re.MULTILINE)
_GREETING = re.compile(r"\A\s*(?:hi|hello|hey|dear|good \w+)\b[ \w.]{0,30}[,:!]?\n", re.IGNORECASE)
_FAREWELL = re.compile(
    r"^(?:(?:many )?thanks|thank you|cheers|best(?: wishes)?|(?:\w+ )?regards|(?:yours )?sincerely"
    r"|yours(?: \w+)?|all the best)[,!.]? *$",
    re.MULTILINE | re.IGNORECASE,
)
_LONGEST_SIGNATURE_LINE = 5


def read_mail(source: bytes | str, name: str) -> tuple[str, dict[str, Any]]:
    """The text, and the headers and attachments' names, which are not part of it."""
    data = source.encode(errors="replace") if isinstance(source, str) else source
    data = b"\n".join(re.sub(rb"= +$", b"=", line) for line in data.splitlines())
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    for part in message.walk():  # With a stray space, the encoding's name would not be known.
        if encoding := part["content-transfer-encoding"]:
            part.replace_header("content-transfer-encoding", encoding.strip())
    meta: dict[str, Any] = {key: str(message[key]) for key in ("from", "to", "cc", "date") if message[key]}
    if attached := [file for part in message.walk() if (file := part.get_filename())]:
        meta["attachments"] = attached
    return _message_text(message, name), meta


def _message_text(message: EmailMessage, name: str) -> str:
    subject = str(message["subject"] or "")
    body = message.get_body(("plain", "html"))
    is_forward = subject.lower().startswith("fw")
    # A reply repeats the messages before it, but a forward is sent for their sake.
    stretches = _EARLIER_MESSAGE.split(_body_text(body, name, is_forward) + "\n") if body else []
    texts = [
        outline.written(outline.heading(_SUBJECT_PREFIX.sub("", subject, count=1), 1)),
        *(_own_words(stretch) for stretch in (stretches if is_forward else stretches[:1])),
        *(
            _message_text(part.get_content(), name)
            for part in message.iter_attachments()
            if part.get_content_type() == "message/rfc822"
        ),
    ]
    return "\n\n".join(filter(None, texts))


def _body_text(body: MIMEPart, name: str, is_forward: bool) -> str:
    payload: Any = body.get_payload(decode=True)
    text = body.get_content() if body.get_content_charset() else decode_bytes(payload, name)
    if body.get_content_subtype() == "html":
        root = html.parsed(text)
        for element in [] if is_forward else root.xpath(_QUOTED_OR_SIGNATURE):
            element.drop_tree()
        return html.text_of(root)
    text = text.replace("\r\n", "\n")
    if is_forward:
        text = re.sub(r"(?m)^> ?", "", text)
    if str(body.get_param("format")).lower() == "flowed":
        text = re.sub(r"(?<!\n--) \n(?=[^>\n])", "" if body.get_param("delsp") == "yes" else " ", text)
    return text


def _is_postscript(lines: str) -> bool:
    """A sentence, unlike a name, a title or a telephone number."""
    is_long = len(lines.split("\n")[-1].split()) > _LONGEST_SIGNATURE_LINE
    return lines.startswith(("PS", "P.S")) or (is_long and is_finished(lines))


def _own_words(text: str) -> str:
    text = _SIGNATURE.split(_QUOTED_LINE.sub("\n", _ATTRIBUTION.sub("", text)))[0]
    text = _GREETING.sub("", text)
    if farewells := list(_FAREWELL.finditer(text)):
        after = text[farewells[-1].end() :].strip().split("\n\n")
        if len(after[0].split("\n")[0].split()) <= _LONGEST_SIGNATURE_LINE:
            text = "\n\n".join([text[: farewells[-1].start()], *filter(_is_postscript, after)])
    return re.sub(r"\n{3,}", "\n\n", text).strip()
