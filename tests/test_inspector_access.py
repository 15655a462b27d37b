"""Every route of the inspector with every role, and its links, cookies and forms."""

import logging

import pytest
from chat import active
from service import bearer, refusal, serving, shared_service  # noqa: F401
from visitor import Visitor, new_visitor  # noqa: F401

from rescind.api.http import create_app
from rescind.api.inspector.door import COOKIE

# Stated apart from the product's table, so that opening a page takes two decisions.
READS = {"", "conversations", "search", "record", "review", "data", "ask", "receipt"}
FOR_AGENTS = {"ask", "confirm", "correct", "update", "end", "hold", "pin", "unpin"}
FOR_AGENTS |= {"suppress", "forget"}
FOR_OWNERS = {"restore", "undo", "unsuppress", "export", "erase"}
IN_A_SPACE = [("GET", page) for page in READS] + [("POST", p) for p in FOR_AGENTS | FOR_OWNERS]
SIGNED_IN = [("GET", "spaces"), ("POST", "sign-out")]
OPEN = [("GET", page) for page in ("sign-in", "enter", "style.css", "icon.svg", "{rest:path}")]


def path(page):
    return f"/inspector/{page}".rstrip("/")


def attempt(visitor, method, page, space, seal="", headers=None, **fields):
    """Without an id or a word, nothing is changed even where it is let in."""
    form = {"seal": seal, **fields} if method == "POST" else None
    return visitor.http.request(
        method, path(page), params={"space": space.id}, data=form, headers=headers
    )


def test_no_route_is_left_out_of_these_tests(store):
    ours = [route for route in create_app(store).routes if "/inspector" in route.path]
    listed = [*IN_A_SPACE, *SIGNED_IN, *OPEN, ("POST", "sign-in")]
    assert {(method, route.path) for route in ours for method in route.methods} == {
        ("POST", "/v1/inspector_link"),
        *((method, path(page)) for method, page in listed),
    }


@pytest.mark.parametrize("by_link", [False, True])
@pytest.mark.parametrize("role", ["agent", "owner", "steward"])
def test_every_page_in_its_own_space_and_in_another(service, visitor, space, other, role, by_link):
    token = service.steward if role == "steward" else service.token(role, space)
    seal = (visitor.enter(space, token) if by_link else visitor.sign_in(token)).seal
    for method, page in IN_A_SPACE:
        here, there = (attempt(visitor, method, page, s, seal).status_code for s in (space, other))
        barred = role == "agent" and page in FOR_OWNERS
        assert here in ((403,) if barred else (200, 404, 422)), page
        assert there == (here if role == "steward" and not by_link else 403), page


def test_every_page_turns_away_those_who_are_not_signed_in(service, visitor, space):
    link = service.post("inspector_link", space).json()["path"].partition("token=")[2]
    visitor.enter(space)
    cookie = visitor.http.cookies[COOKIE]
    visitor.http.cookies.clear()
    wrong = ["", service.steward, link, cookie[:-4], cookie.replace(".", ".e", 1)]
    for headers in [bearer(service.steward), *({"Cookie": f"{COOKIE}={one}"} for one in wrong)]:
        for method, page in [*IN_A_SPACE, *SIGNED_IN]:
            answer = attempt(visitor, method, page, space, headers=headers)
            assert answer.url.path == "/inspector/sign-in", page
    for token in (link, cookie):
        assert refusal(service.post("records", space, token)) == 401
        assert refusal(service.post("inspector_link", space, token)) == 401
    assert visitor.go("enter", token=cookie).is_out


def test_forms_from_other_sites_and_other_sign_ins_are_refused(service, visitor, space):
    space.remember("Likes figs")
    earlier, seal = visitor.enter(space).seal, visitor.enter(space).seal
    foreign = [
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ]
    tries = [("", {}), ("é", {}), (earlier, {}), *((seal, headers) for headers in foreign)]
    for page in [*FOR_AGENTS, *FOR_OWNERS, "sign-out"]:
        for given, headers in tries:
            answer = attempt(visitor, "POST", page, space, given, headers, sure="erase")
            assert answer.status_code == 403, page
    for headers in foreign:
        answer = attempt(visitor, "POST", "sign-in", space, "", headers, key=service.steward)
        assert answer.status_code == 403
    assert active(space) == {"Likes figs"}
    assert attempt(visitor, "POST", "ask", space, seal, {"Origin": service.url}).status_code == 200
    assert attempt(visitor, "POST", "ask", space, seal, question="x" * 300_000).status_code == 413
    assert visitor.http.get("/inspector", headers={"Host": "other.example"}).status_code == 421


