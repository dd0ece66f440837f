"""How much a scorekeeper's phone downloads to open a page."""

import re
from urllib.parse import urljoin

from benchmarks.server import Phone

# Stylesheets, scripts and their imports, the icon, the manifest and the service worker.
_LINKED = re.compile(
    r'<link [^>]*href="([^"]+)"|<script [^>]*src="([^"]+)"'
    r'|(?:from|import) ?"(\./[^"]+)"|register\("([^"]+)"'
)


class Browser:
    """Follows a page's links to other files, and caches the files that are marked immutable."""

    def __init__(self, phone: Phone) -> None:
        self.phone = phone
        self.cache: dict[str, list[str]] = {}  # a cached file's URL, and the URLs that it links

    async def bytes_to_open(self, page: str) -> int:
        """Counts headers too. Uses gzip, because browsers ask for Brotli only over https."""
        total, seen, wanted = 0, set(), [page]
        while wanted:
            if (url := wanted.pop()) in seen:
                continue
            seen.add(url)
            if url in self.cache:
                wanted += self.cache[url]
                continue
            reply = await self.phone.get(url)
            total += reply.size
            text = "" if reply.headers["content-type"].startswith("image/") else reply.text
            wanted += (links := [urljoin(url, "".join(found)) for found in _LINKED.findall(text)])
            if "immutable" in reply.headers.get("cache-control", ""):
                self.cache[url] = links
        return total
