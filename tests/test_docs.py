"""The manual's Python examples run, its links lead somewhere, and its reference is complete."""

import ast
import asyncio
import re
import textwrap
from pathlib import Path

import pytest
from fastapi import FastAPI, Request
from service import serving

from rescind import Space, Store
from rescind.api import store as store_module
from rescind.schema import limits
from rescind.schema.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.S | re.M)


WITH_EXAMPLES = [page for page in PAGES if EXAMPLE.search(page.read_text())]


def is_excerpt(example):
    """Of a program in examples/, which has a test of its own."""
    programs = [path.read_text() for path in (ROOT / "examples").glob("*.py")]
    return any(textwrap.indent(example, pad) in text for text in programs for pad in ("", "    "))


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_a_pages_examples_run(page, login, store, monkeypatch, tmp_path):
    """Every store that they open is the tests' own, and so is the service that they call."""
    opened, assemble = [], store_module.assemble

    def elsewhere(managed, **options):
        opened.append(assemble(managed=False, **options | login | {"ledger": None}))
        return opened[-1]

    monkeypatch.setattr(store_module, "assemble", elsewhere)
    monkeypatch.setenv("RESCIND_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with serving(store, tmp_path) as service:
        names = {"key": service.steward, "app": FastAPI(), "Request": Request, "Store": Store}
        names |= {"store": store, "password": login["password"], "secret": login["secret"]}
        for example in EXAMPLE.findall(page.read_text()):
            if not is_excerpt(example):
                text = example.replace("http://127.0.0.1:8000", service.url)
                code = compile(text, page.name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
                if waiting := eval(code, names):
                    asyncio.run(waiting)
    for parts in opened:
        parts.close()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target


def test_the_reference_is_complete():
    verbs = {name for owner in (Space, Store) for name in dir(owner) if name[0] != "_"}
    reference = (ROOT / "docs/python.md").read_text()
    assert {verb for verb in verbs if not re.search(rf"[`.]{verb}\(", reference)} == set()
    settings = (ROOT / "docs/settings.md").read_text()
    assert {name for name in Settings.model_fields if f"`{name}`" not in settings} == set()
    stated = {f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
    assert {value for value in stated if value not in settings} == set()
