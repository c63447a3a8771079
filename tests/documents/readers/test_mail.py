import re
from email.message import EmailMessage

import pytest

from sentfuse._documents.reading import document_from_bytes

NEWS = "The café can’t open on Friday, so the party on the pier is put off until the Monday after Easter."
EARLIER = "From: B <b@example.com>\nSent: 3 March\nTo: A\nSubject: Party\n\nThe party is on Friday."


def mail(body, subject="Re: Café party", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.com", subject
    message.set_content(body, **options)
    message.add_attachment(b"\0", maintype="image", subtype="png", filename="map.png")
    return message.as_bytes()


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_every_encoding_reads_the_same(cte, charset):
    document = document_from_bytes(mail(NEWS, cte=cte, charset=charset), "a.eml")
    assert document.text == f"# Café party\n\n{NEWS}"
    assert document.meta == {"from": "a@example.com", "attachments": ["map.png"]}


@pytest.mark.parametrize(
    "body",
    [
        f"Hi all,\n\n{NEWS}\n\nKind regards,\nThe Manager\nPier Ltd.\n\n+44 1234 5678",
        f"{NEWS}\n-- \nThe pier is the best in the land.",
        f"{NEWS}\n\nSent from my phone",
        f"On 3 March, B\n<b@example.com> wrote:\n> The party is on Friday.\n\n{NEWS}",
        f"{NEWS}\n\n-----Original Message-----\n{EARLIER}",
    ],
)
def test_greetings_signatures_and_the_quoted_thread_are_left_out(read, body):
    assert read(mail(body), "a.eml") == ["Café party", NEWS]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b" \n"])
def test_line_ends_and_trailing_spaces_change_nothing(read, line_end):
    saved = re.sub(rb"(?<!\n)\n", line_end, mail(NEWS, cte="quoted-printable"))
    assert read(saved, "a.eml") == ["Café party", NEWS]


def test_an_html_body_is_read_without_its_quotation(read):
    body = f"<p>{NEWS}</p><blockquote type=cite>The party is on Friday.</blockquote>"
    assert read(mail(body, subtype="html"), "a.eml") == ["Café party", NEWS]


def test_a_forward_keeps_the_message_that_it_carries(read):
    forward = mail(
        f"See below.\n\nThanks,\nA\n\n---------- Forwarded message ---------\n{EARLIER}", "Fwd: Party"
    )
    assert read(forward, "a.eml") == ["Party", "See below.", "The party is on Friday."]
