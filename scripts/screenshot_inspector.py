"""Make docs/images/inspector.png from an example space, with the Chromium on PATH.

python scripts/screenshot_inspector.py
"""

import shutil
import sys
import uuid
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from rescind import Store

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))

from service import serving  # noqa: E402


def fill(space):
    """Returns the memory to show."""
    turns = [
        ("assistant", "This is an example chat. Shall I book the team dinner?"),
        ("user", "Yes, please. I'm allergic to peanuts. Can you find somewhere quiet?"),
        ("assistant", "I'll look for a quiet place and check the menu."),
    ]
    at = datetime(2026, 3, 12, 9, tzinfo=UTC)
    messages = [{"role": role, "content": text, "said_at": at} for role, text in turns]
    added = space.add_messages(messages, conversation="Example chat")
    allergy = next(memory for memory in added.memories if "peanuts" in memory.text)
    for text in ("Ask the restaurant for a menu without peanuts", "Leave out the satay starter"):
        space.derive(text, inputs=[allergy.id], by="planner@1", category="decision", said_at=at)
    return allergy


def main():
    with (
        TemporaryDirectory() as folder,
        Store.open() as store,
        serving(store, Path(folder)) as service,
        sync_playwright() as playwright,
    ):
        space = store.space(f"example-{uuid.uuid4().hex}")
        try:
            shown = fill(space)
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 920, "height": 800})
            page.goto(service.post("inspector_link", space).json()["url"])
            page.goto(f"{service.url}/inspector/record?id={shown.id}")
            end = page.locator("footer").bounding_box()["y"] - 30
            page.screenshot(
                path=ROOT / "docs/images/inspector.png",
                full_page=True,
                clip={"x": 0, "y": 0, "width": 920, "height": end},
            )
        finally:
            space.erase()


if __name__ == "__main__":
    main()
