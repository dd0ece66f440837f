"""Minifies scripts and styles as they are collected, so that their sources can keep comments."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedStaticFilesStorage

# rjsmin cannot read nested template literals, and rcssmin drops the space in `a :is(b)` inside
# @container (write `a *:is(b)`). tests/browser/test_minified_files.py fails on either.
MINIFIERS = {"css": cssmin, "js": jsmin}  # by folder, which leaves out other packages' files


class MinifiedStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(
        self, paths: dict[str, Any], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        for name in () if dry_run else paths:
            if minify := MINIFIERS.get(Path(name).parts[0]):
                file = Path(self.path(name))
                file.write_bytes(minify(file.read_bytes()))
        yield from super().post_process(paths, dry_run, **options)
