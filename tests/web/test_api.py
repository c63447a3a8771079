import json
import re
from importlib.metadata import version

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import sentfuse
from sentfuse._web import schemas
from sentfuse._web.bodies import MAX_REQUEST_BYTES

SENTENCES = [
    "The old ferry left Oban at noon in heavy rain.",
    "The ferry left Oban at noon with 200 passengers.",
]
DOCUMENTS = [
    "The ferry left Oban at noon in heavy rain. The crossing to Mull took two hours.",
    "The old ferry left Oban at noon. The harbour office sold 200 tickets for the trip.",
]


def as_sent(result):
    return json.loads(json.dumps(result.to_dict()))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"mode": "union", "top": 3, "explain": True},
        {"max_words": 7},
        {"min_words": 9, "keep": ["heavy rain"]},
        {"strict": True},
    ],
)
def test_a_fusion_is_the_librarys_and_fits_the_published_schema(client, options):
    response = client.post("/v1/fuse", json={"sentences": SENTENCES, **options})
    assert response.json() == as_sent(sentfuse.fuse(SENTENCES, **options))
    schemas.Fusion.model_validate_json(response.content)


@pytest.mark.parametrize("options", [{}, {"mode": "union"}, {"words": 12, "query": "tickets sold"}])
def test_a_digest_is_the_librarys_and_fits_the_published_schema(client, options):
    documents = [DOCUMENTS[0], {"id": "radio", "text": DOCUMENTS[1], "meta": {"rank": 2}, "title": "Noon"}]
    response = client.post("/v1/digest", json={"documents": documents, **options})
    assert response.json() == as_sent(sentfuse.digest(documents, **options))
    assert schemas.Digest.model_validate_json(response.content).text


@pytest.mark.parametrize(
    ("route", "body"), [("/v1/fuse", {"sentences": SENTENCES}), ("/v1/digest", {"documents": DOCUMENTS})]
)
def test_the_id_and_meta_come_back(client, route, body):
    result = client.post(route, json=body | {"id": 7, "meta": {"desk": ["news", "é"]}}).json()
    assert (result["id"], result["meta"]) == (7, {"desk": ["news", "é"]})


def test_a_whole_number_may_have_a_point_but_no_fraction(client):
    bodies = [{"sentences": SENTENCES, "max_words": words} for words in (12.0, 12.5)]
    assert [client.post("/v1/fuse", json=body).status_code for body in bodies] == [200, 422]


