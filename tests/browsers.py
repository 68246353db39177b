"""The machine's own Chromium, Chrome or Edge, through playwright."""

import shutil
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
WALL = {"viewport": {"width": 1920, "height": 1080}}
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
# The first row costs processes that no test needs. The others are from playwright's own list, which this replaces.
_UNWANTED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI SpareRendererForSitePerProcess RenderDocument
    AimEnabled HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding
    PreconnectToSearch SuppressFullscreenFromUnfocusedView DestroyProfileOnBrowserClose msForceBrowserSignIn
""".split()
_SWITCHES = ["--disable-background-networking", "--disable-gpu", f"--disable-features={','.join(_UNWANTED)}"]


def catch_up(*pages):
    """Has each page look for news now, as it does on waking, and not at its next poll."""
    for page in pages:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def keep_asking(phone):
    """Has the phone look for news five times a second until it leaves the page, where it would wait two seconds."""
    phone.evaluate("setInterval(() => document.dispatchEvent(new Event('visibilitychange')), 200)")


@contextmanager
def installed_browser():
    """Gives None where there is none."""
    ways = [{"executable_path": path} for path in map(shutil.which, _PROGRAMS) if path]
    with sync_playwright() as playwright:
        browser = None
        for way in [*ways, {"channel": "chrome"}, {"channel": "msedge"}]:
            with suppress(Error):
                browser = browser or playwright.chromium.launch(args=_SWITCHES, **way)
        yield browser
