"""Terminal colours, which add to the text and never carry meaning alone."""

from __future__ import annotations

import os
import re
from typing import IO


class Style:
    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled

    @classmethod
    def for_stream(cls, stream: IO[str]) -> Style:
        unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        return cls(not unwanted and stream.isatty())

    def bold(self, text: str) -> str:
        return self._paint(1, text)

    def dim(self, text: str) -> str:
        return self._paint(2, text)

    def red(self, text: str) -> str:
        return self._paint(31, text)

    def green(self, text: str) -> str:
        return self._paint(32, text)

    def yellow(self, text: str) -> str:
        return self._paint(33, text)

    def cyan(self, text: str) -> str:
        return self._paint(36, text)

    def plain(self, text: str) -> str:
        """Without the colours that were added here."""
        return re.sub(r"\x1b\[\d+m", "", text)

    def _paint(self, code: int, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.enabled and text else text
