#!/usr/bin/env python
"""The same commands as `./run`, for tools that look for this file."""

import sys

from spadesleague.cli import main

if __name__ == "__main__":
    sys.argv[1:] = sys.argv[1:] or ["help"]
    main()
