"""The built playground, served to Chromium. benchmarks/playground.py uses this too."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).parents[2] / "out" / "playground"


class Guest:
    """Notes as a complaint every error, dialog, and request to another site."""

    downloads = "board.json", "board.svg", "board.html", "certificate.zip"

    def __init__(self, browser, address):
        self.address, self.complaints = address, []
        self.tab = browser.new_context(viewport={"width": 1280, "height": 800}).new_page()
        self.tab.set_default_timeout(90_000)
        self.tab.on("pageerror", self.complaints.append)
        self.tab.on("dialog", self.complaints.append)
        self.tab.on("console", self._note_message)
        self.tab.context.on("request", self._note_request)

    def _note_message(self, message):
        if message.type == "error":
            self.complaints.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith((self.address, "blob:", "data:")):
            self.complaints.append(request.url)

    def open(self, fragment=""):
        self.tab.goto(self.address + fragment)
        self.settled()

    def settled(self):
        self.tab.wait_for_selector("body[data-state=ready] :is(dd.good, dd.bad, #cause:visible)")
        return self

    def submit(self, **fields):
        for name, value in fields.items():
            self.tab.fill(f"[name={name}]", value)
        self.tab.click("#go")
        self.settled()

    @property
    def facts(self):
        script = "all => all.map((name) => [name.textContent, name.nextSibling.textContent])"
        return dict(self.tab.eval_on_selector_all("dt", script))

    def download(self, name, folder):
        with self.tab.expect_download() as started:
            self.tab.click(f"#downloads [value='{name}']")
        started.value.save_as(folder / name)
        return folder / name


@contextmanager
def visiting():
    from playwright.sync_api import sync_playwright

    handler = partial(SimpleHTTPRequestHandler, directory=SITE)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        try:
            yield Guest(browser, f"http://127.0.0.1:{server.server_port}/")
        finally:
            server.shutdown()
