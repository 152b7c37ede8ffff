#!/usr/bin/env python3
"""The driver, run from a checkout. See --help."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.stderr.write("stressdiff needs Python 3.9 or later\n")
        sys.exit(2)
    try:
        from stressdiff.cli import main
    except KeyboardInterrupt:
        sys.exit(130)

    sys.exit(main())
