"""Change one content word or literal of a sentence, and the union must hold both versions."""

import random
import re

import pytest

from sentfuse import fuse

# No two choices of a slot mean the same, and neither is a kind of the other.
SENTENCES = [
    "The {nurse|pharmacist|surgeon} {raised|lowered|recorded} the dose to {5 mg|5 µg|50 mg|0.5 mg} on "
    "{Monday|Friday|3 June}.",
    "{Stop|Start|Upgrade} the {database|proxy|scheduler} {before|after} running {migrate()|rollback()} with "
    "{--force|--dry-run|-v|-V}.",
    "Store the {serum|powder|vaccine} at {-80 °C|80 °C|-80 °F|-8 °C} for {at least 2|at most 2|20} "
    "{days|hours|weeks}.",
    "Version {18.1|18.10|18.1.1} {adds|drops|documents} support for {IPv4|IPv6} on {Linux|Windows|Android}.",
    "The {tenant|landlord|agent} {must|may} pay {£400|$400|£4,000} by {2026-04-09|2026-09-04|noon}.",
    "{Dozens|Hundreds|Thousands} of {farmers|teachers|students} {blocked|cleared|repaired} the "
    "{northern|southern|coastal} road near {Oban|Perth|Leeds}.",
    "Ticket {INV-2041|INV-2014|#77} says that {https://example.org/a|https://example.org/b} returns "
    "{empty|stale|duplicate} {images|invoices|totals}.",
    "After a long debate, which the local paper covered in detail, the {council|union|court} "
    "{approved|rejected|postponed} a plan to {build|close|sell} {two|three|twelve} "
    "{schools|clinics|libraries} in the {east|west|centre} of the town before the {winter|summer|election}.",
]
SLOT = re.compile(r"\{(.*?)\}")


def one_change(seed):
    """Two sentences that differ in one slot, and what each has there."""
    generator = random.Random(seed)
    template = SENTENCES[seed % len(SENTENCES)]
    slots = [generator.sample(choices.split("|"), 2) for choices in SLOT.findall(template)]
    changed = generator.randrange(len(slots))
    fillings = [[pair[side and n == changed] for n, pair in enumerate(slots)] for side in (0, 1)]
    return [SLOT.sub("{}", template).format(*filling) for filling in fillings], slots[changed]


@pytest.mark.parametrize("seed", range(120))
def test_both_versions_are_in_the_union(seed):
    sentences, versions = one_change(seed)
    union = fuse(sentences, mode="union")
    for source, version in enumerate(versions):
        start = re.search(rf"(?<![\w-]){re.escape(version)}(?!\w)", sentences[source]).start()
        own = set(version.split()) - set(versions[1 - source].split())
        written = " ".join(t.text for t in union.tokens if t.source == source and t.end > start)
        assert all(word.lower() in written.lower().replace(" ", "") for word in own), (sentences, union.text)
        assert all(word.lower() in union.text.lower() for word in version.split()), (sentences, union.text)
    assert not union.omitted


@pytest.mark.parametrize(
    "sentence",
    [
        "The driver is {}thread-safe.",
        "Late entry is {}permitted.",
        "The tenant has {}received the deposit.",
        "Trainees are {}eligible for the bonus.",
        "The gap was {}statistically significant.",
    ],
)
def test_a_claim_and_its_denial_both_stay_and_are_a_conflict(sentence):
    union = fuse([sentence.format(""), sentence.format("not ")], mode="union")
    assert sentence.format("").lower()[:-1] in union.text.lower()
    assert [conflict.kind for conflict in union.conflicts] == ["negation"]


@pytest.mark.parametrize(
    ("denial", "note", "is_a_conflict"),
    [
        ("No known drug allergies.", "Allergic to penicillin (rash).", True),
        ("No injuries reported.", "Driver injured (left wrist).", True),
        ("No known allergies.", "Takes aspirin daily.", False),
    ],
)
def test_a_terse_denial_conflicts_with_an_instance_of_what_it_denies(denial, note, is_a_conflict):
    assert bool(fuse([denial, note], mode="union").conflicts) == is_a_conflict
