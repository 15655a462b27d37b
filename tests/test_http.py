"""The routes, their errors and their document."""

import inspect
import re
import tempfile
import uuid
from typing import get_type_hints

import pytest
from service import bearer, refusal, shared_service  # noqa: F401

from rescind import Space, Store
from rescind.api import access
from rescind.api.http.verbs import Verb
from rescind.api.remote import result_type
from rescind.schema.wire import path_of

WORD = "quetzalcoatl"


def public(kind):
    return [n for n, _ in inspect.getmembers(kind, inspect.isroutine) if not n.startswith("_")]


def test_every_public_verb_has_a_route_or_a_reason():
    verbs = {*public(Space), *(f"store.{name}" for name in public(Store))}
    assert verbs - access.NO_ROUTE.keys() == access.VERBS.keys(), "see api/access.py"
    assert all(access.NO_ROUTE.values())


@pytest.mark.parametrize("name", access.VERBS)
def test_a_client_can_rebuild_the_result_of(name):
    verb = Verb(name)
    if (signature := verb.signature()).model:
        rebuilt = result_type(signature.model, signature.many)
        assert rebuilt in (verb.returns, verb.returns | None)


def test_a_verb_that_takes_a_path_cannot_be_routed_by_oversight(monkeypatch):
    monkeypatch.delitem(access.FILES, "load")
    with pytest.raises(TypeError, match="name a file on the server"):
        Verb("load")


def test_the_document_has_every_route_and_argument(service):
    document = service.http.get("/openapi.json").json()
    assert {path_of(verb) for verb in access.VERBS} <= document["paths"].keys()
    schemas = document["components"]["schemas"]
    recall = get_type_hints(Space.recall).keys() - {"return"}
    assert schemas["RecallArguments"]["properties"].keys() == recall
    assert {"text", "key", "expires_at"} <= schemas["RememberArguments"]["properties"].keys()
    assert schemas["RememberArguments"]["required"] == ["text"]
    assert "path" not in schemas["ExportArguments"]["properties"]


def test_the_page_loads_only_from_the_service(service):
    page = service.http.get("/docs")
    assert page.headers["content-security-policy"].startswith("default-src 'self'")
    links = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert links
    for link in links:
        assert re.match(r"/\w", link)
        assert service.http.head(link).status_code == 200


@pytest.mark.parametrize(
    "shape", ["{}/../b", "*{}", " {} +&space=x#?%2F", "日本語{}🙂", "{}\n\x00"]
)
def test_any_space_id_works(service, store, shape):
    space = store.space(shape.format(uuid.uuid4().hex))
    made = service.post("remember", space, json={"text": "I like figs"}).json()
    assert space.get(made["id"]).text == "I like figs"


def test_the_longest_space_id_fits_a_request(service, store):
    assert service.post("records", store.space("🙂" * 1000)).status_code == 200
    assert refusal(service.post("records", query={"space": "x" * 1001})) == 413


@pytest.mark.parametrize("query", ["", "space=", "space=%ff", "space=a&space=b"])
def test_a_space_must_be_named_once_and_in_utf8(service, query):
    answer = service.http.post(f"/v1/records?{query}", headers=bearer(service.steward))
    assert refusal(answer) == 422


def test_an_argument_in_the_query_string_is_refused_not_ignored(service, space):
    kept = space.remember("I like figs")
    answer = service.post("forget", space, query={"dry_run": "true"}, json={"ids": [kept.id]})
    assert refusal(answer) == 422
    assert space.get(kept.id).state == "active"


@pytest.mark.parametrize(
    ("verb", "body", "status"),
    [
        ("remember", f'{{"text": "{WORD}"', 422),
        ("remember", f'["{WORD}"]', 422),
        ("remember", f'{{"text": "{WORD}"}}'.encode("utf-16"), 422),
        ("remember", f'{{"text": "{WORD} \\ud800"}}', 422),
        ("remember", f'{{"text": "a", "{WORD}": 1}}', 422),
        ("remember", f'{{"text": "a", "origin": "{WORD}"}}', 422),
        ("remember", f'{{"text": "a", "said_at": "{WORD}"}}', 422),
        ("remember", f'{{"text": "{WORD}", "metadata": NaN}}', 422),
        ("remember", '{"text": "a", "self": 1}', 422),
        ("remember", "", 422),
        pytest.param("remember", '{"metadata": ' + "[" * 100_000, 422, id="deep"),
        pytest.param("remember", f'{{"text": "{WORD * 2000}"}}', 413, id="long"),
        ("add_messages", f'{{"messages": [{{"role": "{WORD}"}}]}}', 422),
        ("forget", f'{{"ids": "{WORD}"}}', 422),
        ("erase", '{"dry_run": true}', 422),
        ("get", f'{{"id": "{"0" * 24}"}}', 404),
        ("load", WORD, 422),
        (WORD, "{}", 404),
    ],
)
def test_errors_are_problems_that_do_not_echo(service, space, verb, body, status):
    answer = service.post(verb, space, content=body)
    assert refusal(answer) == status
    assert WORD not in answer.text


def test_a_body_saved_by_a_windows_editor_is_read(service, space):
    body = '{\r\n"text": "Ana likes cafés"\r\n}\r\n'.encode("utf-8-sig")
    assert service.post("remember", space, content=body).json()["text"] == "Ana likes cafés"


def test_stale_input_is_a_conflict(service, space):
    gone = space.remember("I like figs")
    space.forget(gone.id)
    answer = service.post("derive", space, json={"text": "Figs", "inputs": [gone.id], "by": "x"})
    assert (refusal(answer), answer.json()["error"]) == (409, "StaleInput")


def test_a_wrong_method_names_the_right_one(service):
    answer = service.http.get("/v1/recall")
    assert (refusal(answer), answer.headers["allow"]) == (405, "POST")


def test_files_travel_in_the_body_and_leave_nothing(service, space, other, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    space.remember("I like figs")
    exported = service.post("export", space)
    assert b"I like figs" in exported.content
    loaded = service.post("load", other, content=iter([exported.content]))
    assert loaded.json()["records"] == 1
    assert refusal(service.post("load", other, content=exported.content[:-30])) == 422
    assert not list(tmp_path.iterdir())


def test_a_caller_cannot_name_a_file_on_the_server(service, space, tmp_path):
    named = {"path": str(tmp_path / "file")}
    assert refusal(service.post("export", space, json=named)) == 422
    assert not list(tmp_path.iterdir())
    space.export(named["path"])
    assert refusal(service.post("load", space, query=named)) == 422
