"""The manual's Python examples run, its links lead somewhere, and it names every verb and setting."""

import re
from pathlib import Path

import pytest

from rescind import Space, Store
from rescind.schema import limits
from rescind.schema.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.S | re.M)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(p.read_text())], ids=lambda p: p.name
)
def test_a_pages_examples_run(page, login, monkeypatch, tmp_path):
    opened = []

    def local(cls, home=None, **options):
        opened.append(Store.connect(**login | options))
        return opened[-1]

    monkeypatch.setattr(Store, "local", classmethod(local))
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    try:
        for example in EXAMPLE.findall(page.read_text()):
            exec(compile(example, page.name, "exec"), names)
    finally:
        for store in opened:
            store.close()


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
