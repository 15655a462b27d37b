"""The inspector in real Chromium, with scripts switched off."""

import shutil

import pytest
from service import shared_service  # noqa: F401

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")


def test_from_a_correction_by_keyboard_to_the_next_recall(service, space):
    from playwright.sync_api import expect, sync_playwright

    [memory] = space.add_messages("I'm allergic to peanuts.").memories
    space.derive("Avoid " + "satay" * 40, inputs=[memory.id], by="planner@1")
    link = service.post("inspector_link", space, service.token("agent", space)).json()["url"]
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(java_script_enabled=False, viewport={"width": 360, "height": 700})
        asked, complaints = [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))

        # From another site, as an application's page is.
        page.goto(f"data:text/html,<a href='{link}'>My memory</a>")
        page.get_by_role("link").press("Enter")
        page.wait_for_url(f"{service.url}/inspector")
        page.get_by_role("link", name="allergic to peanuts").press("Enter")
        expect(page.locator(".picture > svg")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        page.get_by_text("Correct this").press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.type("I'm allergic to walnuts.")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("Corrected")

        page.get_by_role("link", name="Try it").press("Enter")
        page.get_by_label("Your question").fill("What am I allergic to?")
        page.keyboard.press("Enter")
        shown = page.locator("#context").inner_text()

    assert shown == space.recall("What am I allergic to?").text
    assert "walnuts" in shown and "peanuts" not in shown and "satay" not in shown
    assert all(url.startswith((service.url, "data:")) for url in asked) and not complaints
