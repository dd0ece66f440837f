"""What a scorekeeper's first visit downloads."""

import re
from urllib.parse import urljoin

from benchmarks.server import Phone

# Stylesheets, scripts and their imports, the icon, the manifest and the service worker.
_FETCHED = re.compile(
    r'<link [^>]*href="([^"]+)"|<script [^>]*src="([^"]+)"|from "(\./[^"]+)"|register\("([^"]+)"'
)


async def first_visit(phone: Phone, page: str) -> int:
    """Bytes, with headers. Gzip, because browsers do not ask for Brotli over plain http."""
    sizes: dict[str, int] = {}
    wanted = [page]
    while wanted:
        if (url := wanted.pop()) in sizes:
            continue
        reply = await phone.get(url)
        sizes[url] = reply.size
        if not reply.headers["content-type"].startswith("image/"):
            wanted += [urljoin(url, "".join(found)) for found in _FETCHED.findall(reply.text)]
    return sum(sizes.values())