def test_a_key_is_pasted_once_and_is_not_in_the_cookie(service, visitor, space, other):
    for each in (space, other):
        each.remember("Likes figs")
    assert visitor.go().is_out and visitor.sign_in("wrong").status == 403
    token = service.token("agent", space, other)
    assert visitor.sign_in(f" {token}\n").rows == sorted([space.id, other.id])
    cookie = visitor.answer.history[0].headers["set-cookie"]
    assert token not in cookie and "HttpOnly" in cookie and "SameSite=lax" in cookie
    assert visitor.follow(space.id).press("Search", words="figs").rows == ["Likes figs"]
    assert visitor.press("Sign out").go(space=space.id).is_out
    assert visitor.sign_in(service.token("agent")).rows == []  # it may not list the spaces
    assert visitor.sign_in(service.steward).rows
    assert visitor.enter(space).go("spaces").rows == [space.id]


def test_a_link_gives_no_more_than_its_key_has(service, space, other):
    def ask(token, where=space, **arguments):
        return service.post("inspector_link", where, token, json=arguments)

    agent = service.token("agent", space)
    assert ask(agent, role="owner").json()["role"] == "agent"
    assert ask(service.steward).json()["role"] == "owner"
    assert ask(service.steward, role="agent").json()["role"] == "agent"
    assert (refusal(ask(agent, other)), refusal(ask(agent, None))) == (403, 422)
    for wrong in ({"role": "steward"}, {"minutes": 0}, {"minutes": 10**9}, {"hours": 1}):
        assert refusal(ask(service.steward, **wrong)) == 422


def test_a_link_s_token_does_not_linger(service, visitor, space, caplog):
    link = service.post("inspector_link", space).json()
    assert link["url"] == service.url + link["path"]
    token = link["path"].partition("token=")[2]
    with caplog.at_level(logging.INFO, "rescind.http"):
        for given, lands in ((token, "/inspector"), (token + "x", "/inspector/sign-in?why=link")):
            answer = visitor.go("enter", token=given).answer
            assert answer.url == service.url + lands and token not in answer.text
            assert answer.history[0].headers["referrer-policy"] == "no-referrer"
    logged = repr([vars(line) for line in caplog.records if line.name == "rescind.http"])
    assert "/inspector/enter" in logged and token not in logged
    behind_tls = service.http.get(link["path"], headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in behind_tls.headers["set-cookie"]
    service.http.cookies.clear()


def test_links_work_in_any_worker_until_they_expire_or_are_revoked(
    timed_store, timed, clock, tmp_path
):
    with serving(timed_store, tmp_path) as one, serving(timed_store, tmp_path) as another:
        visitor, key = Visitor(another), one.keys.create("owner", spaces=[timed.id])
        with visitor.http:
            for end in (lambda: clock.move(minutes=1), lambda: one.keys.revoke(key.key.id)):
                link = one.post("inspector_link", timed, key.token, json={"minutes": 5}).json()
                token = link["path"].partition("token=")[2]
                clock.move(minutes=4)
                assert not visitor.go("enter", token=token).is_out
                end()
                assert visitor.go().is_out and visitor.go("enter", token=token).is_out
            assert not visitor.sign_in(one.steward).is_out
            clock.move(hours=12)
            assert visitor.go("spaces").is_out


def test_visitors_do_not_use_up_their_application_s_rate(store, space, tmp_path):
    with serving(store, tmp_path, requests_per_second=1) as service:
        visitor = Visitor(service)
        with visitor.http:
            visitor.enter(space)
            assert any(visitor.go(category="x").status == 429 for _ in range(1000))
        assert service.post("records", space).is_success
