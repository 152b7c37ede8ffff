"""What the tests share."""

import os
import unittest


def need(condition, reason):
    """Skips a test whose tool is missing, except in CI, which installs them all."""
    if condition:
        return
    if os.environ.get("CI"):
        raise AssertionError(f"CI must not skip: {reason}")
    raise unittest.SkipTest(reason)
