"""One phone that goes from page to page, and notes what is wrong with each."""

from collections import defaultdict
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.browsers import PHONE

COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}  # all that the dark can change


class Inspector:
    def __init__(self, chromium, url, *, with_axe):
        self.url, self.with_axe, self.faults, self.where = url, with_axe, defaultdict(set), ""
        self.context = chromium.new_context(viewport=PHONE, base_url=url, reduced_motion="reduce")
        self.context.add_init_script(path=Path(__file__).with_suffix(".js"))
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.note([f"script error: {error}"]))
        self.page.on("console", lambda said: said.type == "error" and self._logged(said))
        self.devtools = self.context.new_cdp_session(self.page)

    def become(self, client):
        self.context.clear_cookies()
        self.context.add_cookies(
            [{"name": c.key, "value": c.value, "url": self.url} for c in client.cookies.values()]
        )

    def open(self, path, name):
        self.where = name
        self.page.goto(path)
        if self.with_axe:
            self.page.evaluate(AXE_SCRIPT)

    def inspect(self, state=""):
        """The page as it stands, with what is folded away opened."""
        run = self.page.evaluate
        run("inspection.unfold()")
        self.note(run("[inspection.smallTargets(), inspection.sideways()].flat()"), state)
        self.note(run("inspection.namesNotAsTyped()"), state)
        if self.with_axe:
            self.note(run("inspection.violations()"), state)
            self.page.emulate_media(color_scheme="dark")
            self.note(run("rules => inspection.violations(rules)", COLOUR_RULES), state, "dark")
            self.page.emulate_media(color_scheme="light")
        self.set_text_size(32)
        self.note(run("inspection.sideways()"), state, "200% text")
        self.set_text_size(16)

    def set_text_size(self, pixels):
        """As the browser's own setting does, so that media queries in rem follow it."""
        self.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        root = self.page.evaluate("getComputedStyle(document.documentElement).fontSize")
        assert root == f"{pixels}px"

    def note(self, faults, *states):
        for fault in faults:
            self.faults[", ".join(filter(None, [self.where, *states]))].add(fault)

    def report(self):
        return "\n".join(
            f"{where}: {fault}" for where, faults in self.faults.items() for fault in sorted(faults)
        )

    def _logged(self, said):
        """A breach of the content security policy is logged here too."""
        self.note([f"console: {said.text} {said.location['url']}"])
