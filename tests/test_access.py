"""Every route with every role, and the limits on requests."""

import pytest
from service import bearer, begin, refusal, serving, shared_service, status  # noqa: F401

from rescind.api.access import VERBS
from rescind.api.http import create_app
from rescind.api.http.verbs import Verb
from rescind.api.remote import RemoteStore
from rescind.schema.access import Forbidden, Role, Unauthorized
from rescind.schema.wire import path_of

# Stated apart from the product's table, so that opening a verb to agents takes two decisions.
FOR_AGENTS = {
    *("add_messages", "remember", "derive", "set_summary", "summary", "recall", "store.recall"),
    *("update", "correct", "end", "confirm", "hold", "pin", "unpin", "forget", "receipt"),
    *("get", "records", "explain", "history", "suppress", "extract", "requests"),
}
KEYLESS = {"/health", "/ready", "/docs", "/docs/oauth2-redirect", "/openapi.json"}
ANY_KEY = {"/v1", "/metrics"}
MCP = {"/mcp"}  # tested in test_mcp.py
STATIC = {"/static-offline-docs"}


def attempt(service, verb, space, token):
    """Call with an unknown argument, so that 422 means "let in" and nothing is changed."""
    if verb.startswith("store."):
        return refusal(service.post(verb, None, token, json={"spaces": [space.id], "?": 1}))
    return refusal(service.post(verb, space, token, json={"?": 1}))


def test_no_route_is_left_out_of_these_tests(store):
    routes = {route.path for route in create_app(store).routes}
    routes = {path for path in routes if "/inspector" not in path}  # see test_inspector_access.py
    assert routes == {*map(path_of, VERBS)} | KEYLESS | ANY_KEY | MCP | STATIC


@pytest.mark.parametrize("role", Role)
def test_every_verb_with_its_own_space_and_with_another(service, space, other, role):
    token = service.steward if role == "steward" else service.token(role, space)
    for verb, least in VERBS.items():
        assert (least == "agent") == (verb in FOR_AGENTS), verb
        may = verb in FOR_AGENTS or role == "steward" or role == least
        whole_store = verb.startswith("store.") and verb not in ("store.recall", "store.spaces")
        here = role == "steward" or (may and not whole_store)
        there = role == "steward" or (may and verb == "store.spaces")
        assert attempt(service, verb, space, token) == (422 if here else 403), verb
        assert attempt(service, verb, other, token) == (422 if there else 403), verb


def test_every_route_refuses_a_missing_wrong_or_revoked_key(service, space):
    revoked = service.keys.create("steward")
    service.keys.revoke(revoked.key.id)
    wrong = [{}, bearer("wrong"), bearer(revoked.token), {"Authorization": service.steward}]
    routes = [("POST", path_of(verb)) for verb in VERBS] + [("GET", path) for path in ANY_KEY]
    for headers in wrong:
        for method, path in routes:
            answer = service.http.request(method, path, params={"space": space.id}, headers=headers)
            assert (refusal(answer), answer.headers["www-authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("yes", [True, 1, 1.0, "true", "yes", "on"])
def test_an_agent_cannot_allow_what_was_forgotten(service, space, yes):
    agent = service.token("agent", space)
    takers = [verb for verb in FOR_AGENTS if "allow_forgotten" in Verb(verb).fields]
    assert takers
    for verb in takers:
        assert refusal(service.post(verb, space, agent, json={"allow_forgotten": yes})) == 403


def test_an_owner_can_allow_what_was_forgotten(service, space):
    old = {"text": "I like figs", "said_at": "2020-01-01", "allow_forgotten": False}
    space.erase()
    assert refusal(service.post("remember", space, service.token("agent", space), json=old)) == 409
    old["allow_forgotten"] = True
    assert service.post("remember", space, service.token("owner", space), json=old).is_success


def test_recall_over_several_spaces_needs_them_all(service, space, other):
    other.remember("I like figs")
    agent = service.token("agent", space)
    for spaces in ([space.id, other.id], other.id, [[other.id]], {other.id: 1}, [None], [7]):
        answer = service.post("store.recall", None, agent, json={"query": "figs", "spaces": spaces})
        assert refusal(answer) == 403
    with RemoteStore(service.url, service.token("agent", space, other)) as remote:
        assert "figs" in remote.recall("figs", spaces=[space.id, other.id]).text


def test_an_owner_sees_only_their_own_spaces(service, space, other):
    for each in (space, other):
        each.remember("I like figs")
    assert service.post("store.spaces", None, service.token("owner", space)).json() == [space.id]
    assert {space.id, other.id} <= {*service.post("store.spaces").json()}


def test_a_star_is_only_an_id(service, store, space):
    with RemoteStore(service.url, service.token("agent", store.space("*"))) as remote:
        assert remote.key.spaces == ["*"]
        with pytest.raises(Forbidden):
            remote.space(space.id).records()


def test_a_revocation_holds_at_once_even_for_a_request_under_way(service, space):
    made, body = service.keys.create("agent", spaces=[space.id]), b'{"text": "I like figs"}'
    with RemoteStore(service.url, made.token) as remote:
        target = f"/v1/remember?space={space.id}"
        connection, first = begin(service.port, target, made.token, len(body))
        with connection:
            service.keys.revoke(made.key.id)
            connection.sendall(body)
            assert (first, status(connection)) == (100, 401)
        with pytest.raises(Unauthorized):
            remote.space(space.id).records()
    assert not space.records().items


def test_the_host_header_is_checked(store, tmp_path):
    with serving(store, tmp_path, allowed_hosts="Memory.example, *.corp.example") as service:

        def get(host):
            return service.http.get("/health", headers={"Host": host})

        for host in ("localhost:1", "[::1]:80", "192.0.2.1", "memory.example", "a.corp.example"):
            assert get(host).status_code == 200
        for host in ("other.example", "localhost.other.example", "127.0.0.1.example", "[", ""):
            assert get(host).status_code in (400, 421)
        assert refusal(get("other.example")) == 421


def test_a_large_body_is_refused_before_it_is_sent(store, space, tmp_path):
    with serving(store, tmp_path, request_bytes=100, upload_bytes=200) as service:
        for verb, limit in (("remember", 100), ("load", 200)):
            target = f"/v1/{verb}?space={space.id}"
            for length, expected in ((limit, 100), (limit + 1, 413)):
                connection, first = begin(service.port, target, service.steward, length)
                connection.close()
                assert first == expected
            unannounced = iter([b" " * limit, b" "])
            assert refusal(service.post(verb, space, content=unannounced)) == 413


def test_a_key_over_its_rate_waits_and_others_do_not(store, space, tmp_path):
    with serving(store, tmp_path, requests_per_second=1) as service:
        answers = (service.post("get", space) for _ in range(1000))
        limited = next(answer for answer in answers if answer.status_code != 422)
        assert (refusal(limited), limited.headers["retry-after"]) == (429, "1")
        assert service.post("records", space, service.token("agent", space)).is_success
        with RemoteStore(service.url, service.steward) as remote:
            assert remote.space(space.id).records().items == []  # it waits by itself


def test_a_full_service_says_so_and_recovers(store, space, tmp_path):
    with serving(store, tmp_path, requests_at_once=1) as service:
        connection, _ = begin(service.port, f"/v1/records?space={space.id}", service.steward, 2)
        with connection:
            busy = service.post("records", space)
            assert (refusal(busy), busy.json()["error"]) == (503, "Busy")
            assert service.http.get("/health").is_success
            connection.sendall(b"{}")
            assert status(connection) == 200
        assert service.post("records", space).is_success
