"""Neo4j Browser, as `rescind browse` serves it, in real Chromium."""

import shutil
import signal
import subprocess
import sys
from functools import partial
from urllib.parse import urlsplit

import httpx
import pytest
from commands import rescind  # noqa: F401
from playwright.sync_api import expect, sync_playwright

from rescind.api.browser import kit, site
from rescind.graph import catalogue
from rescind.schema.palette import COLOURS

CHROMIUM = shutil.which("chromium")
PATIENCE = 120_000


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=CHROMIUM).new_context()
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
@pytest.mark.slow
def test_it_logs_in_shows_the_styled_lineage_and_asks_no_other_host(store, space, login, page):
    said = space.add_messages("Friday.", extract=False).messages[0]
    diet = space.remember("Vegetarian")
    plan = space.derive("Salad", inputs=[diet.id, said.id], by="planner@1")
    space.forget(space.derive("Secret", inputs=[plan.id], by="planner@1").id)
    space.correct(diet.id, "Vegan")
    space.remember("Unrelated")
    outside, sockets = [], []
    # This sees what the content policy lets through, and stops it.
    page.context.route(
        lambda url: urlsplit(url).hostname != "127.0.0.1",
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    page.on("websocket", lambda socket: sockets.append(urlsplit(socket.url).port))
    with site.serving(store, space.id, plan.id) as served:
        page.goto(served.url)
        page.get_by_test_id("password").fill(login["password"])
        page.get_by_test_id("connect").click()
        expect(page.locator("g.relationship")).to_have_count(4, timeout=PATIENCE)
        fills = {
            node.text_content().strip(): node.locator("circle.b-outline").get_attribute("fill")
            for node in page.locator("g.node").all()
        }
        looks = {"Friday.": "source", "Vegan": "memory", "Vegetarian": "superseded"}
        looks |= {"Salad": "needs_review", "forgotten": "deleted"}
        assert fills == {text: COLOURS[look].fill for text, look in looks.items()}

        page.locator("g.node", has_text="Vegan").dispatch_event("click")
        expect(page.locator("tr", has_text="confidence")).to_be_visible(timeout=PATIENCE)
        expect(page.locator("tr", has_text="embedding")).to_have_count(1)
        expect(page.locator("tr", has_text="embedding")).to_be_hidden()

        page.get_by_test_id("navigationFavorites").click()
        page.get_by_text("rescind", exact=True).click()
        page.get_by_text(catalogue.named("review").question).click()
        page.get_by_test_id("editor-Run").click()
        expect(page.get_by_text('"input_changed"')).to_be_visible(timeout=PATIENCE)
    assert outside == []
    assert {*sockets} == {urlsplit(login["uri"]).port}
    assert login["password"] not in repr(page.context.storage_state())


def test_the_command_serves_only_its_own_address_until_interrupted(environment, space):
    id = space.remember("Vegan").id
    command = [sys.executable, "-m", "rescind.api.cli", "browse", id, "-s", space.id, "--no-open"]
    # A shell's background job inherits deafness to Ctrl-C.
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"env": environment, "stdout": subprocess.PIPE, "text": True, "preexec_fn": hear}
    with subprocess.Popen(command, **options) as process:
        try:
            url = httpx.URL(process.stdout.readline().split()[1])
            with httpx.Client(trust_env=False) as http:
                setup = http.get(url.join("setup.js")).text
                assert id in setup and environment["RESCIND_PASSWORD"] not in setup
                for path in ("/", "/setup.js", "assets/", "../META-INF/MANIFEST.MF"):
                    assert http.get(url.join(path)).status_code == 404
            while "Ctrl-C" not in process.stdout.readline():
                assert process.poll() is None
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_an_unknown_record_is_refused(rescind, space):  # noqa: F811
    assert "holds nothing" in rescind.error("browse", "0" * 24, "--space", space.id, "--no-open")


def test_the_style_and_the_queries_are_saved_for_other_servers(rescind, space, tmp_path, cypher):  # noqa: F811
    space.hold(space.remember("Vegan").id)
    rescind("browse", "--save", tmp_path / "kit", "--space", space.id)
    saved = {file.stem: file.read_text() for file in (tmp_path / "kit").iterdir()}
    assert saved.keys() > catalogue.listed().keys()
    assert saved["style"].count("caption: '") == len(kit.style())
    with cypher.driver.session() as session:
        assert session.run(saved["review"]).value("text") == ["Vegan"]
