"""Collects our scripts and styles without their comments, which are a tenth of a first visit."""

import re
from typing import IO, Any

from django.core.files.base import ContentFile
from whitenoise.storage import CompressedStaticFilesStorage

# Only a comment that has its lines to itself, so nothing that could be code is touched.
_COMMENT = re.compile(rb"^[ \t]*(//.*|/\*((?!\*/)[\s\S])*\*/)\r?\n", re.MULTILINE)


def without_comments(source: bytes) -> bytes:
    return _COMMENT.sub(b"", source)


class StaticStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def save(self, name: str, content: IO[Any], max_length: int | None = None) -> str:
        ours = name.replace("\\", "/").startswith(("js/", "css/"))
        file = ContentFile(without_comments(content.read())) if ours else content
        return str(super().save(name, file, max_length))