def test_uploads_are_read_by_their_format_and_an_unreadable_one_is_named(client):
    files = [
        ("documents", ("a.txt", DOCUMENTS[0].encode("utf-16"))),
        ("documents", ("b.md", f"# Ferries\n\n{DOCUMENTS[1].replace('old', '**old**')}".encode())),
        ("documents", ("photo.txt", bytes(range(256)))),
    ]
    digest = client.post("/v1/digest", files=files, data={"words": "15", "query": ""}).json()
    assert [document["id"] for document in digest["documents"]][:2] == ["a.txt", "b.md"]
    assert DOCUMENTS[1] in digest["documents"][1]["text"]
    assert 0 < len(digest["text"].split()) <= 15
    assert any("photo.txt" in note["message"] for note in digest["notes"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_is_read_as_shells_send_it(client, encoding):
    body = json.dumps({"sentences": ["The café closed early."]}, ensure_ascii=False).encode(encoding)
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert "café" in client.post("/v1/fuse", content=body, headers=headers).json()["text"]


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("fuse", b"", 400, "not valid JSON"),
        ("fuse", b'{"sentences": ["A ferry left."', 400, "at its end"),
        ("fuse", b'{"sentences": ["A ferry left."], "top": 1, "top": 2}', 400, "'top' appears twice"),
        ("fuse", b"[" * 5000, 400, "nested"),
        ("fuse", bytes(range(256)), 400, "binary"),
        ("fuse", SENTENCES, 422, "JSON object"),
        ("fuse", {}, 422, "sentences is missing"),
        ("fuse", {"sentences": []}, 422, "no sentences"),
        ("fuse", {"sentences": [" "]}, 422, "blank"),
        ("fuse", {"sentences": "A ferry left."}, 422, "sentences should be a valid list"),
        ("fuse", {"sentences": ["A ferry left.", 4]}, 422, "sentences[1] should be a valid string, not 4"),
        ("fuse", {"sentences": SENTENCES, "mode": "both"}, 422, "'intersection' or 'union'"),
        ("fuse", {"sentences": SENTENCES, "maxwords": 5}, 422, "maxwords is not a field"),
        ("fuse", {"sentences": SENTENCES, "max_words": 0}, 422, "max_words"),
        ("fuse", {"sentences": SENTENCES, "max_words": True}, 422, "max_words"),
        ("fuse", {"sentences": SENTENCES, "max_words": 3, "min_words": 9}, 422, "min_words"),
        ("fuse", {"sentences": SENTENCES, "top": 101}, 422, "top"),
        ("fuse", {"sentences": SENTENCES, "keep": ["submarine"]}, 422, "submarine"),
        ("fuse", {"sentences": SENTENCES * 500}, 413, "1,000 sentences"),
        ("digest", {"documents": ["a"] * 50_001}, 413, "50,001 documents"),
        ("digest", {"documents": []}, 422, "no documents"),
        ("digest", {"documents": [DOCUMENTS[0], 5]}, 422, "documents[1] should be a string"),
        ("digest", {"documents": [{"id": "a"}]}, 422, "documents[0].text is missing"),
        ("digest", {"documents": DOCUMENTS, "words": -1}, 422, "words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_a_4xx_that_names_the_cause(client, route, body, status, cause):
    response = client.post(f"/v1/{route}", content=body if isinstance(body, bytes) else json.dumps(body))
    assert response.status_code == status
    assert cause in response.json()["error"]


@pytest.mark.parametrize(
    ("fields", "cause"), [({"words": "ten"}, "words should be"), ({"length": "5"}, "length is not a field")]
)
def test_a_bad_form_field_is_named(client, fields, cause):
    response = client.post("/v1/digest", files={"documents": ("a.txt", DOCUMENTS[0].encode())}, data=fields)
    assert response.status_code == 422
    assert cause in response.json()["error"]


@pytest.mark.parametrize("media_type", ["multipart/form-data", "multipart/form-data; boundary=edge"])
def test_a_broken_form_is_a_400(client, media_type):
    response = client.post("/v1/digest", content=b"no parts here", headers={"Content-Type": media_type})
    assert response.status_code == 400
    assert response.json()["error"]


def test_a_wrong_route_or_method_points_to_the_reference(client):
    assert [client.get(path).status_code for path in ("/v1/fuse", "/v2/fuse")] == [405, 404]
    assert "/docs" in client.get("/v1/fuse").json()["error"]


def test_an_oversized_request_is_a_413(client):
    response = client.post("/v1/digest", content=b" " * (MAX_REQUEST_BYTES + 1))
    assert response.status_code == 413
    assert f"{MAX_REQUEST_BYTES:,} bytes" in response.json()["error"]


def test_a_request_cannot_name_a_file_or_a_model_on_the_server(client, tmp_path):
    file = tmp_path / "private.txt"
    file.write_text("The zeppelin landed behind the barn at dawn.")
    path = str(file)
    ignored = [
        client.post("/v1/digest", json={"documents": [path, file.as_uri(), DOCUMENTS[0]]}),
        client.post("/v1/digest", json={"documents": [{"id": path, "text": "", "meta": {"path": path}}]}),
        client.post("/v1/digest", files=[("documents", (path, b"")), ("documents", (None, path))]),
        client.post("/v1/fuse", json={"sentences": [path]}),
    ]
    refused = [
        client.post("/v1/digest", json={"documents": [{"path": path}]}),
        client.post("/v1/digest", json={"documents": DOCUMENTS, "model": path}),
        client.post("/v1/digest", files=[("documents", (None, DOCUMENTS[0])), ("model", (None, path))]),
        client.post("/v1/fuse", json={"sentences": SENTENCES, "model": path}),
        client.get(f"/static/{path}"),
    ]
    assert [response.status_code for response in refused] == [422, 422, 422, 422, 404]
    assert all(response.status_code < 500 and "zeppelin" not in response.text for response in ignored)


def test_health_gives_the_version(client):
    assert schemas.Health.model_validate_json(client.get("/health").content).version == version("sentfuse")


def test_openapi_lists_the_public_routes_and_its_examples_work(client):
    response = client.get("/openapi.json")
    description = response.json()
    assert set(description["paths"]) == {"/v1/fuse", "/v1/digest", "/v1/check", "/health"}
    referenced = set(re.findall(r'"\$ref": ?"#/components/schemas/(\w+)"', response.text))
    assert referenced == set(description["components"]["schemas"])
    for path in ("/v1/fuse", "/v1/digest"):
        example = description["paths"][path]["post"]["requestBody"]["content"]["application/json"]["example"]
        assert client.post(path, json=example).json()["text"]


ANY_TEXT = st.text(max_size=30) | st.just("Half an emoji \ud83d was cut off.")
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=4,
)
TEXTS = st.lists(st.sampled_from(SENTENCES) | ANY_TEXT, min_size=1, max_size=3)
COUNTS = st.integers(1, 30) | st.integers(1, 10**30)
SHARED = {"mode": st.sampled_from(["intersection", "union"]), "id": VALUES}
FUSIONS = st.fixed_dictionaries(
    {"sentences": TEXTS}, optional=SHARED | {"max_words": COUNTS, "min_words": COUNTS, "keep": TEXTS}
)
DIGESTS = st.fixed_dictionaries({"documents": TEXTS}, optional=SHARED | {"words": COUNTS, "query": ANY_TEXT})


@settings(
    max_examples=80,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(
    prefix=st.sampled_from(["v1", "page"]),
    body=FUSIONS | DIGESTS,
    damage=st.just({})
    | st.dictionaries(st.sampled_from(["meta", "mode", "keep", "words"]), VALUES, max_size=1),
)
def test_no_request_gets_a_500(client, prefix, body, damage):
    route = f"/{prefix}/{'fuse' if 'sentences' in body else 'digest'}"
    assert client.post(route, content=json.dumps(body | damage)).status_code in (200, 400, 413, 422)
