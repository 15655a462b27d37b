"""Make docs/images/browser.png, in a space of the usual store that it then erases.

Needs playwright, and chromium on PATH: python scripts/screenshot_browser.py
"""

import shutil
import uuid
from pathlib import Path

from playwright.sync_api import sync_playwright

from rescind import Store
from rescind.api.browser.site import serving
from rescind.api.space import Space

PICTURE = Path(__file__).parents[1] / "docs/images/browser.png"


def story(ana: Space) -> str:
    """Records of every kind and state. Returns the one in the middle."""
    said = ana.add_messages({"role": "user", "name": "Ana", "content": "Let's eat out on Friday."})
    diet = ana.remember("Ana is vegetarian", key="diet", by="Ana")
    inputs = [diet.id, said.messages[0].id]
    plan = ana.derive("Book the vegetarian menu", inputs=inputs, by="planner@1")
    ana.derive("Ask for the cheese board", inputs=[plan.id], by="planner@1")
    ana.forget(ana.derive("Share her number", inputs=[plan.id], by="planner@1").id)
    ana.correct(diet.id, "Ana is vegan", by="Ana")
    return plan.id


def main() -> None:
    with Store.local() as store, sync_playwright() as playwright:
        ana = store.space(f"ana-{uuid.uuid4().hex[:6]}")
        try:
            with serving(store, ana.id, story(ana)) as site:
                chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = chromium.new_page(viewport={"width": 1400, "height": 616})
                page.set_default_timeout(120_000)
                page.goto(site.url)
                page.get_by_test_id("password").fill(site.password or "")
                page.get_by_test_id("connect").click()
                page.locator("g.relationship").first.wait_for()
                page.get_by_test_id("navigationFavorites").click()
                page.get_by_text("rescind", exact=True).click()
                page.get_by_role("button", name="zoom-to-fit").click()
                page.wait_for_timeout(3000)  # until the nodes have come to rest
                page.mouse.move(650, 170)  # drag the picture clear of the legend
                page.mouse.down()
                page.mouse.move(490, 170)
                page.mouse.up()
                page.screenshot(path=PICTURE)
        finally:
            ana.erase()


if __name__ == "__main__":
    main()
