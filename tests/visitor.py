"""Someone at the inspector with a browser that runs no script: they follow links and send forms."""

import httpx
import pytest
from bs4 import BeautifulSoup


class Visitor:
    def __init__(self, service):
        self.service = service
        self.http = httpx.Client(
            base_url=service.url, follow_redirects=True, timeout=120, trust_env=False
        )

    def _arrive(self, answer):
        self.answer, self.status = answer, answer.status_code
        self.page = BeautifulSoup(answer.text, "html.parser")
        return self

    def go(self, page="", **query):
        return self._arrive(self.http.get("/inspector" + (page and f"/{page}"), params=query))

    def follow(self, label):
        link = next(a for a in self.page.select("main a") if a.get_text().strip().startswith(label))
        return self._arrive(self.http.get(link["href"]))

    def press(self, label, **typed):
        button = next(b for b in self.page.select("button") if b.get_text().startswith(label))
        form = button.find_parent("form")
        hidden = {field["name"]: field["value"] for field in form.select("input[type=hidden]")}
        action, fields = button.get("formaction", form["action"]), hidden | typed
        if form.get("method") == "post":
            return self._arrive(self.http.post(action, data=fields))
        return self._arrive(self.http.get(action, params=fields))

    def enter(self, space, token=None, **arguments):
        link = self.service.post("inspector_link", space, token, json=arguments).json()
        return self._arrive(self.http.get(link["path"]))

    def sign_in(self, token):
        return self.go("sign-in").press("Sign in", key=token)

    def texts(self, selector):
        return [" ".join(found.get_text().split()) for found in self.page.select(selector)]

    @property
    def text(self):
        return self.texts("main")[0]

    @property
    def rows(self):
        return self.texts(".row .text")

    @property
    def seal(self):
        return self.page.select_one("[name=seal]")["value"]

    @property
    def is_out(self):
        return self.answer.url.path == "/inspector/sign-in"


@pytest.fixture(name="visitor")
def new_visitor(service):
    visitor = Visitor(service)
    with visitor.http:
        yield visitor
